//! A cart's pack, laid out for drawing and playing.

use dotori_sdk::abi::Pack;

use crate::blit::Art;

pub(crate) struct Assets {
    pub art: Art,
}

impl Assets {
    pub(crate) fn new(pack: Pack) -> Self {
        Self { art: Art::new(&pack.colors, pack.sprites, pack.fonts) }
    }
}
