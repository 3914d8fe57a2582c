//! A cart that is ready to play.

use anyhow::Result;
use dotori_cartridge::Cartridge;
use dotori_machine::Game;

/// A game, with the cartridge that it came from.
#[derive(Clone, Debug)]
pub struct LoadedCart {
    pub game: Game,
    /// `None` for a game that is linked into the console.
    pub cartridge: Option<Cartridge>,
}

impl LoadedCart {
    pub fn from_cartridge(cartridge: Cartridge) -> Result<Self> {
        Ok(Self { game: cartridge.game()?, cartridge: Some(cartridge) })
    }
}
