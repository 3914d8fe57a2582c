//! A cart that is ready to start.

use std::{fmt, marker::PhantomData, sync::Arc};

use dotori_sdk::{
    Packaged,
    abi::{Malformed, Pack, Package},
};

use crate::{assets::Assets, native::NativeCode, program::Code};

/// What a cart says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// Names the cart's save, and the cart on the command line.
    pub id: String,
    /// The name that players see.
    pub title: String,
    /// Who made it.
    pub author: String,
    /// Its version.
    pub version: String,
    /// A sentence about it.
    pub description: String,
    /// From 1 to 4.
    pub players: u8,
    /// Whether it reads the pointer.
    pub pointer: bool,
    /// Its label as a PNG file, or nothing.
    pub label: Vec<u8>,
    /// The text of its demo replay, or nothing.
    pub demo: String,
}

impl Info {
    /// A one-player cart that says no more about itself. Set the other fields afterwards.
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), ..Self::from(&Package::new("", "")) }
    }
}

#[doc(hidden)]
impl From<&Package> for Info {
    fn from(package: &Package) -> Self {
        Self {
            id: package.id.into(),
            title: package.title.into(),
            author: package.author.into(),
            version: package.version.into(),
            description: package.description.into(),
            players: package.players,
            pointer: package.pointer,
            label: package.label.into(),
            demo: package.demo.into(),
        }
    }
}

/// A cart's code, assets and description. Clones share them.
#[derive(Clone)]
pub struct Game {
    info: Arc<Info>,
    pub(crate) assets: Arc<Assets>,
    pub(crate) code: Arc<dyn Code>,
}

impl Game {
    /// A cart that is linked into this program.
    ///
    /// # Panics
    ///
    /// If the cart was built with a `dotori-build` from another release, whose pack differs.
    pub fn native<C: Packaged>() -> Self {
        let code = Arc::new(NativeCode::<C>(PhantomData));
        Self::from_parts((&C::PACKAGE).into(), C::PACKAGE.pack, code)
            .expect("dotori-build and dotori-machine should be the same version")
    }

    #[doc(hidden)]
    pub fn from_parts(info: Info, pack: &[u8], code: Arc<dyn Code>) -> Result<Self, Malformed> {
        let assets = Arc::new(Assets::new(Pack::from_bytes(pack)?));
        Ok(Self { info: Arc::new(info), assets, code })
    }

    /// What the cart says about itself.
    pub fn info(&self) -> &Info {
        &self.info
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("id", &self.info.id).finish_non_exhaustive()
    }
}
