//! The two looks of the game. They play alike.

use dotori_sdk::prelude::*;

use crate::assets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Garden,
    Night,
}

impl Theme {
    /// Returns whichever of the two belongs to this theme.
    pub fn pick<T>(self, garden: T, night: T) -> T {
        match self {
            Self::Garden => garden,
            Self::Night => night,
        }
    }

    pub fn music(self) -> Music {
        self.pick(assets::GARDEN, assets::STARLIGHT)
    }
}
