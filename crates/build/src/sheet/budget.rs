//! Bounds the work that a small file can ask for by naming large things many times.

use std::path::Path;

use crate::{Error, bundle::MAX_PIXELS};

const MAX_NAMES: usize = 4096;
const MAX_FRAMES: usize = 1 << 18;

/// What one file's names have asked for so far.
pub(super) struct Budget<'a> {
    file: &'a Path,
    names: usize,
    frames: usize,
    pixels: usize,
}

impl<'a> Budget<'a> {
    pub(super) fn new(file: &'a Path) -> Self {
        Self { file, names: 0, frames: 0, pixels: 0 }
    }

    /// Counts a name that lists this many frames and copies this many pixels.
    pub(super) fn spend(&mut self, frames: usize, pixels: usize) -> Result<(), Error> {
        let totals = [
            (&mut self.names, 1, MAX_NAMES, "names"),
            (&mut self.frames, frames, MAX_FRAMES, "frames of animation"),
            (&mut self.pixels, pixels, MAX_PIXELS, "pixels in named parts"),
        ];
        for (total, more, max, what) in totals {
            *total = total.saturating_add(more);
            if *total > max {
                let cause = format!("the file has at least {total} {what}; the limit is {max}");
                return Err(Error::new(self.file, cause, "Split it into several files"));
            }
        }
        Ok(())
    }
}
