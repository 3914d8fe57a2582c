//! A connection to the X server that breaks. Xlib then calls `exit`, or winit panics, depending on
//! which of them finds out first.

use std::{ffi::c_int, mem, process};

use anyhow::{Result, bail};
use winit::{
    event_loop::OwnedDisplayHandle,
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle, XlibDisplayHandle},
};
use x11_dl::{
    xlib::{Display, Xlib},
    xlib_xcb::Xlib_xcb,
};
use x11rb::xcb_ffi::XCBConnection;

use crate::{display, panics, shutdown, terminal};

/// Makes either end in a closed shell and a plain error. It fails on a display that is not X11's.
#[allow(unsafe_code, reason = "winit shares its connection only as a pointer")]
pub fn hook(owner: OwnedDisplayHandle) -> Result<()> {
    let RawDisplayHandle::Xlib(XlibDisplayHandle { display: Some(display), .. }) =
        owner.display_handle()?.as_raw()
    else {
        bail!("the display is not Xlib's");
    };
    // The panic hook uses the connection until the process ends.
    mem::forget(owner);

    let xlib = Xlib::open()?;
    // SAFETY: The handler makes no call to Xlib, and does not return. winit keeps Xlib loaded.
    unsafe { (xlib.XSetIOErrorHandler)(Some(on_io_error)) };

    let bridge = Xlib_xcb::open()?;
    // SAFETY: The display is open for good, and this does not take ownership of its connection.
    let connection = unsafe {
        let raw = (bridge.XGetXCBConnection)(display.as_ptr().cast());
        XCBConnection::from_raw_xcb_connection(raw.cast(), false)?
    };
    panics::blame_display_when(move || connection.has_error().is_some());
    Ok(())
}

extern "C" fn on_io_error(_: *mut Display) -> c_int {
    shutdown::close_now();
    terminal::note(format_args!("error: {}", display::BROKEN));
    process::exit(1)
}
