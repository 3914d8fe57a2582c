//! Where every importer puts what it makes: sprites, the rest of the pack, and warnings.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use dotori_sdk::abi::Pack;

use crate::{Error, Warning, picture::Picture};

/// A cartridge unpacks to 64 MiB at most, and a pixel takes a byte.
pub(crate) const MAX_PIXELS: usize = 60 << 20;
pub(crate) const MAX_SPRITES: usize = 1 << 20;

/// Sprites with consecutive ids, from one file.
#[derive(Debug)]
pub(crate) struct SpriteRun {
    pub file: PathBuf,
    pub pictures: Vec<Picture>,
}

/// A cart's assets, part way through import.
#[derive(Debug, Default)]
pub(crate) struct Bundle {
    /// Importers push fonts and sounds here. The colours and sprites are filled in last, from
    /// `runs`.
    pub pack: Pack,
    pub runs: Vec<SpriteRun>,
    pub warnings: Vec<Warning>,
    /// See [`Bundle::claim`].
    pub claimed: BTreeSet<PathBuf>,
    pixels: usize,
}

impl Bundle {
    /// Gives `pictures` consecutive sprite ids and returns the first. `file` is the image that
    /// they were cut from. The same run added twice is packed once.
    pub(crate) fn add_sprites(
        &mut self,
        file: &Path,
        pictures: impl IntoIterator<Item = Picture>,
    ) -> Result<u32, Error> {
        let too_much = |what| {
            let cause = format!("with this file the cart's art passes the limit of {what}");
            Error::new(file, cause, "Use fewer or smaller pictures")
        };
        let mut run = Vec::new();
        let mut pixels = 0;
        for picture in pictures {
            pixels += picture.pixels.len();
            run.push(picture);
            if pixels > MAX_PIXELS || run.len() > MAX_SPRITES {
                break;
            }
        }
        let mut first = 0;
        for earlier in &self.runs {
            if earlier.pictures == run {
                return Ok(first as u32);
            }
            first += earlier.pictures.len();
        }
        if self.pixels + pixels > MAX_PIXELS {
            return Err(too_much(format!("{MAX_PIXELS} pixels")));
        }
        if first + run.len() > MAX_SPRITES {
            return Err(too_much(format!("{MAX_SPRITES} sprites")));
        }
        self.pixels += pixels;
        self.runs.push(SpriteRun { file: file.into(), pictures: run });
        Ok(first as u32)
    }

    /// Reports a fault that does not stop the import. The same one is reported once.
    pub(crate) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Marks a file as part of another asset, as a tileset is of a map. It is watched for changes
    /// wherever it is, and is no asset of its own unless it has a sidecar.
    pub(crate) fn claim(&mut self, file: &Path) {
        self.claimed.insert(file.canonicalize().unwrap_or_else(|_| file.into()));
    }

    pub(crate) fn is_claimed(&self, file: &Path) -> bool {
        file.canonicalize().is_ok_and(|file| self.claimed.contains(&file))
    }
}
