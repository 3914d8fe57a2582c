//! The five homes, and the fly that visits the empty ones.

use dotori_sdk::prelude::*;

use super::lane::PIXEL;

/// The middle of each door.
pub const DOORS: [i32; 5] = [40 * PIXEL, 100 * PIXEL, 160 * PIXEL, 220 * PIXEL, 280 * PIXEL];
/// A hop from anywhere in front of the pumpkin finds its door.
const DOOR_REACH: i32 = 16 * PIXEL;
/// How long a fly stays.
const FLY_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// The time between one fly and the next.
const NO_FLY_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// The row of homes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Homes {
    /// Whether each home has a frog in it.
    pub filled: [bool; DOORS.len()],
    /// The home that the fly is in.
    pub fly: Option<usize>,
    /// Ticks until the fly comes or goes.
    pub fly_ticks: u32,
}

impl Homes {
    pub(super) const EMPTY: Self =
        Self { filled: [false; DOORS.len()], fly: None, fly_ticks: NO_FLY_TICKS };

    /// Returns the homes that have room.
    pub fn vacant(&self) -> impl Iterator<Item = usize> {
        (0..DOORS.len()).filter(|&home| !self.filled[home])
    }

    /// Returns the empty home that a hop from `x` would reach.
    pub fn open_at(&self, x: i32) -> Option<usize> {
        self.vacant().find(|&home| (DOORS[home] - x).abs() <= DOOR_REACH)
    }

    /// Moves a frog into a home, and returns whether it caught the fly.
    pub(super) fn fill(&mut self, home: usize) -> bool {
        self.filled[home] = true;
        let caught = self.fly == Some(home);
        if caught {
            self.fly = None;
            self.fly_ticks = NO_FLY_TICKS;
        }
        caught
    }

    /// Advances by one tick, and returns whether a fly arrived.
    pub(super) fn update(&mut self, rng: &mut Rng) -> bool {
        self.fly_ticks = self.fly_ticks.saturating_sub(1);
        if self.fly_ticks > 0 {
            return false;
        }
        (self.fly, self.fly_ticks) = match self.fly {
            Some(_) => (None, NO_FLY_TICKS),
            None => (rng.pick(&self.vacant().collect::<Vec<_>>()).copied(), FLY_TICKS),
        };
        self.fly.is_some()
    }
}
