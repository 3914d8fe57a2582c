//! Lines, rectangles, circles, ellipses and triangles.

use super::Screen;
use crate::{Color, Paint, Point, Rect, abi::op};

impl Screen {
    /// Fills the screen, or the clip rectangle if there is one.
    #[inline]
    pub fn clear(&mut self, paint: impl Into<Paint>) {
        self.shape(op::CLEAR, paint.into(), []);
    }

    /// Draws one pixel.
    #[inline]
    pub fn pixel(&mut self, at: impl Into<Point>, paint: impl Into<Paint>) {
        let at = at.into();
        self.shape(op::PIXEL, paint.into(), [at.x, at.y]);
    }

    /// Draws a line that includes both ends. Swapping the ends gives the same pixels.
    #[inline]
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, paint: impl Into<Paint>) {
        let from = from.into();
        let to = to.into();
        self.shape(op::LINE, paint.into(), [from.x, from.y, to.x, to.y]);
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline]
    pub fn rect(&mut self, area: impl Into<Rect>, paint: impl Into<Paint>) {
        self.rect_shape(op::RECT, area.into(), paint.into());
    }

    /// Fills a rectangle.
    #[inline]
    pub fn fill_rect(&mut self, area: impl Into<Rect>, paint: impl Into<Paint>) {
        self.rect_shape(op::FILL_RECT, area.into(), paint.into());
    }

    /// Draws the outline of a circle that is `2 * radius + 1` pixels across.
    #[inline]
    pub fn circle(&mut self, center: impl Into<Point>, radius: i32, paint: impl Into<Paint>) {
        let center = center.into();
        self.shape(op::CIRCLE, paint.into(), [center.x, center.y, radius]);
    }

    /// Fills a circle that is `2 * radius + 1` pixels across.
    #[inline]
    pub fn fill_circle(&mut self, center: impl Into<Point>, radius: i32, paint: impl Into<Paint>) {
        let center = center.into();
        self.shape(op::FILL_CIRCLE, paint.into(), [center.x, center.y, radius]);
    }

    /// Draws the outline of the ellipse that fits `area`.
    pub fn ellipse(&mut self, area: impl Into<Rect>, paint: impl Into<Paint>) {
        self.rect_shape(op::ELLIPSE, area.into(), paint.into());
    }

    /// Fills the ellipse that fits `area`.
    pub fn fill_ellipse(&mut self, area: impl Into<Rect>, paint: impl Into<Paint>) {
        self.rect_shape(op::FILL_ELLIPSE, area.into(), paint.into());
    }

    /// Draws the three lines between `corners`.
    pub fn triangle(&mut self, corners: [impl Into<Point>; 3], paint: impl Into<Paint>) {
        let [a, b, c] = corners.map(Into::into);
        let paint = paint.into();
        for (from, to) in [(a, b), (b, c), (c, a)] {
            self.line(from, to, paint);
        }
    }

    /// Fills a triangle, its outline included.
    pub fn fill_triangle(&mut self, corners: [impl Into<Point>; 3], paint: impl Into<Paint>) {
        let [a, b, c] = corners.map(Into::into);
        self.shape(op::FILL_TRIANGLE, paint.into(), [a.x, a.y, b.x, b.y, c.x, c.y]);
    }

    /// Fills `area` with even bands of `colors` from top to bottom, dithered into one another.
    ///
    /// ```
    /// # use dotori_sdk::{abi::sample, prelude::*};
    /// # let screen = &mut sample::screen();
    /// screen.gradient(SCREEN, &[Color::NAVY, Color::PLUM, Color::WINE, Color::ORANGE]);
    /// ```
    pub fn gradient(&mut self, area: impl Into<Rect>, colors: &[Color]) {
        /// How much of the next colour shows in each eighth of a band.
        const BLEND: [i32; 8] = [0, 0, 0, 0, 2, 4, 8, 12];
        let area = area.into();
        let strips = (colors.len() * BLEND.len()) as i64;
        let top = |strip: usize| (i64::from(area.h) * strip as i64 / strips) as i32;
        for (band, &color) in colors.iter().enumerate() {
            let mut fill = |from: usize, to: usize, paint: Paint| {
                let from = top(band * BLEND.len() + from);
                let to = top(band * BLEND.len() + to);
                self.fill_rect((area.x, area.y.saturating_add(from), area.w, to - from), paint);
            };
            fill(0, BLEND.len(), color.into());
            if let Some(next) = colors.get(band + 1) {
                for (strip, level) in BLEND.into_iter().enumerate() {
                    if level > 0 {
                        fill(strip, strip + 1, next.dither(level));
                    }
                }
            }
        }
    }

    #[inline]
    fn rect_shape(&mut self, opcode: u8, area: Rect, paint: Paint) {
        self.shape(opcode, paint, [area.x, area.y, area.w, area.h]);
    }

    #[inline]
    fn shape<const N: usize>(&mut self, opcode: u8, paint: Paint, numbers: [i32; N]) {
        let [color, low, high] = paint.to_bytes();
        self.commands.put_with_i32s([opcode, color, low, high], numbers);
    }
}
