//! A camera jolt that dies away.

use crate::Point;

/// The offsets alternate from side to side, so that even a weak shake is visible.
const OFFSETS: [(i32, i32); 6] = [(1, 0), (-1, 1), (1, -1), (-1, 0), (0, 1), (0, -1)];

/// A screen shake. To apply it, draw inside `screen.with_camera(shake.offset(), …)`.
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
    /// Starts a shake of up to `pixels` that dies away over `ticks`. If a stronger shake is under
    /// way, that one continues instead.
    pub fn start(&mut self, pixels: i32, ticks: u32) {
        if pixels >= self.strength() {
            *self = Self { pixels, ticks, ticks_left: ticks };
        }
    }

    /// Advances the shake by one tick.
    pub fn update(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    /// Returns the camera's offset on this tick.
    pub fn offset(&self) -> Point {
        Point::from(OFFSETS[(self.ticks_left / 2) as usize % OFFSETS.len()]) * self.strength()
    }

    fn strength(&self) -> i32 {
        (self.pixels as u64 * u64::from(self.ticks_left)).div_ceil(self.ticks.max(1).into()) as i32
    }
}
