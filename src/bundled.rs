//! The carts that are linked into the console.

use dotori_machine::{Game, Info};
use dotori_sdk::{Packaged, abi::Package};

/// The games that come with the console, in the order of the launcher's shelf.
pub const BUNDLED: &[Bundled] = &[
    // One line a cart.
    Bundled::of::<dotori_platformer::AcornHop>(),
    Bundled::of::<dotori_snake::Snake>(),
    Bundled::of::<dotori_dino::Dino>(),
    Bundled::of::<dotori_frog::Frog>(),
    Bundled::of::<dotori_duel::Duel>(),
];

/// A linked cart, whose assets are not unpacked until it is played.
#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    package: Package,
    load: fn() -> Game,
    /// Cartridge files of its released versions that have since changed.
    pub(crate) retired: &'static [&'static [u8]],
}

impl Bundled {
    /// The entry for the cart `C`.
    pub const fn of<C: Packaged>() -> Self {
        Self { package: C::PACKAGE, load: Game::native::<C>, retired: &[] }
    }

    /// The same entry with the cartridges of its older versions, which open their save states.
    pub const fn with_retired(self, retired: &'static [&'static [u8]]) -> Self {
        Self { retired, ..self }
    }

    /// The name that the command line knows it by.
    pub fn id(&self) -> &'static str {
        self.package.id
    }

    pub(crate) fn info(&self) -> Info {
        Info::from(&self.package)
    }

    /// Unpacks its assets.
    pub fn load(&self) -> Game {
        (self.load)()
    }
}
