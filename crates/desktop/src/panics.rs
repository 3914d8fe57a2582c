//! Turns the panics of code that has no other way to fail into errors.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Result, anyhow};

use crate::display;

// The panic hook is the whole process's, and these carry what it needs and what it finds.
static DISPLAY_IS_BROKEN: AtomicBool = AtomicBool::new(false);
thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
}

/// Runs `call`. A panic in it is not printed, and the last line of its message is the error.
pub fn catch_quietly<T>(call: impl FnOnce() -> T) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                outer(info);
            }
        }));
    });

    let was_quiet = IS_QUIET.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_QUIET.set(was_quiet);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        // wgpu lists causes from the outermost in.
        let cause = text.and_then(|text| text.trim().lines().last());
        anyhow!("{}", cause.unwrap_or("no reason was given").trim())
    })
}

/// Runs `call`. A panic in it is a bug and is printed as usual, unless a broken display explains it.
pub fn catch_bug<T>(call: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(|_| {
        if DISPLAY_IS_BROKEN.load(Ordering::Relaxed) {
            anyhow!(display::BROKEN)
        } else {
            anyhow!("the console cannot go on after the panic above, and has closed")
        }
    })
}

/// From now on, a panic while `is_broken` holds is put down to the display, and is not printed.
#[cfg(target_os = "linux")]
pub fn blame_display_when(is_broken: impl Fn() -> bool + Send + Sync + 'static) {
    let outer = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if is_broken() {
            DISPLAY_IS_BROKEN.store(true, Ordering::Relaxed);
        } else {
            outer(info);
        }
    }));
}
