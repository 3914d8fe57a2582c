//! Connects to the desktop, or says why it cannot.

use anyhow::{Result, anyhow};
use winit::event_loop::EventLoop;

use crate::shell::Event;

pub fn connect() -> Result<EventLoop<Event>> {
    #[cfg(target_os = "linux")]
    check_linux()?;
    EventLoop::with_user_event().build().map_err(|error| {
        // winit starts with the file and line of its own source.
        let text = error.to_string();
        no_display(text.split_once(": ").map_or(&text, |(_, cause)| cause))
    })
}

fn no_display(cause: &str) -> anyhow::Error {
    anyhow!(
        "there is no display to open a window on ({cause}). Start the console from a desktop, or \
         use `dotori render`, which needs none"
    )
}

/// winit panics if it cannot load the keyboard's libraries.
#[cfg(target_os = "linux")]
fn check_linux() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        return Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"));
    }
    let missing = if xkbcommon_dl::xkbcommon_option().is_none() {
        ("libxkbcommon", "libxkbcommon0")
    } else if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        ("libxkbcommon-x11", "libxkbcommon-x11-0")
    } else {
        return Ok(());
    };
    let (library, package) = missing;
    Err(anyhow!(
        "the keyboard needs the library {library}, which cannot be loaded. Install it: on Debian \
         or Ubuntu, `sudo apt install {package}`"
    ))
}
