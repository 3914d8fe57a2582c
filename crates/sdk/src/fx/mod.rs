//! The small effects that make an action felt: particles, floating scores and screen shake.
//!
//! Each is a plain value to keep in the cart, `update` once a tick, and `draw`. None of them takes
//! numbers from the game's own [`Rng`](crate::Rng), so adding polish never changes the game.

mod particles;
mod popups;
mod shake;

pub use particles::{Burst, Particles};
pub use popups::Popups;
pub use shake::Shake;
