//! What `--watch` has to show: a build under way, or the error that stopped the last.

use crate::LoadedCart;

/// What has become of a cart whose sources are being watched.
#[derive(Debug)]
pub enum Rebuild<T = LoadedCart> {
    /// A build has begun. One of the other two follows.
    Building,
    /// The cart as its files now describe it.
    Built(T),
    /// Why it does not build, as lines of plain text.
    Failed(String),
}

#[derive(Debug, Default)]
pub struct BuildStatus {
    pub is_building: bool,
    pub error: Option<String>,
}

impl BuildStatus {
    /// Takes news of a build, and gives the new cart if that is what it is.
    pub fn update(&mut self, rebuild: Rebuild) -> Option<LoadedCart> {
        self.is_building = matches!(rebuild, Rebuild::Building);
        match rebuild {
            Rebuild::Building => None,
            Rebuild::Built(cart) => {
                self.error = None;
                Some(cart)
            }
            Rebuild::Failed(error) => {
                self.error = Some(error);
                None
            }
        }
    }
}
