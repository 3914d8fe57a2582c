//! Small visual effects: particles, floating scores and screen shake.
//!
//! Each effect is a plain value. Keep it in the cart, call its `update` once a tick, and use it in
//! `draw`. None of them takes numbers from the game's own [`Rng`](crate::Rng), so adding an effect
//! never changes how the game plays.

mod particles;
mod popups;
mod shake;

pub use particles::{Burst, Particles};
pub use popups::Popups;
pub use shake::Shake;
