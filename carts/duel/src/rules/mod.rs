//! The fight itself, with no pictures or sounds.
//!
//! Everything is in whole numbers about the arena's centre, so that left and right are exact
//! mirrors. `y` is 0 on the floor and negative above it. A side is 0 or 1.

mod bout;
mod computer;
mod contact;
mod event;
mod fighter;
mod moves;
mod round;

pub use bout::{Bout, Finish, Phase, ROUND_TICKS};
pub use computer::{Computer, Strength};
pub use event::Event;
pub use fighter::{BODY, Fighter, HEALTH, State};
pub use moves::{Character, FrameData, Guard, Move, Stage};
pub use round::{CLOSEST, FARTHEST, Gale, Round, WALL};

/// Positions and speeds count in this fraction of a pixel.
pub const PIXEL: i32 = 100;
