//! The shell, driven as a plain value with no window.

mod captions;
mod captures;
mod carts;
mod folders;
mod frozen;
mod history;
mod launcher;
mod leaving;
mod menu;
mod owners;
mod pad_setup;
mod pausing;
mod records;
mod records_property;
mod reload;
mod rig;
mod screens;
mod states;
mod time_travel;
