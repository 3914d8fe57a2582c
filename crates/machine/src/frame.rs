//! The screen's pixels and palette.

use std::fmt;

use dotori_sdk::{Color, Point, Rgb, SCREEN};
use xxhash_rust::xxh3::Xxh3;

use crate::Image;

/// Red, green, blue and 255 for each palette entry.
pub(crate) type Palette = [[u8; 4]; 256];

const AREA: usize = Frame::WIDTH * Frame::HEIGHT;

/// A finished picture: one palette index a pixel, and the palette for this frame.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    pub(crate) pixels: Box<[u8; AREA]>,
    pub(crate) palette: Palette,
}

impl Frame {
    /// Pixels across.
    pub const WIDTH: usize = SCREEN.w as usize;
    /// Pixels down.
    pub const HEIGHT: usize = SCREEN.h as usize;

    pub(crate) fn new() -> Self {
        Self { pixels: Box::new([0; AREA]), palette: [[0, 0, 0, 255]; 256] }
    }

    /// The palette index of every pixel, row by row.
    pub fn indices(&self) -> &[u8] {
        &self.pixels[..]
    }

    /// What a palette entry looks like in this frame.
    pub fn rgb_of(&self, color: Color) -> Rgb {
        let [r, g, b, _] = self.palette[usize::from(color.index())];
        Rgb::new(r, g, b)
    }

    /// The palette entry of a pixel, or `None` off the screen.
    pub fn color(&self, at: impl Into<Point>) -> Option<Color> {
        let at = at.into();
        let index = || self.indices()[(at.y * SCREEN.w + at.x) as usize];
        SCREEN.contains(at).then(index).map(Color::from_index)
    }

    /// What a pixel looks like, or `None` off the screen.
    pub fn rgb(&self, at: impl Into<Point>) -> Option<Rgb> {
        self.color(at).map(|color| self.rgb_of(color))
    }

    /// Writes red, green, blue and 255 for each pixel, row by row, for as many as fit.
    pub fn write_rgba(&self, out: &mut [u8]) {
        expand(self.indices(), &self.palette, out);
    }

    /// The picture in full colour.
    pub fn to_image(&self) -> Image {
        let mut image = Image::new(SCREEN.w as u32, SCREEN.h as u32, Rgb::default());
        self.write_rgba(image.rgba_mut());
        image
    }

    /// The hash in a replay's `check` lines: XXH3-64 of [`write_rgba`](Self::write_rgba)'s bytes.
    pub fn hash(&self) -> u64 {
        const BAND: usize = Frame::WIDTH * 12;
        let mut hasher = Xxh3::new();
        let mut rgba = [0; BAND * 4];
        for band in self.indices().as_chunks::<BAND>().0 {
            expand(band, &self.palette, &mut rgba);
            hasher.update(&rgba);
        }
        hasher.digest()
    }
}

fn expand(indices: &[u8], palette: &Palette, out: &mut [u8]) {
    for (pixel, &index) in out.as_chunks_mut().0.iter_mut().zip(indices) {
        *pixel = palette[usize::from(index)];
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({:016x})", self.hash())
    }
}
