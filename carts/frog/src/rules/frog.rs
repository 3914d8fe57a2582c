//! The frog's own movement: hops between lanes, and walks along them.

use dotori_sdk::prelude::*;

use super::lane::{PIXEL, START, WIDTH};

/// How long a hop takes.
pub const HOP_TICKS: u32 = 9;
/// Walking is faster than any river, so that a frog can always make headway.
pub const WALK_SPEED: i32 = 20;
/// How near the screen's edge a frog will walk.
const EDGE: i32 = 8 * PIXEL;

/// A hop under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    /// The lane to land in.
    pub to: usize,
    /// Ticks since take-off.
    pub ticks: u32,
}

/// The player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    /// The lane that it stands in, or has just left.
    pub lane: usize,
    /// The position of the frog's middle.
    pub x: i32,
    /// The hop that it is making.
    pub hop: Option<Hop>,
    /// The direction in which the frog last moved.
    pub facing: Direction,
    /// A hop that was pressed in the air, and will start on landing.
    pub(super) queued: Option<Direction>,
}

impl Hero {
    pub(super) const AT_START: Self =
        Self { lane: START, x: WIDTH / 2, hop: None, facing: Direction::Down, queued: None };

    /// Returns the lane whose zombies can reach the frog. It changes half-way through a hop.
    pub fn nearest_lane(&self) -> usize {
        self.hop.filter(|hop| hop.ticks > HOP_TICKS / 2).map_or(self.lane, |hop| hop.to)
    }

    pub(super) fn walk(&mut self, direction: Direction) {
        // The river may have carried the frog past the edge, and walking must not pull it back.
        let left = self.x.min(EDGE);
        let right = self.x.max(WIDTH - EDGE);
        self.x = (self.x + direction.step().x * WALK_SPEED).clamp(left, right);
        if self.hop.is_none() {
            self.facing = direction;
        }
    }

    /// Advances the hop by one tick, and returns whether the frog landed.
    pub(super) fn advance_hop(&mut self) -> bool {
        let Some(hop) = &mut self.hop else { return false };
        hop.ticks += 1;
        if hop.ticks == HOP_TICKS {
            self.lane = hop.to;
            self.hop = None;
        }
        self.hop.is_none()
    }
}
