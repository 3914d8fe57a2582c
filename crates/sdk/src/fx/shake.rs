//! A camera jolt that dies away.

use crate::Point;

/// Directions that swing to and fro, so that even a weak shake is seen.
const SWINGS: [(i32, i32); 6] = [(1, 0), (-1, 1), (1, -1), (-1, 0), (0, 1), (0, -1)];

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
    left: u32,
}

impl Shake {
    /// Shakes by up to `pixels`, dying away over `ticks`. A stronger shake under way carries on.
    pub fn start(&mut self, pixels: i32, ticks: u32) {
        if pixels >= self.strength() {
            *self = Self { pixels, ticks, left: ticks };
        }
    }

    /// Moves on one tick.
    pub fn update(&mut self) {
        self.left = self.left.saturating_sub(1);
    }

    /// Where the camera is on this tick.
    pub fn offset(&self) -> Point {
        Point::from(SWINGS[(self.left / 2) as usize % SWINGS.len()]) * self.strength()
    }

    fn strength(&self) -> i32 {
        (self.pixels as u64 * u64::from(self.left)).div_ceil(self.ticks.max(1).into()) as i32
    }
}
