//! A cart's pack, laid out for drawing and playing.

use dotori_sdk::abi::Pack;

use crate::{blit::Art, synth::Bank};

pub(crate) struct Assets {
    pub art: Art,
    pub bank: Bank,
}

impl Assets {
    pub(crate) fn new(pack: Pack) -> Self {
        let bank = Bank { sounds: pack.sounds, music: pack.music };
        Self { art: Art::new(&pack.colors, pack.sprites, pack.fonts), bank }
    }
}
