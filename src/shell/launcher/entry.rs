//! One cartridge on the shelf.

use std::path::PathBuf;

use anyhow::Result;
use dotori_cartridge::Cartridge;
use dotori_machine::{Image, Info};
use dotori_sdk::Size;

use super::Captions;
use crate::{
    Bundled,
    shell::{notices::sentence, pictures},
    storage::Loaded,
};

/// A label's size on the shelf.
pub const SHELF_LABEL: Size = Size::new(48, 27);

enum Source {
    Bundled(Bundled),
    File(PathBuf),
}

pub struct Entry {
    source: Source,
    /// For a broken file, only its name as the title, and no players.
    pub info: Info,
    pub captions: Captions,
    /// The label at full size and as it is on the shelf, or why the file cannot be played.
    pub labels: Result<[Image; 2], String>,
}

impl Entry {
    pub fn bundled(cart: Bundled) -> Self {
        Self::new(Source::Bundled(cart), cart.info(), None)
    }

    pub fn file(path: PathBuf) -> Self {
        match Cartridge::open(&path) {
            Ok(cartridge) => {
                Self::new(Source::File(path), cartridge.info().clone(), Some(&cartridge))
            }
            Err(error) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let mut info = Info::new("", name);
                info.players = 0;
                let captions = Captions::new(&info, None);
                let labels = Err(sentence(&error.to_string()));
                Self { source: Source::File(path), info, captions, labels }
            }
        }
    }

    fn new(source: Source, mut info: Info, cartridge: Option<&Cartridge>) -> Self {
        let label = dotori_cartridge::label(&info);
        // The cart has these too, once it is loaded.
        (info.label, info.demo) = Default::default();
        let small = pictures::shrunk(&label, SHELF_LABEL);
        Self { source, captions: Captions::new(&info, cartridge), info, labels: Ok([label, small]) }
    }

    /// Loads the cart. If that fails, the entry says why from then on.
    pub fn load(&mut self) -> Option<Loaded> {
        self.labels.as_ref().ok()?;
        let loaded: Result<_> = match &self.source {
            Source::Bundled(cart) => Ok(Loaded::bundled(cart)),
            Source::File(path) => {
                Cartridge::open(path).map_err(Into::into).and_then(Loaded::from_cartridge)
            }
        };
        loaded.map_err(|error| self.labels = Err(sentence(&format!("{error:#}")))).ok()
    }
}
