//! The carts that are linked into the console.

use dotori_cartridge::Cartridge;
use dotori_machine::{Game, Info};
use dotori_sdk::{Packaged, abi::Package};
use sha2::{Digest, Sha256};

/// The games that come with the console, in the order of the launcher's shelf.
pub const BUNDLED: &[Bundled] = &[
    Bundled::of::<dotori_platformer::AcornHop>()
        .with_released(&["c7b96a146d88f4e507dad721a9ab7b3f4208a0dc41d9b6794ded39b3a1f8bd57"]),
    Bundled::of::<dotori_snake::Snake>()
        .with_released(&["d05a7c2239a64585db1039d613d26a8f504ca7186f0eee83f221cd82dd1a5bb8"]),
    Bundled::of::<dotori_dino::Dino>()
        .with_released(&["2ddfe2951752dc2dbf2a5eb11268f1c82197910eecba4b81c6a980bbce7f7713"]),
    Bundled::of::<dotori_frog::Frog>()
        .with_released(&["18f04bcb0182eb3cae36e565a240f6d6026f8715941fa06d82b866b67533d592"]),
    Bundled::of::<dotori_duel::Duel>()
        .with_released(&["32488d242fffdac64c5f4f0276103a0fd9693c3bc2bf938f7d02eedd0d315bd9"]),
];

/// A linked cart, whose assets are not unpacked until it is played.
#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    package: Package,
    load: fn() -> Game,
    /// Cartridge files of its released versions that have since changed.
    pub(crate) retired: &'static [&'static [u8]],
    released: &'static [&'static str],
}

impl Bundled {
    /// The entry for the cart `C`.
    pub const fn of<C: Packaged>() -> Self {
        Self { package: C::PACKAGE, load: Game::native::<C>, retired: &[], released: &[] }
    }

    /// The same entry with the cartridges of its older versions, which open their save states.
    pub const fn with_retired(self, retired: &'static [&'static [u8]]) -> Self {
        Self { retired, ..self }
    }

    /// The same entry with the SHA-256 of the container of each of its released cartridges.
    pub const fn with_released(self, released: &'static [&'static str]) -> Self {
        Self { released, ..self }
    }

    /// Whether a cartridge is this very game. Anyone can copy its id, title and author.
    pub(crate) fn owns(&self, cartridge: &Cartridge) -> bool {
        let digest = format!("{:x}", Sha256::digest(cartridge.container()));
        self.released.contains(&&*digest) || self.retired.contains(&cartridge.bytes())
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
