//! What `--watch` has to show: a build under way, or the error that stopped the last.

use crate::{storage::Loaded, terminal, watch::Rebuild};

#[derive(Debug, Default)]
pub struct Rebuilds {
    pub is_building: bool,
    pub error: Option<String>,
}

impl Rebuilds {
    /// Takes news from the watch, and gives the new build if that is what it is.
    pub fn hear(&mut self, news: Rebuild) -> Option<Loaded> {
        self.is_building = matches!(news, Rebuild::Building);
        match news {
            Rebuild::Building => None,
            Rebuild::Built(cart) => {
                self.error = None;
                Some(cart)
            }
            Rebuild::Failed(error) => {
                terminal::note(&error);
                self.error = Some(error);
                None
            }
        }
    }
}
