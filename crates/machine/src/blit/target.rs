//! The pixels being drawn on, with the camera, clip and colour swaps in force.

use std::ops::Range;

use dotori_sdk::abi::limits;

use crate::{Fault, Frame};

pub(super) const TRANSPARENT: u8 = 255;
const WIDTH: i64 = Frame::WIDTH as i64;
/// A row costs about this many pixels' time however short it is, so it is charged no less.
const LEAST_ROW: u64 = 16;

/// What each palette index is drawn as.
pub(super) type Swaps = [u8; 256];

pub(super) const NO_SWAPS: Swaps = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        table[index] = index as u8;
        index += 1;
    }
    table
};

/// A box in screen pixels, which may be far off the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub const SCREEN: Self = Self::new(0, 0, WIDTH, Frame::HEIGHT as i64);

    #[inline(always)]
    pub const fn new(x: i64, y: i64, w: i64, h: i64) -> Self {
        Self { left: x, top: y, right: x + w, bottom: y + h }
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub fn w(self) -> i64 {
        self.right - self.left
    }

    #[inline(always)]
    pub fn h(self) -> i64 {
        self.bottom - self.top
    }

    #[inline(always)]
    pub fn columns(self) -> Range<i64> {
        self.left..self.right
    }

    #[inline(always)]
    pub fn rows(self) -> Range<i64> {
        self.top..self.bottom
    }
}

/// A paint after swaps, with its pattern moved into screen space.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub color: u8,
    /// Bit `4 * (y % 4) + x % 4` covers the pixel at `(x, y)`.
    pub pattern: u16,
}

impl Ink {
    #[inline(always)]
    pub fn is_solid(self) -> bool {
        self.pattern == u16::MAX
    }

    #[inline(always)]
    pub fn covers(self, x: i64, y: i64) -> bool {
        self.pattern >> (4 * (y & 3) + (x & 3)) & 1 == 1
    }
}

pub(super) struct Target<'a> {
    pixels: &'a mut [u8],
    pub camera: (i64, i64),
    /// Always inside the screen, or empty.
    pub clip: Area,
    pub swaps: Swaps,
    pub touched: u64,
}

impl<'a> Target<'a> {
    pub fn new(pixels: &'a mut [u8]) -> Self {
        Self { pixels, camera: (0, 0), clip: Area::SCREEN, swaps: NO_SWAPS, touched: 0 }
    }

    #[inline(always)]
    pub fn to_screen(&self, x: i32, y: i32) -> (i64, i64) {
        (i64::from(x) - self.camera.0, i64::from(y) - self.camera.1)
    }

    #[inline(always)]
    pub fn ink(&self, color: u8, pattern: u16) -> Ink {
        let color = self.swaps[usize::from(color)];
        let pattern = match pattern {
            _ if color == TRANSPARENT => 0,
            u16::MAX => u16::MAX,
            _ => {
                let (dx, dy) = (self.camera.0 as u32 & 3, self.camera.1 as u32 & 3);
                let rows = u32::from(pattern.reverse_bits().rotate_right(4 * dy));
                let stays = 0x1111 * (0xf >> dx);
                (rows >> dx & stays | rows << (4 - dx) & !stays) as u16
            }
        };
        Ink { color, pattern }
    }

    /// The part of `area` inside the clip, which is charged to the frame.
    #[inline(always)]
    pub fn claim(&mut self, area: Area) -> Option<Area> {
        let shown = area.within(self.clip);
        if shown.is_empty() {
            return None;
        }
        self.touched += (shown.w() as u64).max(LEAST_ROW) * shown.h() as u64;
        Some(shown)
    }

    /// Like [`claim`](Self::claim), for a line or an outline that crosses `area`.
    pub fn claim_outline(&mut self, area: Area) -> Option<Area> {
        let shown = Some(area.within(self.clip)).filter(|shown| !shown.is_empty())?;
        self.touched += 2 * shown.w() as u64 + LEAST_ROW * shown.h() as u64;
        Some(shown)
    }

    #[inline(always)]
    pub fn check_budget(&self) -> Result<(), Fault> {
        if self.touched > limits::FRAME_PIXELS {
            return Err(Fault::limit(
                "pixels drawn in a frame",
                self.touched,
                limits::FRAME_PIXELS,
            ));
        }
        Ok(())
    }

    /// Part of a row, which must be on the screen.
    #[inline(always)]
    pub fn row(&mut self, y: i64, columns: Range<i64>) -> &mut [u8] {
        &mut self.pixels[(y * WIDTH + columns.start) as usize..(y * WIDTH + columns.end) as usize]
    }

    #[inline(always)]
    pub fn dot(&mut self, x: i64, y: i64, ink: Ink) {
        if self.clip.columns().contains(&x) && self.clip.rows().contains(&y) && ink.covers(x, y) {
            self.pixels[(y * WIDTH + x) as usize] = ink.color;
        }
    }

    /// Paints the part of `area` inside the clip.
    #[inline(always)]
    pub fn fill(&mut self, area: Area, ink: Ink) {
        let shown = area.within(self.clip);
        if shown.is_empty() {
            return;
        }
        for y in shown.rows() {
            let row = self.row(y, shown.columns());
            if ink.is_solid() {
                row.fill(ink.color);
            } else {
                let covered = row.iter_mut().zip(shown.left..).filter(|(_, x)| ink.covers(*x, y));
                covered.for_each(|(pixel, _)| *pixel = ink.color);
            }
        }
    }
}
