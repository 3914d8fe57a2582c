//! Aseprite files, read from the format's specification.
//!
//! The crates for this format allocate whatever a header claims, panic on damaged files, and drop
//! tile flips and group opacity. The tests compare this reader with one of them.

mod blend;
mod document;
mod names;
mod parse;
mod render;

use std::path::Path;

use dotori_sdk::abi::Malformed;

pub(super) use self::names::Timeline;
use super::{magic::format_of, png};
use crate::{Error, Warning, bundle::MAX_PIXELS, picture::Picture, source};

/// An Aseprite file with its layers flattened.
pub(super) struct Decoded {
    pub frames: Vec<Picture>,
    pub timeline: Timeline,
    pub warning: Option<Warning>,
}

pub(super) fn read(path: &Path) -> Result<Decoded, Error> {
    let bytes = source::read_bytes(path)?;
    if bytes.get(4..6) != Some(&[0xe0, 0xa5]) {
        let cause = match format_of(&bytes) {
            Some(format) => format!("this is {format} file, not an Aseprite file"),
            None => "this is not an Aseprite file".into(),
        };
        return Err(Error::new(path, cause, "Give it the right extension, or save it again"));
    }
    let refused = |cause: Malformed| {
        let fix = "Open it in Aseprite and save it again, or export it as a PNG";
        Error::new(path, format!("the Aseprite file cannot be imported: {cause}"), fix)
    };
    let document = parse::parse(&bytes).map_err(refused)?;
    let w = document.w;
    let h = document.h;
    let count = document.frames.len();
    png::check_size(path, w, h)?;
    if (w as usize * h as usize).saturating_mul(count) > MAX_PIXELS {
        let cause = format!("{count} frames of {w}×{h} pass the limit of {MAX_PIXELS} pixels");
        return Err(Error::new(path, cause, "Use fewer or smaller frames"));
    }

    let renderer = render::Renderer::new(&document).map_err(refused)?;
    let mut frames = Vec::new();
    let mut warning = None;
    for frame in &document.frames {
        let rgba = renderer.frame(frame).map_err(refused)?;
        let decoded = png::Decoded::new(path, w, h, rgba.into_iter());
        frames.push(decoded.picture);
        warning = warning.or(decoded.warning);
    }
    let milliseconds = document.frames.iter().map(|frame| frame.milliseconds).collect();
    let timeline = Timeline { milliseconds, tags: document.tags, slices: document.slices };
    Ok(Decoded { frames, timeline, warning })
}
