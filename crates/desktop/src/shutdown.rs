//! Gets the save and the recording written when the end comes from outside.

use std::{
    cell::RefCell,
    process,
    rc::{Rc, Weak},
    sync::OnceLock,
    time::Instant,
};

use winit::event_loop::EventLoopProxy;

use crate::{Host, display::UserEvent, terminal};

// The system's callbacks take no argument of ours, so they find the console through these.
static EVENT_LOOP: OnceLock<EventLoopProxy<UserEvent>> = OnceLock::new();
thread_local! {
    static HOST: RefCell<Weak<RefCell<Host>>> = const { RefCell::new(Weak::new()) };
}

/// Makes Ctrl-C, `kill` and a closed terminal quit in good order. A second Ctrl-C does not wait.
pub fn install(host: &Rc<RefCell<Host>>, event_loop: EventLoopProxy<UserEvent>) {
    HOST.set(Rc::downgrade(host));
    EVENT_LOOP.get_or_init(|| event_loop);
    let mut first = None;
    let handled = ctrlc::set_handler(move || {
        request();
        // Some programs send their signal twice in a row.
        if first.get_or_insert_with(Instant::now).elapsed().as_secs() >= 1 {
            process::exit(terminal::Interrupted::CODE.into());
        }
    });
    if let Err(error) = handled {
        terminal::warn(format_args!("Ctrl-C will not wait for saves: {error}"));
    }
}

/// Asks the event loop to end, from any thread.
pub fn request() {
    if let Some(event_loop) = EVENT_LOOP.get() {
        // It fails only if the loop has ended already.
        let _ = event_loop.send_event(UserEvent::Terminate);
    }
}

/// Writes everything, for a callback of the system after which the process ends. Any thread but
/// the event loop's can only ask for that, and gives it a few seconds.
#[cfg(any(target_os = "linux", windows))]
pub fn close_now() {
    const MAX_WAIT: std::time::Duration = std::time::Duration::from_secs(5);

    let Some(host) = HOST.with_borrow(Weak::upgrade) else {
        request();
        return std::thread::sleep(MAX_WAIT);
    };
    let _ = crate::panics::catch_bug(|| host.borrow_mut().close());
}
