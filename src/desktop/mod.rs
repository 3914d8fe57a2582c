//! The devices: a window, its keyboard and pointer, gamepads and the sound card.

mod app;
mod attributes;
mod audio;
mod display;
mod events;
mod gamepad;
mod gpu;
mod pacer;
mod panics;
mod platform;
mod presenter;
mod shutdown;
mod viewport;
mod window;

use std::{cell::RefCell, rc::Rc};

use anyhow::{Result, anyhow};
use winit::event_loop::{DeviceEvents, EventLoop};

use self::{app::App, audio::Speaker, panics::catch_bug};
use crate::shell::{Event, Shell};

/// A connection to the display.
pub struct Desktop(EventLoop<Event>);

impl Desktop {
    pub fn connect() -> Result<Self> {
        display::connect().map(Self)
    }

    /// A function with which any thread can wake the shell with an event.
    fn sender(&self) -> impl Fn(Event) -> bool + Send + use<> {
        let proxy = self.0.create_proxy();
        move |event| proxy.send_event(event).is_ok()
    }

    /// Shows the shell in a window until it is done, and closes it however the window ends.
    pub fn run(self, shell: Shell, mute: bool) -> Result<()> {
        let shell = Rc::new(RefCell::new(shell));
        shutdown::install(&shell, self.0.create_proxy());
        platform::hook_shutdown(&self.0);
        let send = self.sender();
        gamepad::listen(move |event| send(Event::Pad(event)));
        // Raw motion would wake a paused console for every move of the mouse.
        self.0.listen_device_events(DeviceEvents::Never);
        let mut app = App::new(&shell, if mute { Speaker::muted() } else { Speaker::open() });
        let ran = catch_bug(|| self.0.run_app(&mut app).map_err(|_| anyhow!(display::BROKEN)));
        let shown = app.finish().and(ran.flatten());
        let shell = Rc::into_inner(shell).expect("nothing else owns the shell").into_inner();
        shown.and(shell.finish())
    }
}
