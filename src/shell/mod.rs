//! The console around the games, as a value that takes events and ticks and gives pictures and
//! sound. It knows no window or device.

mod chimes;
mod console;
pub mod gif;
pub mod input;
mod notices;
mod play;
mod settings;
mod ui;
mod worker;

use std::path::PathBuf;

use anyhow::Result;
use dotori_machine::Image;
use dotori_sdk::{Point, PointerButton};

pub use self::{console::Console, play::Options, ui::icon};
use self::{
    input::{Controls, KeyCode, PadEvent},
    play::{Samples, Session, Tape},
    ui::Painter,
};
use crate::storage::Loaded;

/// Something that happened outside.
#[derive(Debug, PartialEq)]
pub enum Event {
    Key(KeyCode, bool),
    Pad(PadEvent),
    Pointer(Point),
    Click(PointerButton, bool),
    /// Whether the window has the player's attention.
    Focus(bool),
    Dropped(PathBuf),
    Quit,
}

/// How the window should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// 0 to suit the monitor.
    pub scale: u32,
    pub fullscreen: bool,
    pub scanlines: bool,
    pub cursor: bool,
}

pub struct Shell {
    console: Console,
    controls: Controls,
    session: Session,
    tape: Tape,
    painter: Painter,
    title: String,
    focused: bool,
    changed: bool,
    done: bool,
    outcome: Option<Result<()>>,
}

impl Shell {
    pub fn playing(mut console: Console, cart: Loaded, options: Options) -> Self {
        Self {
            title: format!("{} - Dotori", cart.game.info().title),
            session: Session::new(cart, options, &mut console),
            painter: Painter::new(console.chimes.firmware()),
            console,
            controls: Controls::default(),
            tape: Tape::default(),
            focused: true,
            changed: true,
            done: false,
            outcome: None,
        }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key, down) => self.controls.key(key, down),
            Event::Pad(event) => {
                let dead_zone = self.console.settings().dead_zone as f32 / 100.0;
                self.controls.pad(event, dead_zone, self.focused);
            }
            Event::Pointer(pixel) => self.controls.point_at(pixel),
            Event::Click(button, down) => self.controls.click(button, down),
            Event::Focus(focused) => {
                self.focused = focused;
                self.controls.release_all();
            }
            Event::Dropped(_) => {}
            Event::Quit => self.done = true,
        }
    }

    /// Runs a sixtieth of a second, and gives its sound.
    pub fn tick(&mut self) -> Samples {
        let speed = self.console.settings().speed;
        let ticks = if self.session.is_running() { self.tape.ticks_due(speed) } else { 1 };
        if ticks > 0 {
            let players = self.session.cart().game.info().players;
            let reading = self.controls.read(&self.console.settings().bindings, players);
            self.session.steer(&reading, ticks, &mut self.tape, &mut self.console);
        }
        self.session.work(&mut self.console);
        self.console.poll();
        self.console.notices.tick();
        self.changed = true;
        self.tape.pull(speed)
    }

    pub fn picture(&mut self) -> &Image {
        self.painter.paint(&self.session, &self.console)
    }

    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn is_idle(&self) -> bool {
        !self.focused && !self.session.is_unattended() && self.session.is_saved()
    }

    pub fn is_done(&self) -> bool {
        self.done || self.session.is_over()
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn volume(&self) -> u8 {
        self.console.settings().volume as u8
    }

    pub fn look(&self) -> Look {
        let settings = self.console.settings();
        let cursor = !settings.fullscreen || self.session.cart().game.info().pointer;
        Look {
            scale: settings.scale,
            fullscreen: settings.fullscreen,
            scanlines: settings.scanlines,
            cursor,
        }
    }

    /// Writes everything that is not on disk yet.
    pub fn close(&mut self) {
        if self.outcome.is_none() {
            self.outcome = Some(self.session.finish(&mut self.console));
            self.console.wait();
        }
    }

    /// Closes, and says whether all went well.
    pub fn finish(mut self) -> Result<()> {
        self.close();
        self.outcome.unwrap_or(Ok(()))?;
        anyhow::ensure!(self.session.timeline().crash().is_none(), crate::terminal::Reported);
        Ok(())
    }
}
