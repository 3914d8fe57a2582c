//! A camera jolt that dies away.

use crate::Point;

/// Directions that swing to and fro, so that even a weak shake is seen.
const OFFSETS: [(i32, i32); 6] = [(1, 0), (-1, 1), (1, -1), (-1, 0), (0, 1), (0, -1)];

/// Screen shake. Draw inside `screen.with_camera(shake.offset(), …)`.
///
/// ```
/// # use dotori_sdk::prelude::*;
/// let mut shake = fx::Shake::default();
/// shake.start(3, 10);
/// assert_ne!(shake.offset(), Point::ZERO);
/// for _ in 0..10 {
///     shake.update();
/// }
/// assert_eq!(shake.offset(), Point::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shake {
    pixels: i32,
    ticks: u32,
    ticks_left: u32,
}

impl Shake {
    /// Shakes by up to `pixels`, dying away over `ticks`. A stronger shake under way carries on.
    pub fn start(&mut self, pixels: i32, ticks: u32) {
        if pixels >= self.strength() {
            *self = Self { pixels, ticks, ticks_left: ticks };
        }
    }

    /// Moves on one tick.
    pub fn update(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    /// Where the camera is on this tick.
    pub fn offset(&self) -> Point {
        Point::from(OFFSETS[(self.ticks_left / 2) as usize % OFFSETS.len()]) * self.strength()
    }

    fn strength(&self) -> i32 {
        (self.pixels as u64 * u64::from(self.ticks_left)).div_ceil(self.ticks.max(1).into()) as i32
    }
}
