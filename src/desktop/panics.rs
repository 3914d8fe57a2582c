//! Turns the panics of code that has no other way to fail into errors.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use anyhow::{Result, anyhow};

// The panic hook is the whole process's, and this tells it which panics are expected.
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

/// Runs `call`. A panic in it is a bug, so it is printed as usual.
pub fn catch_bug<T>(call: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .map_err(|_| anyhow!("the console cannot go on after the panic above, and has closed"))
}
