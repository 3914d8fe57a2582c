//! The devices: a window, its keyboard and pointer, gamepads and the sound card.

mod app;
mod audio;
mod display;
mod events;
mod gamepad;
mod gpu;
mod pacer;
mod presenter;
mod viewport;
mod window;

use std::process;

use anyhow::{Context, Result};
use winit::event_loop::{DeviceEvents, EventLoop};

use self::{app::App, audio::Speaker};
use crate::{
    shell::{Event, Shell},
    terminal,
};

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

    /// Shows the shell in a window until it is done.
    pub fn run(self, shell: &mut Shell, mute: bool) -> Result<()> {
        quit_on_signals(self.sender());
        let send = self.sender();
        gamepad::listen(move |event| send(Event::Pad(event)));
        // Raw motion would wake a paused console for every move of the mouse.
        self.0.listen_device_events(DeviceEvents::Never);
        let mut app = App::new(shell, if mute { Speaker::muted() } else { Speaker::open() });
        let ran = self.0.run_app(&mut app).context("the connection to the display broke");
        app.finish().and(ran)
    }
}

/// Makes Ctrl-C, `kill` and a closed terminal quit in good order. A second Ctrl-C does not wait.
fn quit_on_signals(send: impl Fn(Event) -> bool + Send + 'static) {
    let mut first = None;
    let handled = ctrlc::set_handler(move || {
        send(Event::Terminate);
        // Some programs send their signal twice in a row.
        if first.get_or_insert_with(std::time::Instant::now).elapsed().as_secs() >= 1 {
            process::exit(terminal::Interrupted::CODE.into());
        }
    });
    if let Err(error) = handled {
        terminal::warn(format_args!("Ctrl-C will not wait for saves: {error}"));
    }
}
