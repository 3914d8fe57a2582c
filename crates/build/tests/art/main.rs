//! Pictures, palettes, fonts and whole carts, through the public interface.

mod aseprite;
mod aseprite_file;
// Only Unix always has the links that watch for a file that is not there yet.
#[cfg(unix)]
mod cargo;
mod cart;
mod folder;
mod font;
mod manifest;
mod palette;
mod png;
mod sidecar;
