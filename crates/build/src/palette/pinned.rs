//! Lists the pixels that stray from a pinned palette.

use std::{collections::BTreeSet, fmt::Write, path::Path};

use dotori_sdk::Rgb;

use super::{histogram::Usage, nearest::distance};
use crate::{Error, picture::Picture, scan, sheet};

const MAX_LISTED: usize = 8;

/// The colours of a file that `colors`, from the file `palette`, does not have.
pub(super) fn strays(usage: &Usage, colors: &[Rgb], palette: &Path) -> Option<Error> {
    let allowed: BTreeSet<_> = colors.iter().collect();
    let mut strays = usage.counts.iter().filter(|used| !allowed.contains(&used.0)).peekable();
    strays.peek()?;

    // Sprites do not know where they were cut from, so the positions come from the file again.
    let frames = sheet::frames(usage.file).unwrap_or_default();
    let mut cause = format!("some colours are not in {}:", scan::file_name(palette));
    for &(rgb, _) in strays.by_ref().take(MAX_LISTED) {
        _ = write!(cause, " {rgb}{}", place(rgb, &frames).unwrap_or_default());
        if let Some(nearest) = colors.iter().min_by_key(|&&color| distance(color, rgb)) {
            _ = write!(cause, ", nearest {nearest};");
        }
    }
    let more = strays.count();
    if more == 0 {
        cause.pop();
    } else {
        cause += &format!(" and {more} more");
    }
    Some(Error::new(usage.file, cause, "Repaint those pixels, or add the colours to the palette"))
}

/// Where `rgb` first appears, and how often.
fn place(rgb: Rgb, frames: &[Picture]) -> Option<String> {
    let mut found = frames.iter().enumerate().flat_map(|(frame, picture)| {
        let indices = (0..).zip(&picture.pixels).filter(move |pixel| *pixel.1 == Some(rgb));
        indices.map(move |(index, _): (u32, _)| (frame, index % picture.w, index / picture.w))
    });
    let (frame, x, y) = found.next()?;
    let mut place = format!(" at ({x}, {y})");
    if frames.len() > 1 {
        // Aseprite's timeline counts from 1.
        _ = write!(place, " in frame {} of {}", frame + 1, frames.len());
    }
    match found.count() {
        0 => {}
        1 => place += " and 1 other pixel",
        others => place += &format!(" and {others} other pixels"),
    }
    Some(place)
}
