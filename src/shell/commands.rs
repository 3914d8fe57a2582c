//! How the shell goes from one scene to another, and carries out what its menu asks.

use std::{mem, path::PathBuf};

use anyhow::Result;
use dotori_sdk::{Button, Buttons};

use super::{
    Shell,
    chimes::Chime,
    launcher::Launcher,
    menu::{Command, List, Menu},
    play::{Answer, Options, Session, rival_of},
    rebuilds::Rebuilds,
    scene::Scene,
    ui::{HINT_TICKS, state_picture},
};
use crate::storage::Loaded;

/// Where a player goes from a game.
pub(super) enum Exit {
    Quit,
    Launcher,
    Play(Loaded),
}

impl Shell {
    /// Starts a cart, or first asks whose save it should have.
    pub(super) fn play(&mut self, cart: Loaded, options: Options) {
        // The last session must have written its save before this one reads it.
        self.enter(Scene::Boot(0));
        if !options.watch {
            self.stop_watching();
        }
        self.title = format!("{} - Dotori", cart.game.info().title);
        match rival_of(&cart, &self.console).filter(|_| !options.is_unattended()) {
            Some(rival) => {
                self.ask(List::same_game(cart.game.info(), rival));
                self.scene = Scene::Asking(Box::new((cart, options)));
            }
            None => self.start(cart, options, &Answer::NotGiven),
        }
    }

    fn start(&mut self, cart: Loaded, options: Options, answer: &Answer) {
        self.hint_ticks = if options.replay.is_some() || options.watch { 0 } else { HINT_TICKS };
        let session = Session::new(cart, options, answer, &mut self.console);
        self.scene = Scene::Playing(Box::new(session));
    }

    fn start_after_asking(&mut self, answer: &Answer) {
        if let Scene::Asking(waiting) = mem::replace(&mut self.scene, Scene::Boot(0)) {
            let (cart, options) = *waiting;
            self.start(cart, options, answer);
        }
    }

    /// Leaves the game, unless that would lose its save or recording. The player is then asked.
    pub(super) fn leave(&mut self, exit: Exit) {
        if let Scene::Playing(session) = &mut self.scene
            && let Err(error) = session.write_out(&mut self.console)
        {
            session.let_go();
            let is_retry = self.blocked_exit.replace(exit).is_some();
            self.console.chimes.play(Chime::Refuse);
            return self.ask(List::unsaved(&error, is_retry));
        }
        self.take_exit(exit);
    }

    fn take_exit(&mut self, exit: Exit) {
        match exit {
            Exit::Quit => self.done = true,
            Exit::Launcher => self.show_launcher(),
            Exit::Play(cart) => self.play(cart, Options::default()),
        }
    }

    fn ask(&mut self, question: List) {
        self.menu = Some(Menu::asking(question));
        self.changed = true;
        self.forget_held(Buttons::NONE);
    }

    pub(super) fn show_launcher(&mut self) {
        let last = self.scene.session().map(|session| session.cart().game.info());
        self.enter(Scene::Launcher(Box::new(Launcher::new(&self.console, last))));
        self.stop_watching();
        self.title = "Dotori".into();
    }

    /// Leaves the present scene in good order.
    pub(super) fn enter(&mut self, scene: Scene) {
        if let Scene::Playing(mut session) = mem::replace(&mut self.scene, scene)
            && let Err(error) = session.finish(&mut self.console)
        {
            self.outcome = Err(error.into());
        }
        self.blocked_exit = None;
        (self.menu, self.hint_ticks, self.changed) = (None, 0, true);
        self.forget_held(Buttons::NONE);
    }

    fn stop_watching(&mut self) {
        (self.watcher, self.rebuilds) = (None, Rebuilds::default());
    }

    /// Starts loading a cartridge. The present scene carries on meanwhile.
    pub(super) fn open(&mut self, path: PathBuf) {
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
            (Command::Quit, _) => return self.leave(Exit::Quit),
            (Command::Launcher, _) => return self.leave(Exit::Launcher),
            (Command::RetryLeaving, _) => {
                // The exit stays blocked, so that a second failure is worded as one.
                let exit = self.blocked_exit.replace(Exit::Quit);
                return self.leave(exit.unwrap_or(Exit::Quit));
            }
            (Command::LeaveUnsaved, _) => {
                let exit = self.blocked_exit.take();
                return self.take_exit(exit.unwrap_or(Exit::Quit));
            }
            (Command::Start(answer), Scene::Asking(_)) => {
                self.start_after_asking(&answer);
                Ok(())
            }
            (Command::Resume, Scene::Asking(_)) => {
                self.start_after_asking(&Answer::NotGiven);
                Ok(())
            }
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
                session.restore_save(&backup, &mut self.console);
                Ok(())
            }
            _ => Ok(()),
        };
        match done {
            Ok(()) => {
                self.menu = None;
                self.blocked_exit = None;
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
