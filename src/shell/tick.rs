//! What the shell does sixty times a second.

use dotori_machine::SAMPLES_PER_TICK;
use dotori_sdk::Buttons;

use super::{
    Shell,
    capture::Capture,
    chimes::Chime,
    commands::Exit,
    input::{Hotkey, Reading},
    play::{Motion, Options, Samples, Session},
    scene::Scene,
    ui::BOOT_TICKS,
};
use crate::watch::{Rebuild, Watcher};

impl Shell {
    /// Runs a sixtieth of a second, and gives its sound.
    pub fn tick(&mut self) -> Samples {
        self.changed |= self.is_moving() || !self.controls.is_at_rest();
        self.unseen_ticks = self.unseen_ticks.saturating_add(1);
        self.take_news();
        self.offer_pad_setup();
        let speed = self.console.settings().speed;
        let running = self.is_live() && self.scene.session().is_some_and(Session::is_running);
        // A slowed game skips some ticks, and presses wait for the next that it runs.
        let ticks = if running { self.tape.ticks_due(speed) } else { 1 };
        if ticks > 0 {
            self.obey_players(ticks);
        }
        if let Scene::Playing(session) = &mut self.scene {
            session.work(&mut self.console);
        }
        if self.is_live() {
            self.hint_ticks = self.hint_ticks.saturating_sub(1);
        }
        if self.controls.is_at_rest() {
            self.console.keep_settings();
        }
        self.changed |= self.console.notices.tick();

        let mut samples = match &self.scene {
            Scene::Launcher(launcher) if self.is_live() => {
                launcher.demo.as_ref().map_or([0; SAMPLES_PER_TICK], |demo| demo.samples())
            }
            _ => self.tape.pull(speed),
        };
        self.console.chimes.mix_into(&mut samples);
        samples
    }

    /// Whether the scene has the controls.
    fn is_live(&self) -> bool {
        self.menu.is_none() && !self.is_away()
    }

    fn take_news(&mut self) {
        self.console.poll();
        match self.opener.poll() {
            Some(Ok(cart)) => self.leave(Exit::Play(cart)),
            Some(Err(error)) => self.console.notices.problem(error),
            None => {}
        }
        while let Some(news) = self.watcher.as_ref().and_then(Watcher::poll) {
            self.hear(news);
        }
    }

    pub(super) fn hear(&mut self, news: Rebuild) {
        self.changed = true;
        match (self.rebuilds.hear(news), &mut self.scene) {
            (Some(cart), Scene::Playing(session)) => session.reload(cart, &mut self.console),
            (Some(cart), Scene::Asking(waiting)) => waiting.0 = cart,
            (Some(cart), Scene::Building(options)) => {
                let options = std::mem::take(&mut **options);
                self.play(cart, options);
            }
            _ => {}
        }
    }

    fn obey_players(&mut self, ticks: usize) {
        if let Some(menu) = self.menu.as_mut().filter(|menu| menu.is_listening()) {
            if let Some(command) = menu.listen(&mut self.controls, &mut self.console) {
                self.obey(command);
            }
            return self.forget_held(Buttons::NONE);
        }
        let reading = self.controls.read(&self.console.settings().bindings, self.scene.players());
        self.obey_hotkeys(&reading);
        if let Some(menu) = &mut self.menu {
            if let Some(command) = menu.tick(&reading, self.scene.session(), &mut self.console) {
                self.obey(command);
            }
        } else if let Scene::Boot(ticks) = &mut self.scene {
            if *ticks == 0 {
                self.console.chimes.play(Chime::Boot);
            }
            *ticks += 1;
            let skips = reading.menu.pressed(Buttons::ALL) || reading.pressed(Hotkey::Menu);
            if skips {
                self.console.chimes.hush();
            }
            if skips || *ticks == BOOT_TICKS {
                self.show_launcher();
            }
        } else if reading.pressed(Hotkey::Menu) {
            if let Scene::Playing(session) = &mut self.scene {
                session.cancel_loading();
            }
            self.console.chimes.play(Chime::Choose);
            self.open_menu();
        } else if !self.is_away() {
            self.run_scene(&reading, ticks);
        }
    }

    /// The ones that work under a menu too.
    fn obey_hotkeys(&mut self, reading: &Reading) {
        self.shows_usage ^= reading.pressed(Hotkey::Usage);
        if reading.pressed(Hotkey::Fullscreen) {
            self.console.change_settings().fullscreen ^= true;
        }
        let captures = [
            (Hotkey::Screenshot, Capture::Screenshot),
            (Hotkey::Gif, Capture::Gif),
            (Hotkey::Replay, Capture::Replay),
        ];
        for (hotkey, capture) in captures {
            if let Some(session) = self.scene.session().filter(|_| reading.pressed(hotkey)) {
                capture.start(session.timeline(), &mut self.console);
            }
        }
    }

    fn run_scene(&mut self, reading: &Reading, ticks: usize) {
        match &mut self.scene {
            Scene::Launcher(launcher) => {
                if let Some(cart) = launcher.tick(reading.menu, &mut self.console) {
                    self.play(cart, Options::default());
                }
            }
            Scene::Playing(session) => {
                let before = session.timeline().tick();
                session.steer(reading, ticks, &mut self.tape, &mut self.console);
                if session.motion() != Motion::Playing {
                    self.hint_ticks = 0;
                }
                if reading.held_ticks(Hotkey::Rewind) % 6 == 1 && before > 0 {
                    self.console.chimes.play(Chime::Rewind);
                }
            }
            Scene::Boot(_) | Scene::Building(_) | Scene::Asking(_) => {}
        }
    }
}
