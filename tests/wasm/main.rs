//! Cartridges, from `dotori new` to a file that plays.
//!
//! The ignored tests compile carts, and fail without Rust's `wasm32-unknown-unknown` target. Run
//! them with `cargo test -p dotori --test wasm -- --ignored`. They all build in `target/wasm`, with
//! the `rustc` that `DOTORI_WASM_RUSTC` names if it is set.

mod author;
mod commands;
mod crashes;
mod parity;
mod reload;
mod support;
mod tutorial;
