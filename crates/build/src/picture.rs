//! A decoded picture, before its colours are given palette entries.

use dotori_sdk::Rgb;

/// Pixels row by row. `None` is transparent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    pub w: u32,
    pub h: u32,
    pub pixels: Vec<Option<Rgb>>,
}

impl Picture {
    pub(crate) fn from_fn(w: u32, h: u32, pixel: impl Fn(u32, u32) -> Option<Rgb>) -> Self {
        let points = (0..h).flat_map(|y| (0..w).map(move |x| (x, y)));
        Self { w, h, pixels: points.map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Transparent outside the picture.
    pub(crate) fn get(&self, x: u32, y: u32) -> Option<Rgb> {
        (x < self.w && y < self.h).then(|| self.pixels[(y * self.w + x) as usize]).flatten()
    }

    pub(crate) fn crop(&self, left: u32, top: u32, w: u32, h: u32) -> Self {
        Self::from_fn(w, h, |x, y| self.get(left.saturating_add(x), top.saturating_add(y)))
    }
}
