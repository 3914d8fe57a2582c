//! The console program.
//!
//! It is a library only so that the tests can run it with carts of their own. Its one promised
//! interface is the command line.

#![doc(hidden)]

mod bundled;
mod cli;
mod storage;
mod terminal;

pub use bundled::{BUNDLED, Bundled};
pub use cli::main;
