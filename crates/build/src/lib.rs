//! Turns a cart's `assets` folder into a pack for the console and typed constants for its code.

mod error;
mod picture;
mod source;

pub use error::{Error, Warning};
