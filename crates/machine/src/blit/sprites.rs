//! Sprites with any of their options.

use dotori_sdk::abi::{Bitmap, sine_q14, sprite_flag as flag};

use super::target::{Area, Ink, Swaps, TRANSPARENT, Target};

/// A sprite and how to draw it.
#[derive(Clone, Copy)]
pub(super) struct Pose<'a> {
    pub bitmap: &'a Bitmap,
    pub flags: u8,
    /// Inside the bitmap.
    pub crop: Area,
    pub size: (i64, i64),
    pub degrees: u16,
    pub silhouette: Option<Ink>,
    pub swaps: Option<&'a Swaps>,
}

impl<'a> Pose<'a> {
    pub fn new(bitmap: &'a Bitmap, flags: u8) -> Self {
        let crop = Area::new(0, 0, bitmap.w.into(), bitmap.h.into());
        let pose =
            Self { bitmap, flags, crop, size: (0, 0), degrees: 0, silhouette: None, swaps: None };
        Self { size: pose.natural_size(), ..pose }
    }

    pub fn natural_size(&self) -> (i64, i64) {
        let (w, h) = (self.crop.w(), self.crop.h());
        if self.flags & flag::TRANSPOSE == 0 { (w, h) } else { (h, w) }
    }

    fn is_empty(&self) -> bool {
        self.crop.is_empty() || self.size.0 == 0 || self.size.1 == 0
    }

    /// How far into the bitmap one moves for column `u` and for row `v` of the drawn box.
    fn steps(&self) -> (impl Fn(i64) -> usize, impl Fn(i64) -> usize) {
        let (natural, pitch) = (self.natural_size(), i64::from(self.bitmap.w));
        let (across, down) =
            if self.flags & flag::TRANSPOSE == 0 { (1, pitch) } else { (pitch, 1) };
        let axis = |drawn: i64, natural: i64, flipped: bool, step: i64, start: i64| {
            move |at: i64| {
                let at = if flipped { drawn - 1 - at } else { at };
                let at = if drawn == natural { at } else { (2 * at + 1) * natural / (2 * drawn) };
                (start + at * step) as usize
            }
        };
        let start = self.crop.top * pitch + self.crop.left;
        (
            axis(self.size.0, natural.0, self.flags & flag::FLIP_X != 0, across, 0),
            axis(self.size.1, natural.1, self.flags & flag::FLIP_Y != 0, down, start),
        )
    }
}

impl Target<'_> {
    pub(super) fn sprite(&mut self, pose: &Pose, (x, y): (i64, i64)) {
        if pose.is_empty() {
            return;
        }
        let area = Area::new(x, y, pose.size.0, pose.size.1);
        if pose.degrees != 0 {
            return self.rotated(pose, area);
        }
        let Some(shown) = self.claim(area) else { return };
        let (column, row) = pose.steps();
        for py in shown.rows() {
            let source = &pose.bitmap.pixels[row(py - y)..];
            for px in shown.columns() {
                self.texel(pose, source[column(px - x)], px, py);
            }
        }
    }

    fn rotated(&mut self, pose: &Pose, area: Area) {
        let (sin, cos) = (sine_q14(pose.degrees.into()), sine_q14(i32::from(pose.degrees) + 90));
        let (sin, cos, (w, h)) = (i64::from(sin), i64::from(cos), pose.size);
        let margin = |along: i64, across: i64| {
            (((along * cos.abs() + across * sin.abs()) >> 14) - along) / 2 + 2
        };
        let (dx, dy) = (margin(w, h), margin(h, w));
        let swept = Area::new(area.left - dx, area.top - dy, w + 2 * dx, h + 2 * dy);
        let Some(shown) = self.claim(swept) else { return };
        let (column, row) = pose.steps();
        for y in shown.rows() {
            for x in shown.columns() {
                // Half pixels from the centre, turned back to find the pixel of the upright box.
                let (across, down) = (2 * (x - area.left) + 1 - w, 2 * (y - area.top) + 1 - h);
                let u = (across * cos + down * sin + (w << 14)) >> 15;
                let v = (down * cos - across * sin + (h << 14)) >> 15;
                if (0..w).contains(&u) && (0..h).contains(&v) {
                    self.texel(pose, pose.bitmap.pixels[column(u) + row(v)], x, y);
                }
            }
        }
    }

    #[inline(always)]
    fn texel(&mut self, pose: &Pose, index: u8, x: i64, y: i64) {
        let index = pose.swaps.map_or(index, |swaps| swaps[usize::from(index)]);
        let color = match pose.silhouette {
            _ if index == TRANSPARENT => return,
            Some(ink) if ink.covers(x, y) => ink.color,
            Some(_) => return,
            None => self.swaps[usize::from(index)],
        };
        if color != TRANSPARENT {
            self.row(y, x..x + 1)[0] = color;
        }
    }

    pub(super) fn repeat(&mut self, pose: &Pose, area: Area, scroll: (i64, i64)) {
        let shown = area.within(self.clip);
        if pose.is_empty() || shown.is_empty() {
            return;
        }
        let (pose, (w, h)) = (Pose { degrees: 0, ..*pose }, pose.size);
        let left = shown.left - (shown.left - area.left + scroll.0).rem_euclid(w);
        let top = shown.top - (shown.top - area.top + scroll.1).rem_euclid(h);
        let outer = std::mem::replace(&mut self.clip, shown);
        for y in (top..shown.bottom).step_by(h as usize) {
            for x in (left..shown.right).step_by(w as usize) {
                self.sprite(&pose, (x, y));
            }
        }
        self.clip = outer;
    }

    pub(super) fn pixels(&mut self, area: Area, colors: &[u8]) {
        let Some(shown) = self.claim(area) else { return };
        let swaps = self.swaps;
        for y in shown.rows() {
            let source = &colors[((y - area.top) * area.w() + shown.left - area.left) as usize..];
            for (pixel, &index) in self.row(y, shown.columns()).iter_mut().zip(source) {
                let color = swaps[usize::from(index)];
                *pixel = if color == TRANSPARENT { *pixel } else { color };
            }
        }
    }
}
