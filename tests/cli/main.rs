//! The command line, with no display.

mod errors;
mod list;
#[path = "../console/locate.rs"]
mod locate;
mod render;
mod sandbox;
mod verify;
