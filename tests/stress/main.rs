//! The console at each of its limits, under `kill -9`, and on disks that fail.
//!
//! Run them with `cargo test --workspace --test stress -- --ignored --test-threads 2`, and add
//! `--nocapture` for the figures. They need what the `e2e` and `wasm` tests need, Debian's `time`,
//! and leave to make a user namespace, and fail without.

#![cfg(target_os = "linux")]

mod ambush;
mod capped;
mod disks;
mod kills;
mod limits;
mod menus;
mod modules;
mod rivals;
mod small_disk;

// Other suites use the rest of these.
#[path = "../console/exit.rs"]
mod exit;
#[path = "../console/files.rs"]
mod files;
#[allow(dead_code, unused_imports)]
#[path = "../e2e/harness/mod.rs"]
mod harness;
#[allow(dead_code)]
#[path = "../wasm/support.rs"]
mod support;
