//! Everything that the console reads from disk or keeps there.

mod aside;
mod library;

pub use aside::{Aside, write_aside};
pub use library::{Library, Loaded};
