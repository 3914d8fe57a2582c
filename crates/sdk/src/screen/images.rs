//! Sprites, backgrounds, panels, tiles and raw pixels.

use super::Screen;
use crate::{Color, Point, Rect, Size, Sprite, abi::op};

impl Screen {
    /// Draws a sprite with its anchor at `at`. The anchor is the top-left corner by default.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: Sprite, at: impl Into<Point>) {
        sprite.encode(op::SPRITE, at.into(), &mut self.commands);
    }

    /// Fills `area` with copies of a sprite, shifted left and up by `scroll`. Use it for a
    /// background that never ends. The sprite's anchor and rotation are ignored.
    ///
    /// ```
    /// # use dotori_sdk::{abi::sample, prelude::*};
    /// # let screen = &mut sample::screen();
    /// # let hills = sample::SPRITE;
    /// # let distance = 900;
    /// screen.repeat(hills, (0, 100, SCREEN.w, hills.size().h), (distance / 4, 0));
    /// ```
    pub fn repeat(&mut self, sprite: Sprite, area: impl Into<Rect>, scroll: impl Into<Point>) {
        let area = area.into();
        let scroll = scroll.into();
        let sprite = sprite.anchor(crate::Anchor::TopLeft);
        sprite.encode(op::REPEAT, area.pos(), &mut self.commands);
        self.commands.put_i32s([area.w, area.h, scroll.x, scroll.y]);
    }

    /// Draws a panel of any size from a sprite whose outer `border` pixels are its frame. The
    /// corners keep their size, and the edges and the middle repeat. Any flips or stretching of the
    /// sprite are ignored.
    pub fn nine_slice(&mut self, sprite: Sprite, border: i32, area: impl Into<Rect>) {
        /// Returns where each third starts and how long it is. If a side is too short, the borders
        /// share it.
        fn thirds(length: i32, first: i32, last: i32) -> [(i32, i32); 3] {
            [(0, first), (first, length - first - last), (length - last, last)]
        }
        let sprite = sprite.upright();
        let area = area.into();
        if area.is_empty() {
            return;
        }
        let pieces = |source: i32, target: i32| {
            let border = border.clamp(0, source / 2);
            let first = border.min(target - target / 2);
            let last = border.min(target / 2);
            let mut from = thirds(source, first, last);
            from[1] = (border, source - 2 * border);
            from.into_iter().zip(thirds(target, first, last))
        };
        for ((sy, sh), (y, h)) in pieces(sprite.size().h, area.h) {
            for ((sx, sw), (x, w)) in pieces(sprite.size().w, area.w) {
                let corner = area.pos().saturating_offset(x, y);
                self.repeat(sprite.crop((sx, sy, sw, sh)), (corner.x, corner.y, w, h), (0, 0));
            }
        }
    }

    /// Draws a picture that the cart has computed, given as rows of `width` colours.
    /// [`Color::TRANSPARENT`] leaves a hole, and an unfinished last row is left out.
    pub fn pixels(&mut self, colors: &[Color], width: i32, at: impl Into<Point>) {
        let at = at.into();
        let rows = i32::try_from(colors.len()).unwrap_or(i32::MAX).checked_div(width).unwrap_or(0);
        let Some(shown) = self.on_screen(Rect::new(at.x, at.y, width, rows)) else { return };
        let skipped = self.offset_from(at, shown.pos());
        self.commands.put([op::PIXELS]);
        self.commands.put_u16s([shown.x, shown.y, shown.w, shown.h].map(|n| n as u16));
        let rows = colors.chunks_exact(width as usize).skip(skipped.y as usize);
        for row in rows.take(shown.h as usize) {
            let row = &row[skipped.x as usize..][..shown.w as usize];
            let bytes = self.commands.append(row.len());
            for (byte, color) in bytes.iter_mut().zip(row) {
                *byte = color.index();
            }
        }
    }

    /// Draws the visible part of a `grid` of cells, each `tile` pixels, whose corner is at `at`.
    /// `row` fills in the cells from a column and row on, as [`op::TILES`] defines them.
    pub(crate) fn tiles(
        &mut self,
        first_sprite: u32,
        tile: Size,
        grid: Size,
        at: Point,
        row: impl Fn(usize, usize, &mut [[u8; 2]]),
    ) {
        let whole = Rect::new(at.x, at.y, grid.w * tile.w, grid.h * tile.h);
        let Some(shown) = self.on_screen(whole) else { return };
        let from = self.offset_from(at, shown.pos());
        let left = from.x / tile.w;
        let right = (from.x + shown.w - 1) / tile.w + 1;
        let top = from.y / tile.h;
        let bottom = (from.y + shown.h - 1) / tile.h + 1;

        self.commands.put([op::TILES]).put(first_sprite.to_le_bytes());
        self.commands.put_u16s([tile.w, tile.h, right - left, bottom - top].map(|n| n as u16));
        self.commands.put_i32s([shown.x - from.x % tile.w, shown.y - from.y % tile.h]);
        for y in top..bottom {
            let cells = self.commands.append(2 * (right - left) as usize).as_chunks_mut().0;
            row(left as usize, y as usize, cells);
        }
    }
}
