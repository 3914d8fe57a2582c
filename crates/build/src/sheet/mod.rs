//! Sprites, sheets and animations, from PNG and Aseprite files.

mod aseprite;
mod budget;
pub(crate) mod grid;
mod parts;
pub(crate) mod png;
mod sequence;
mod sidecar;

use std::path::Path;

use serde::Deserialize;

use self::budget::Budget;
use crate::{
    Error, Warning,
    bundle::Bundle,
    code::{Item, Module},
    kind::{Asset, Kind},
    picture::Picture,
    scan,
};

/// What a picture file holds. A PNG is one frame.
#[derive(Default)]
struct Art {
    /// At least one, and all of one size.
    frames: Vec<Picture>,
    timeline: aseprite::Timeline,
    warning: Option<Warning>,
}

impl Art {
    fn read(path: &Path) -> Result<Self, Error> {
        if Kind::of(path) == Some(Kind::Aseprite) {
            return aseprite::read(path);
        }
        let png::Decoded { picture, warning } = png::read(path)?;
        Ok(Self { frames: vec![picture], warning, ..Self::default() })
    }
}

/// The frames of a picture file, uncut.
pub(crate) fn frames(path: &Path) -> Result<Vec<Picture>, Error> {
    Art::read(path).map(|art| art.frames)
}

/// A sprite, or a module if there is more to name, and the uncut frames as they were imported.
pub(crate) fn import(asset: &Asset, bundle: &mut Bundle) -> Result<(Item, Vec<Picture>), Error> {
    let path = &asset.path;
    let Art { mut frames, timeline, warning } = Art::read(path)?;
    if let Some(warning) = warning {
        bundle.warn(warning);
    }
    let mut module = match (&asset.sidecar, &mut frames[..]) {
        (Some(sidecar), [picture]) => sidecar::import(path, picture, sidecar, bundle)?,
        (Some(sidecar), frames) => {
            let name = scan::file_name(path);
            let count = frames.len();
            let cause = format!("a sidecar cuts up one picture, but {name} has {count} frames");
            return Err(Error::new(sidecar, cause, "Delete it, and use tags and slices"));
        }
        (None, _) => {
            let cells = Cells::add(path, frames.iter().cloned(), frames.len() as u32, bundle)?;
            if timeline.is_still() {
                return Ok((cells.sprite(0), frames));
            }
            let mut module = cells.module();
            timeline.add_animations(path, cells, &mut module, bundle)?;
            module
        }
    };
    timeline.add_slices(path, &frames, &mut module, bundle)?;
    Ok((Item::Module(module), frames))
}

/// Sprites of one size that are in the bundle: what the SDK calls a `Sheet`.
#[derive(Clone, Copy, Debug)]
struct Cells {
    first: u32,
    count: u32,
    columns: u32,
    size: (u32, u32),
}

impl Cells {
    /// `pictures` is not empty, and all of one size.
    fn add(
        file: &Path,
        pictures: impl IntoIterator<Item = Picture>,
        columns: u32,
        bundle: &mut Bundle,
    ) -> Result<Self, Error> {
        let mut count = 0;
        let mut size = (0, 0);
        let pictures = pictures.into_iter().inspect(|picture| {
            count += 1;
            size = (picture.w, picture.h);
        });
        let first = bundle.add_sprites(file, pictures)?;
        Ok(Self { first, count, columns, size })
    }

    fn sprite(self, cell: u32) -> Item {
        let id = self.first + cell;
        let (w, h) = self.size;
        Item::sdk("Sprite", format!("::dotori_sdk::Sprite::__new({id}, {w}, {h})"))
    }

    /// A module that holds only `SHEET`.
    fn module(self) -> Module {
        let mut module = Module::default();
        _ = module.add("sheet", "the whole sheet", Item::sdk("Sheet", self.sheet_code()));
        module
    }

    /// From `(cell, ticks)` pairs.
    fn animation(self, frames: &[(u32, u32)]) -> Item {
        let sheet = self.sheet_code();
        Item::sdk("Animation", format!("::dotori_sdk::Animation::new({sheet}, &{frames:?})"))
    }

    fn sheet_code(self) -> String {
        let Self { first, count, columns, size: (w, h) } = self;
        format!("::dotori_sdk::Sheet::__new({first}, {count}, {columns}, {w}, {h})")
    }
}

/// The order in which an animation plays its frames.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    #[serde(alias = "pingpong")]
    PingPong,
    #[serde(alias = "pingpong-reverse")]
    PingPongReverse,
}

impl Direction {
    /// One loop of `frames`. A bounce does not show its end frames twice.
    fn arrange<T: Copy>(self, mut frames: Vec<T>) -> Vec<T> {
        if matches!(self, Self::Reverse | Self::PingPongReverse) {
            frames.reverse();
        }
        if matches!(self, Self::PingPong | Self::PingPongReverse) {
            let back: Vec<T> = frames.iter().skip(1).rev().skip(1).copied().collect();
            frames.extend(back);
        }
        frames
    }
}

/// What a file with the wrong extension really is, with its article.
fn format_of(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "a PNG",
        [0xff, 0xd8, 0xff, ..] => "a JPEG",
        [b'G', b'I', b'F', b'8', ..] => "a GIF",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP",
        [_, _, _, _, 0xe0, 0xa5, ..] => "an Aseprite",
        [b'B', b'M', ..] => "a BMP",
        _ if bytes.starts_with(b"version https://git-lfs") => "a Git LFS pointer",
        _ => return None,
    })
}
