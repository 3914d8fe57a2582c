//! Where the arena falls on the screen.

use dotori_sdk::prelude::*;

use crate::rules::PIXEL;

/// The row on which the fighters stand.
pub const FLOOR: i32 = 166;
/// The column in the middle of the screen.
pub const MIDDLE: i32 = SCREEN.w / 2;

/// Converts a point of the arena to pixels. The arena's centre stays at `x = 0`.
pub fn to_pixels(point: Point) -> Point {
    point / PIXEL + (0, FLOOR)
}
