//! From what the devices did to what the players mean.

mod action;
mod bindings;
mod control;
mod controls;
mod gamepads;

pub use action::{Action, Hotkey};
pub use bindings::{Bindings, Group, Slot};
pub use control::{Control, Device, PadControl};
pub use controls::{Controls, Reading};
pub use gamepads::{PadAxis, PadEvent, Plugged};
pub use winit::keyboard::KeyCode;
