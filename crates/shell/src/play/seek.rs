//! Another run that is being simulated up to its present. The run on screen stays whole until the
//! other has proved good.

use anyhow::{Result, bail, ensure};

use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekKind {
    /// A save state.
    State,
    /// The same inputs in a new build of the cart.
    Build,
}

pub struct Seek {
    pub kind: SeekKind,
    pub timeline: Timeline,
}

impl Seek {
    /// Fails if a state, having arrived, is not where it was saved. A build may differ in any way.
    pub fn check(&self) -> Result<()> {
        if self.kind == SeekKind::State {
            if let Some(crash) = self.timeline.crash() {
                bail!("{crash}");
            }
            ensure!(
                self.timeline.matches_check(),
                "the cart has changed since, and the build that made it is not here"
            );
        }
        Ok(())
    }
}
