//! The console in a real window, on an X server of each test's own.
//!
//! Run them with `cargo test -p dotori --test e2e -- --ignored`. They need Debian's `xvfb`,
//! `xdotool`, `openbox`, `imagemagick`, `mesa-vulkan-drivers` and `umockdev`, and fail without.

#![cfg(target_os = "linux")]

mod gamepad;
mod harness;
mod keyboard;
mod runs;
mod saves;
mod sound;
mod window;
