//! The console around the games, as a value that takes events and ticks and gives pictures and
//! sound. It knows no window or device.

mod alt_enter;
mod capture;
mod chimes;
mod commands;
mod console;
mod firmware;
pub mod gif;
pub mod input;
mod launcher;
mod menu;
mod notices;
mod pad_offer;
mod pictures;
mod play;
mod rebuilds;
mod save_text;
mod scene;
mod settings;
#[cfg(test)]
mod tests;
mod tick;
mod times;
mod ui;
mod worker;

use std::path::PathBuf;

use anyhow::Result;
use dotori_machine::Image;
use dotori_sdk::{Point, PointerButton, TICKS_PER_SECOND};

use self::{
    alt_enter::AltEnter,
    commands::Exit,
    input::{Controls, KeyCode, PadEvent, Plugged},
    menu::Menu,
    play::{Session, Tape},
    rebuilds::Rebuilds,
    scene::Scene,
    ui::{Painter, View},
    worker::Worker,
};
pub use self::{console::Console, play::Options, ui::icon};
use crate::{storage::Loaded, terminal::Reported, watch::Watcher};

/// Something that happened outside.
#[derive(Debug, PartialEq)]
pub enum Event {
    Key(KeyCode, bool),
    Pad(PadEvent),
    Pointer(Point),
    Click(PointerButton, bool),
    /// Whether the window has the player's attention.
    Focus(bool),
    /// The window has entered or left fullscreen, perhaps by the desktop's own means.
    Fullscreen(bool),
    Dropped(PathBuf),
    /// The player wants to leave.
    Quit,
    /// The system is ending the program, and nobody can be asked anything.
    Terminate,
}

/// How the window should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// 0 to suit the monitor.
    pub scale: u32,
    pub fullscreen: bool,
    pub scanlines: bool,
    pub cursor: bool,
    /// Whether the screen must stay on. A desktop does not count a gamepad as activity.
    pub keep_awake: bool,
}

pub struct Shell {
    console: Console,
    controls: Controls,
    alt_enter: AltEnter,
    scene: Scene,
    menu: Option<Menu>,
    /// Where the player was going when the save could not be written.
    blocked_exit: Option<Exit>,
    tape: Tape,
    painter: Painter,
    /// Opens dropped files.
    opener: Worker<Result<Loaded>>,
    watcher: Option<Watcher>,
    rebuilds: Rebuilds,
    title: String,
    /// Ticks for which the controls still show.
    hint_ticks: u32,
    /// Ticks since the picture was asked for.
    unseen_ticks: u32,
    shows_usage: bool,
    focused: bool,
    changed: bool,
    done: bool,
    /// The first failure that the exit code must report.
    outcome: Result<()>,
}

impl Shell {
    /// Starts with the boot chime, and then the launcher.
    pub fn launching(console: Console) -> Self {
        Self {
            painter: Painter::new(console.chimes.firmware()),
            console,
            controls: Controls::default(),
            alt_enter: AltEnter::default(),
            scene: Scene::Boot(0),
            menu: None,
            blocked_exit: None,
            tape: Tape::default(),
            opener: Worker::default(),
            watcher: None,
            rebuilds: Rebuilds::default(),
            title: "Dotori".into(),
            hint_ticks: 0,
            unseen_ticks: 0,
            shows_usage: false,
            focused: true,
            changed: true,
            done: false,
            outcome: Ok(()),
        }
    }

    pub fn playing(console: Console, cart: Loaded, options: Options) -> Self {
        let mut shell = Self::launching(console);
        shell.play(cart, options);
        shell
    }

    /// Plays each build that `watcher` makes.
    pub fn watching(console: Console, watcher: Watcher, options: Options) -> Self {
        let scene = Scene::Building(Box::new(options));
        Self { scene, watcher: Some(watcher), ..Self::launching(console) }
    }

    pub fn handle(&mut self, event: Event) {
        if self.alt_enter.is_pressed(&event, &self.console.settings().bindings) {
            self.console.change_settings().fullscreen ^= true;
            return;
        }
        match event {
            Event::Key(key, down) => self.controls.key(key, down),
            Event::Pad(event) => {
                let settings = self.console.settings();
                let dead_zone = settings.dead_zone as f32 / 100.0;
                match self.controls.pad(event, &settings.bindings, dead_zone, self.focused) {
                    Some(Plugged::In(player)) => self.announce_pad(player, "connected"),
                    Some(Plugged::Out(player)) => {
                        self.announce_pad(player, "disconnected");
                        self.interrupt();
                    }
                    None => {}
                }
            }
            Event::Pointer(pixel) => self.controls.point_at(pixel),
            Event::Click(button, down) => self.controls.click(button, down),
            Event::Focus(focused) => {
                (self.focused, self.changed) = (focused, true);
                if !focused {
                    self.controls.release_all();
                    self.interrupt();
                }
            }
            Event::Fullscreen(on) => self.console.override_settings().fullscreen = on,
            Event::Dropped(path) => self.open(path),
            Event::Quit => self.leave(Exit::Quit),
            Event::Terminate => self.done = true,
        }
    }

    pub fn picture(&mut self) -> &Image {
        self.unseen_ticks = 0;
        let view = View {
            console: &self.console,
            controls: &self.controls,
            scene: &self.scene,
            menu: self.menu.as_ref(),
            rebuilds: &self.rebuilds,
            hint_ticks: self.hint_ticks,
            shows_usage: self.shows_usage,
            is_away: self.is_away(),
        };
        self.painter.paint(&view)
    }

    /// Whether the picture may differ from when this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// Whether ticks would change nothing until the next event.
    pub fn is_idle(&self) -> bool {
        let waiting = self.opener.is_busy() || self.watcher.is_some();
        let saved = self.scene.session().is_none_or(Session::is_saved);
        !self.is_moving()
            && !waiting
            && saved
            && self.controls.is_at_rest()
            && self.console.is_idle()
    }

    pub fn is_done(&self) -> bool {
        self.done || self.scene.session().is_some_and(Session::is_over)
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn volume(&self) -> u8 {
        self.console.settings().volume as u8
    }

    pub fn look(&self) -> Look {
        let settings::Settings { scale, fullscreen, scanlines, .. } = *self.console.settings();
        let points = self.scene.session().is_some_and(|session| session.cart().game.info().pointer);
        let playing = self.scene.session().is_some_and(|session| !session.is_stopped());
        let keep_awake = playing && self.focused && self.menu.is_none();
        Look { scale, fullscreen, scanlines, cursor: points || !fullscreen, keep_awake }
    }

    /// Writes everything that is not on disk yet.
    pub fn close(&mut self) {
        let crashed = self.scene.session().is_some_and(|it| it.timeline().crash().is_some());
        self.enter(Scene::Boot(0));
        self.console.wait();
        if crashed && self.outcome.is_ok() {
            self.outcome = Err(Reported.into());
        }
    }

    /// Closes, and fails if a save or a recording was lost, or the cart lies crashed.
    pub fn finish(mut self) -> Result<()> {
        self.close();
        self.outcome
    }

    /// Whether the scene stands still because nobody is looking.
    fn is_away(&self) -> bool {
        !self.focused && !self.scene.session().is_some_and(Session::is_unattended)
    }

    /// Whether the picture changes with no press.
    fn is_moving(&self) -> bool {
        let watched = self.menu.is_none() && !self.is_away();
        let scene = match &self.scene {
            Scene::Boot(_) => true,
            Scene::Launcher(_) => watched,
            Scene::Building(_) | Scene::Asking(_) => false,
            Scene::Playing(session) => {
                session.is_catching_up() || watched && (session.is_running() || self.hint_ticks > 0)
            }
        };
        // A fade moves on only as it is painted, which a hidden window never is.
        let fades = self.painter.is_fading() && self.unseen_ticks < TICKS_PER_SECOND;
        scene || fades || self.menu.as_ref().is_some_and(Menu::is_listening)
    }

    /// A replay shows the game alone.
    fn announce_pad(&mut self, player: usize, news: &str) {
        if self.scene.session().is_none_or(|session| session.options().replay.is_none()) {
            self.console.notices.say(format_args!("Gamepad {} {news}", player + 1));
        }
    }
}
