//! Linux, under X11 or Wayland.

mod wayland;
mod x11;
mod x11_errors;

use std::sync::Arc;

use winit::{
    event_loop::EventLoop,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::Window,
};

use self::{wayland::Wayland, x11::X11};
use crate::display::UserEvent;

/// When a Wayland compositor dies, winit ends its loop in good order, so only X11 needs a hook.
pub fn hook_shutdown(event_loop: &EventLoop<UserEvent>) {
    let _ = x11_errors::hook(event_loop.owned_display_handle());
}

pub enum Services {
    X11(Box<X11>),
    Wayland(Box<Wayland>),
    Unavailable,
}

impl Services {
    pub fn new(window: &Arc<Window>) -> Self {
        let services = match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => {
                X11::connect(handle.window as u32).ok().map(|x11| Self::X11(Box::new(x11)))
            }
            Ok(RawWindowHandle::Wayland(_)) => {
                Some(Self::Wayland(Box::new(Wayland::new(window.clone()))))
            }
            _ => None,
        };
        services.unwrap_or(Self::Unavailable)
    }

    pub fn keep_awake(&mut self, awake: bool) {
        match self {
            Self::X11(x11) if awake => x11.reset_idle_time(),
            Self::Wayland(wayland) => wayland.keep_awake(awake),
            Self::X11(_) | Self::Unavailable => {}
        }
    }
}
