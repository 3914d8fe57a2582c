//! How the shell goes from one scene to another, and carries out what its menu asks.

use std::path::PathBuf;

use anyhow::Result;
use dotori_sdk::{Button, Buttons};

use super::{
    Shell,
    launcher::Launcher,
    menu::{Command, Menu},
    play::{Options, Session},
    rebuilds::Rebuilds,
    scene::Scene,
    ui::{HINT_TICKS, state_picture},
};
use crate::{storage::Loaded, terminal::Reported};

impl Shell {
    pub(super) fn play(&mut self, cart: Loaded, options: Options) {
        // The last session must have written its save before this one reads it.
        self.enter(Scene::Boot(0));
        if !options.watch {
            self.stop_watching();
        }
        self.title = format!("{} - Dotori", cart.game.info().title);
        self.hint_ticks = if options.replay.is_some() || options.watch { 0 } else { HINT_TICKS };
        self.scene = Scene::Playing(Box::new(Session::new(cart, options, &mut self.console)));
    }

    pub(super) fn show_launcher(&mut self) {
        let last = self.scene.session().map(|session| session.cart().game.info());
        self.enter(Scene::Launcher(Box::new(Launcher::new(&self.console, last))));
        self.stop_watching();
        self.title = "Dotori".into();
    }

    /// Leaves the present scene in good order.
    pub(super) fn enter(&mut self, scene: Scene) {
        if let Scene::Playing(mut session) = std::mem::replace(&mut self.scene, scene)
            && let Err(error) = session.finish(&mut self.console)
        {
            self.console.notices.problem(error.context("the recording is lost"));
            self.outcome = Err(Reported.into());
        }
        (self.menu, self.hint_ticks, self.changed) = (None, 0, true);
        self.forget_held(Buttons::NONE);
    }

    fn stop_watching(&mut self) {
        (self.watcher, self.rebuilds) = (None, Rebuilds::default());
    }

    /// Starts loading a cartridge or a cart's folder. The present scene carries on meanwhile.
    pub(super) fn open(&mut self, path: PathBuf) {
        if path.is_dir() {
            let name = path.file_name().unwrap_or_default().display();
            self.console.notices.say(format_args!("Building {name}"));
        }
        let library = self.console.library.clone();
        self.opener.submit(move || library.load(&path));
    }

    pub(super) fn open_menu(&mut self) {
        if let Scene::Playing(session) = &mut self.scene {
            session.let_go();
        }
        (self.menu, self.changed) = (Some(Menu::new(self.scene.session())), true);
        self.forget_held(Buttons::NONE);
    }

    /// Opens the menu over a game that would otherwise run on without its player. An author who
    /// turns to the editor wants to see the game, which just waits.
    pub(super) fn interrupt(&mut self) {
        let (Scene::Playing(session), None) = (&mut self.scene, &self.menu) else { return };
        session.let_go();
        if !session.is_unattended() && !session.options().watch && !session.is_stopped() {
            self.open_menu();
        }
    }

    pub(super) fn forget_held(&mut self, except: Buttons) {
        self.controls.forget(&self.console.settings().bindings, self.scene.players(), except);
    }

    pub(super) fn obey(&mut self, command: Command) {
        let resumes =
            matches!(command, Command::Resume | Command::SaveState(_) | Command::LoadState(_));
        let done: Result<()> = match (command, &mut self.scene) {
            (Command::Quit, _) => return self.done = true,
            (Command::Launcher, _) => return self.show_launcher(),
            (Command::Capture(capture), Scene::Playing(session)) => {
                return capture.start(session.timeline(), &mut self.console);
            }
            (Command::Restart, Scene::Playing(session)) => {
                session.restart(&mut self.console);
                Ok(())
            }
            (Command::SaveState(slot), Scene::Playing(session)) => {
                session.save_state(slot, state_picture, &mut self.console)
            }
            (Command::LoadState(slot), Scene::Playing(session)) => {
                session.load_state(slot, &mut self.console)
            }
            (Command::RestoreSave(backup), Scene::Playing(session)) => {
                session.restore_save(&backup, &mut self.console)
            }
            _ => Ok(()),
        };
        match done {
            Ok(()) => {
                self.menu = None;
                if let (true, Scene::Playing(session)) = (resumes, &mut self.scene) {
                    session.get_ready();
                }
                // A player can lean into the run before it goes on.
                self.forget_held(Button::Up | Button::Down | Button::Left | Button::Right);
            }
            Err(error) => self.console.notices.problem(error),
        }
    }
}
