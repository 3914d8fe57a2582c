//! The paths of things that move to and fro.

use dotori_sdk::prelude::*;

/// Everything in a level goes there and back in this time, so the level repeats exactly.
pub const CYCLE_TICKS: u32 = 300;
/// How long a lift waits at each end, for the hero to walk on or off.
const DOCK_TICKS: i32 = 44;

/// The path of a lift or a beetle.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    /// Its box at the start.
    pub home: Rect,
    /// The offset from `home` to the far end, in pixels.
    pub travel: Point,
    wait: i32,
}

impl Track {
    pub(super) fn lift(home: Rect, travel: Point) -> Self {
        Self { home, travel, wait: DOCK_TICKS }
    }

    pub(super) fn patrol(home: Rect, travel: Point) -> Self {
        Self { home, travel, wait: 0 }
    }

    /// Returns the moving thing's box after `ticks`.
    #[inline]
    pub fn at(&self, ticks: u32) -> Rect {
        let half = CYCLE_TICKS as i32 / 2;
        let phase = (ticks % CYCLE_TICKS) as i32;
        let moving = half - self.wait;
        let leg = (phase % half - self.wait).max(0);
        let done = if phase < half { leg } else { moving - leg };
        self.home.offset((self.travel.x * done / moving, self.travel.y * done / moving))
    }

    /// Returns whether it is heading left after `ticks`.
    pub fn heads_left(&self, ticks: u32) -> bool {
        (ticks % CYCLE_TICKS < CYCLE_TICKS / 2) == (self.travel.x < 0)
    }
}
