//! Cartridges, from `dotori new` to a file that plays.
//!
//! The ignored tests compile carts, and fail without Rust's `wasm32-unknown-unknown` target. Run
//! them with `cargo test -p dotori --test wasm -- --ignored --test-threads=1`. They all build in
//! `target/wasm`, so side by side they only wait for each other. `DOTORI_WASM_RUSTC` names another
//! `rustc` for the carts alone.

mod author;
mod commands;
mod crashes;
mod parity;
mod reload;
mod support;
mod tutorial;
