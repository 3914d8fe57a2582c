//! Converts the figures of Chromium's game, whose field is 600 units wide and 150 tall, into
//! pixels.
//!
//! The rules keep its speeds and its gravity as they are, in *field* units, so every time in ticks
//! is the same. Only the last step, to pixels, is ours.

use dotori_sdk::prelude::*;

/// Where the dinosaur's feet are on the screen when it is on the ground.
pub const FEET: Point = Point::new(32, 152);

/// The ratio of pixels to field units along the trail, which is 320 to 600. Chromium shows 506
/// units ahead of the nose, which makes 270 pixels here, so an obstacle is in view for as long as
/// it is there: 84 ticks at the start and 39 at top speed.
const ACROSS: (u64, u64) = (8, 15);
/// The ratio of pixels to field units in height. Height does not affect the time to react, so it
/// shrinks less. That leaves room for a face: a dinosaur that is 47 units tall becomes 35 pixels.
const UPWARDS: (i32, i32) = (3, 4);

/// Converts a distance in thousandths of a unit to whole pixels.
pub const fn pixels_across(distance: u64) -> u64 {
    distance * ACROSS.0 / (ACROSS.1 * 1000)
}

/// Converts a height in tenths of a unit to whole pixels.
pub const fn pixels_up(height: i32) -> i32 {
    height * UPWARDS.0 / (UPWARDS.1 * 10)
}
