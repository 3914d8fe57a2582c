//! Windows.

use std::{process, sync::Arc};

use windows_sys::{
    Win32::{
        Foundation::{FALSE, HWND, LPARAM, LRESULT, TRUE, WPARAM},
        System::{
            Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler},
            Power::{
                ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState,
            },
        },
        UI::{
            Shell::{DefSubclassProc, SetWindowSubclass},
            WindowsAndMessaging::WM_ENDSESSION,
        },
    },
    core::BOOL,
};
use winit::{
    event_loop::EventLoop,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::Window,
};

use crate::display::UserEvent;
use crate::shutdown;

/// Windows calls the newest handler first, so this must come after that of `ctrlc`.
#[allow(unsafe_code, reason = "a function of the system")]
pub fn hook_shutdown(_: &EventLoop<UserEvent>) {
    // SAFETY: The handler has the right signature, and may be called on any thread at any time.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
}

/// When the terminal is closed, the process ends as this returns. `ctrlc` would return at once.
extern "system" fn on_console_event(event: u32) -> BOOL {
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return FALSE;
    }
    shutdown::close_now();
    TRUE
}

/// A program with a window hears of a log-off or a shutdown only here, and winit ignores it.
#[allow(unsafe_code, reason = "a function of the system")]
unsafe extern "system" fn on_window_message(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    // With zero, the log-off was cancelled.
    if message == WM_ENDSESSION && wparam != 0 {
        shutdown::close_now();
        process::exit(0);
    }
    // SAFETY: These are the arguments that Windows gave this subclass procedure.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}

pub struct Services {
    is_awake: bool,
}

impl Services {
    #[allow(unsafe_code, reason = "a function of the system")]
    pub fn new(window: &Arc<Window>) -> Self {
        if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw()) {
            // SAFETY: The window is alive and this thread's, and the procedure keeps no data.
            unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(on_window_message), 0, 0) };
        }
        Self { is_awake: false }
    }

    #[allow(unsafe_code, reason = "a function of the system")]
    pub fn keep_awake(&mut self, awake: bool) {
        if std::mem::replace(&mut self.is_awake, awake) != awake {
            let needs = if awake { ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED } else { 0 };
            // SAFETY: It takes only flags.
            unsafe { SetThreadExecutionState(ES_CONTINUOUS | needs) };
        }
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        self.keep_awake(false);
    }
}
