//! Sprites, sheets and animations, from PNG and Aseprite files.

mod aseprite;
mod budget;
mod direction;
pub(crate) mod grid;
mod magic;
mod packed;
mod parts;
pub(crate) mod png;
mod sequence;
mod sidecar;

use std::path::Path;

use self::packed::PackedSheet;
use crate::{
    Error, Warning,
    bundle::Bundle,
    code::Item,
    kind::{Asset, Kind},
    picture::Picture,
    scan,
};

/// What a picture file holds. A PNG is one frame.
#[derive(Default)]
struct SourceImage {
    /// There is at least one frame, and all are of one size.
    frames: Vec<Picture>,
    timeline: aseprite::Timeline,
    warning: Option<Warning>,
}

impl SourceImage {
    fn read(path: &Path) -> Result<Self, Error> {
        if Kind::of(path) == Some(Kind::Aseprite) {
            let aseprite::Decoded { frames, timeline, warning } = aseprite::read(path)?;
            return Ok(Self { frames, timeline, warning });
        }
        let png::Decoded { picture, warning } = png::read(path)?;
        Ok(Self { frames: vec![picture], warning, ..Self::default() })
    }
}

/// Returns the frames of a picture file, uncut.
pub(crate) fn frames(path: &Path) -> Result<Vec<Picture>, Error> {
    SourceImage::read(path).map(|image| image.frames)
}

/// Imports a picture as a sprite, or as a module if there is more to name. It also returns the
/// uncut frames.
pub(crate) fn import(asset: &Asset, bundle: &mut Bundle) -> Result<(Item, Vec<Picture>), Error> {
    let path = &asset.path;
    let SourceImage { mut frames, timeline, warning } = SourceImage::read(path)?;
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
            let cells =
                PackedSheet::add(path, frames.iter().cloned(), frames.len() as u32, bundle)?;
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
