//! Connects to the desktop, or says why it cannot.

use anyhow::{Result, anyhow};
use dotori_shell::input::PadEvent;
use winit::{
    event_loop::{ActiveEventLoop, EventLoop},
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
};

/// The error for a display that goes away while the console is open.
pub const BROKEN: &str = "the connection to the display broke";

/// What another thread can wake the event loop with.
#[derive(Debug)]
pub enum UserEvent {
    Pad(PadEvent),
    /// A worker has a reply for the shell.
    Replied,
    Terminate,
}

pub fn connect() -> Result<EventLoop<UserEvent>> {
    let mut builder = EventLoop::with_user_event();
    #[cfg(target_os = "linux")]
    let setting = linux::choose_display(&mut builder)?;
    builder.build().map_err(|error| {
        // winit starts with the file and line of its own source.
        let text = error.to_string();
        let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
        #[cfg(target_os = "linux")]
        let cause = &format!("{setting}: {cause}");
        no_display(cause)
    })
}

pub fn is_x11(desktop: &ActiveEventLoop) -> bool {
    desktop.display_handle().is_ok_and(|it| matches!(it.as_raw(), RawDisplayHandle::Xlib(_)))
}

pub fn is_wayland(desktop: &ActiveEventLoop) -> bool {
    desktop.display_handle().is_ok_and(|it| matches!(it.as_raw(), RawDisplayHandle::Wayland(_)))
}

fn no_display(cause: &str) -> anyhow::Error {
    anyhow!(
        "there is no display to open a window on ({cause}). Start the console from a desktop, or \
         use `dotori render`, which needs none"
    )
}

#[cfg(target_os = "linux")]
mod linux {
    use std::env;

    use anyhow::{Result, bail};
    use winit::{event_loop::EventLoopBuilder, platform::x11::EventLoopBuilderExtX11};

    use super::UserEvent;
    use crate::terminal;

    /// Chooses between Wayland and X11, and describes the variable that names the display.
    pub fn choose_display(builder: &mut EventLoopBuilder<UserEvent>) -> Result<String> {
        let x11 = setting("DISPLAY");
        let inherited = setting("WAYLAND_SOCKET");
        let is_inherited = inherited.is_some();
        let (setting, is_x11) = match (inherited.or_else(|| setting("WAYLAND_DISPLAY")), x11) {
            // The variable outlives its desktop in tmux, and winit has only one try. An inherited
            // socket cannot be tried without using it up.
            (Some(wayland), Some(x11))
                if !is_inherited && wayland_client::Connection::connect_to_env().is_err() =>
            {
                terminal::warn(format_args!("{wayland}, which cannot be reached. Trying X11"));
                builder.with_x11();
                (x11, true)
            }
            (Some(wayland), _) => (wayland, false),
            (None, Some(x11)) => (x11, true),
            (None, None) => {
                return Err(super::no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"));
            }
        };
        check_keyboard_libraries(is_x11)?;
        Ok(setting)
    }

    /// Words such as `DISPLAY is ":0"`, unless the variable is unset or empty.
    fn setting(name: &str) -> Option<String> {
        let value = env::var_os(name).filter(|value| !value.is_empty())?;
        Some(format!("{name} is {value:?}"))
    }

    /// winit panics if it cannot load them.
    fn check_keyboard_libraries(is_x11: bool) -> Result<()> {
        let (library, package) = if xkbcommon_dl::xkbcommon_option().is_none() {
            ("libxkbcommon", "libxkbcommon0")
        } else if is_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            ("libxkbcommon-x11", "libxkbcommon-x11-0")
        } else {
            return Ok(());
        };
        bail!(
            "the keyboard needs the library {library}, which cannot be loaded. Install it: on \
             Debian or Ubuntu, `sudo apt install {package}`"
        )
    }
}
