//! A cart that is linked into the console.

use dotori_cartridge::Cartridge;
use dotori_machine::{Game, Info, Replay};
use dotori_sdk::{Packaged, abi::Package};
use sha2::{Digest, Sha256};

use crate::LoadedCart;

/// A linked cart, whose assets are not unpacked until it is played.
#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    package: Package,
    game: fn() -> Game,
    /// Cartridge files of its released versions that have since changed.
    retired: &'static [&'static [u8]],
    released: &'static [&'static str],
}

impl Bundled {
    /// The entry for the cart `C`.
    pub const fn of<C: Packaged>() -> Self {
        Self { package: C::PACKAGE, game: Game::native::<C>, retired: &[], released: &[] }
    }

    /// The same entry with the cartridges of its older versions, which open their save states.
    pub const fn with_retired(self, retired: &'static [&'static [u8]]) -> Self {
        Self { retired, ..self }
    }

    /// The same entry with the SHA-256 of the container of each of its released cartridges.
    pub const fn with_released(self, released: &'static [&'static str]) -> Self {
        Self { released, ..self }
    }

    /// The one among `all` that has this id.
    pub fn find<'a>(all: &'a [Self], id: &str) -> Option<&'a Self> {
        all.iter().find(|cart| cart.id() == id)
    }

    /// The name that the command line knows it by.
    pub fn id(&self) -> &'static str {
        self.package.id
    }

    pub fn info(&self) -> Info {
        Info::from(&self.package)
    }

    /// Unpacks its assets.
    pub fn load(&self) -> LoadedCart {
        LoadedCart { game: (self.game)(), cartridge: None }
    }

    /// The version that a replay was made with, or else the newest.
    pub fn load_for(&self, replay: &Replay) -> LoadedCart {
        let made_it = |old: &Cartridge| {
            replay.cart_version().is_some_and(|it| it.eq_ignore_ascii_case(&old.info().version))
        };
        let mut retired = self.retired.iter().flat_map(|&file| Cartridge::from_bytes(file));
        let old = retired.find(made_it).and_then(|old| LoadedCart::from_cartridge(old).ok());
        old.unwrap_or_else(|| self.load())
    }

    /// Whether a cart with this id is this very game. Anyone can copy its title and author.
    pub(crate) fn owns(&self, cart: &LoadedCart) -> bool {
        cart.cartridge.as_ref().is_none_or(|cartridge| {
            let digest = format!("{:x}", Sha256::digest(cartridge.container()));
            self.released.contains(&&*digest) || self.retired.contains(&cartridge.bytes())
        })
    }
}
