//! The shell, driven as a plain value with no window.

mod captures;
mod carts;
mod folders;
mod frozen;
mod history;
mod launcher;
mod menu;
mod pausing;
mod reload;
mod rig;
mod screens;
mod states;
mod time_travel;
