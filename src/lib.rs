//! The console program.
//!
//! It is a library only so that the tests can run it with carts of their own. Its one promised
//! interface is the command line.

#![doc(hidden)]

mod bundled;
mod cli;
mod desktop;
mod pack;
mod scaffold;
mod shell;
mod storage;
mod terminal;
pub mod watch;

pub use bundled::{BUNDLED, Bundled};
pub use cli::main;
