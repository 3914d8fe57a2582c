//! The blitter: turns a frame's commands into pixels.
//!
//! Commands are untrusted. Positions are widened to `i64` before the camera is applied, so no
//! coordinate overflows, and all work is bounded by the clip.

mod art;
mod decode;
mod shapes;
mod sprites;
mod target;
mod text;

pub(crate) use art::Art;

use crate::{Fault, Frame, log::Log};

pub(crate) struct Blitter {
    frame: Frame,
}

impl Blitter {
    pub(crate) fn new() -> Self {
        Self { frame: Frame::new() }
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Draws a whole frame on `background`, and says how many pixels it touched.
    pub(crate) fn draw(
        &mut self,
        commands: &[u8],
        art: &Art,
        background: u8,
        log: &mut Log,
    ) -> Result<u64, Fault> {
        self.frame.pixels.fill(background);
        self.frame.palette = art.palette;
        decode::run(commands, art, &mut self.frame, log)
    }
}
