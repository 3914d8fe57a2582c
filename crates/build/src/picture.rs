//! A decoded picture, before its colours are given palette entries.

use dotori_sdk::Rgb;

/// A picture, with its pixels row by row. `None` is transparent.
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

    /// Returns a pixel. Everything outside the picture is transparent.
    pub(crate) fn get(&self, x: u32, y: u32) -> Option<Rgb> {
        (x < self.w && y < self.h).then(|| self.pixels[(y * self.w + x) as usize]).flatten()
    }

    /// Makes every pixel of this colour transparent.
    pub(crate) fn clear_color(&mut self, key: Rgb) {
        for pixel in &mut self.pixels {
            if *pixel == Some(key) {
                *pixel = None;
            }
        }
    }

    /// Copies an area. The copy is transparent where the area leaves the picture.
    pub(crate) fn crop(&self, left: u32, top: u32, w: u32, h: u32) -> Self {
        let mut pixels = Vec::with_capacity(w as usize * h as usize);
        let inside = w.min(self.w.saturating_sub(left)) as usize;
        for row in 0..h {
            let y = top.saturating_add(row);
            if y < self.h && inside > 0 {
                pixels.extend_from_slice(&self.pixels[(y * self.w + left) as usize..][..inside]);
            }
            pixels.resize((row as usize + 1) * w as usize, None);
        }
        Self { w, h, pixels }
    }
}
