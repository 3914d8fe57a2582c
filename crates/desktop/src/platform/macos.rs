//! macOS.

use std::sync::Arc;

use objc2::{
    rc::Retained,
    runtime::{NSObjectProtocol, ProtocolObject},
};
use objc2_foundation::{NSActivityOptions, NSProcessInfo, NSString};
use winit::{event_loop::EventLoop, window::Window};

use crate::display::UserEvent;

/// Logging out ends winit's loop in good order, and a closed terminal sends a signal.
pub fn hook_shutdown(_: &EventLoop<UserEvent>) {}

pub struct Services {
    /// Keeps the display on until it is ended.
    activity: Option<Retained<ProtocolObject<dyn NSObjectProtocol>>>,
}

impl Services {
    pub fn new(_: &Arc<Window>) -> Self {
        Self { activity: None }
    }

    #[allow(unsafe_code, reason = "Foundation cannot check what it is handed back")]
    pub fn keep_awake(&mut self, awake: bool) {
        if awake {
            self.activity.get_or_insert_with(|| {
                let options =
                    NSActivityOptions::UserInitiated | NSActivityOptions::IdleDisplaySleepDisabled;
                let reason = NSString::from_str("A game is being played");
                NSProcessInfo::processInfo().beginActivityWithOptions_reason(options, &reason)
            });
        } else if let Some(activity) = self.activity.take() {
            // SAFETY: It came from `beginActivityWithOptions_reason`, and is ended only once.
            unsafe { NSProcessInfo::processInfo().endActivity(&activity) };
        }
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        self.keep_awake(false);
    }
}
