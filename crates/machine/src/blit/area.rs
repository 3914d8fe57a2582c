//! Boxes with 64-bit edges, so that subtracting the camera from a position cannot overflow.

use std::ops::Range;

use crate::Frame;

/// A row takes about this many pixels' time however short it is, so it is charged no less.
pub(super) const MIN_ROW_COST: i64 = 16;

/// A position in screen pixels, which may be far off the screen.
pub(super) type Position = (i64, i64);

/// A box in screen pixels, which may be far off the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub const SCREEN: Self = Self::new(0, 0, Frame::WIDTH as i64, Frame::HEIGHT as i64);

    #[inline(always)]
    pub const fn new(x: i64, y: i64, w: i64, h: i64) -> Self {
        Self { left: x, top: y, right: x + w, bottom: y + h }
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        let margins = (other.left - self.left)
            | (other.top - self.top)
            | (self.right - other.right)
            | (self.bottom - other.bottom);
        margins >= 0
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

    /// Returns the charge for filling it, in pixels.
    #[inline(always)]
    pub fn cost(self) -> u64 {
        (self.w().max(MIN_ROW_COST) * self.h()) as u64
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
