//! The event loop: events go to the shell, ticks come from the clock, pictures go to the window.

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::WindowId,
};

use super::{audio::Speaker, events::Translator, pacer::Pacer, window::Window};
use crate::shell::{Event, Shell};

/// A cart that is too slow to keep up slows down, and leaves the window time to answer.
const LONGEST_BUSY: Duration = Duration::from_millis(50);

pub struct App<'a> {
    shell: &'a mut Shell,
    speaker: Speaker,
    window: Option<Window>,
    translator: Translator,
    /// `None` while the shell is idle.
    pacer: Option<Pacer>,
    outcome: Result<()>,
}

impl<'a> App<'a> {
    pub fn new(shell: &'a mut Shell, speaker: Speaker) -> Self {
        let translator = Translator::default();
        Self { shell, speaker, window: None, translator, pacer: None, outcome: Ok(()) }
    }

    /// Why the window closed, if the shell did not ask it to.
    pub fn finish(self) -> Result<()> {
        self.outcome
    }

    fn present(&mut self) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        self.translator.viewport = window.viewport();
        let visible = self.translator.visible();
        visible.map_or(Ok(()), |viewport| window.present(self.shell.picture(), viewport))
    }

    fn fail(&mut self, desktop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        desktop.exit();
    }
}

impl ApplicationHandler<Event> for App<'_> {
    fn resumed(&mut self, desktop: &ActiveEventLoop) {
        if self.window.is_none() {
            match Window::open(desktop, self.shell.look(), self.shell.title()) {
                Ok(window) => {
                    self.translator.viewport = window.viewport();
                    self.window = Some(window);
                }
                Err(error) => self.fail(desktop, error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: Event) {
        self.shell.handle(event);
    }

    fn window_event(&mut self, desktop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested {
            return self.present().unwrap_or_else(|error| self.fail(desktop, error));
        }
        let reshaped = matches!(event, WindowEvent::Resized(_) | WindowEvent::Occluded(false));
        self.window.iter().filter(|_| reshaped).for_each(Window::request_redraw);
        if let Some(event) = self.translator.translate(event) {
            self.shell.handle(event);
        }
    }

    fn about_to_wait(&mut self, desktop: &ActiveEventLoop) {
        let Some(window) = &mut self.window else { return };
        if !self.shell.is_idle() {
            let now = Instant::now();
            for tick in 0..self.pacer.get_or_insert(Pacer::new(now)).take_due(now) {
                if !self.shell.is_done() && (tick == 0 || now.elapsed() < LONGEST_BUSY) {
                    self.speaker.set_volume(self.shell.volume());
                    self.speaker.push(&self.shell.tick());
                }
            }
            window.follow(self.shell.look(), self.shell.title());
        }
        if self.shell.take_changed() && self.translator.visible().is_some() {
            window.request_redraw();
        }
        self.pacer.take_if(|_| self.shell.is_idle());
        let next = self.pacer.as_ref().map(Pacer::next);
        desktop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if self.shell.is_done() {
            desktop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS, Quit in the Dock ends the process as soon as this returns.
        self.shell.close();
        self.window = None;
    }
}
