//! How Chromium's figures, for a field 600 wide and 150 tall, become our pixels.
//!
//! The rules keep its speeds and its gravity as they are, in *field* units, so every time in ticks
//! is the same. Only the last step, to pixels, is ours.

use dotori_sdk::prelude::*;

/// Where the dinosaur's feet are on the screen when it is on the ground.
pub const FEET: Point = Point::new(32, 152);

/// Pixels to field units along the trail: 320 to 600. Chromium shows 506 units ahead of the nose,
/// which makes 270 pixels here, so an obstacle is in view for as long as it is there: 84 ticks at
/// the start and 39 at top speed.
const ACROSS: (u64, u64) = (8, 15);
/// Pixels to field units upwards. Height has no part in the time to react, so it shrinks less,
/// which leaves room for a face: a dinosaur 47 units tall is 35 pixels.
const UPWARDS: (i32, i32) = (3, 4);

/// The whole pixels in a distance, which is in thousandths of a unit.
pub const fn pixels_across(distance: u64) -> u64 {
    distance * ACROSS.0 / (ACROSS.1 * 1000)
}

/// The whole pixels in a height, which is in tenths of a unit.
pub const fn pixels_up(height: i32) -> i32 {
    height * UPWARDS.0 / (UPWARDS.1 * 10)
}
