//! The shell, driven as a plain value with no window.

mod captions;
mod captures;
mod carts;
mod frozen;
mod history;
mod launcher;
mod menu;
mod pad_setup;
mod pausing;
mod reload;
mod rig;
mod screens;
mod states;
mod time_travel;
