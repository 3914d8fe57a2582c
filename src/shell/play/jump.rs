//! Moves a session to another run: a save state, a new build, or a save from a backup.
//!
//! The present run stays whole until the other has proved good.

use anyhow::{Context, Result, bail, ensure};
use dotori_machine::{Frame, Image};

use super::{Session, Timeline, session::Jump};
use crate::{
    shell::Console,
    storage::{Backup, Loaded, Owners, States},
};

impl Session {
    pub fn states(&self, console: &Console) -> States {
        States::new(console.home.states(&self.folder))
    }

    pub fn save_state(
        &self,
        slot: usize,
        picture_of: fn(&Frame) -> Image,
        console: &mut Console,
    ) -> Result<()> {
        self.timeline.ensure_recorded()?;
        let frame = self.timeline.frame().filter(|_| self.timeline.crash().is_none());
        let picture = picture_of(frame.context("a crashed run cannot be saved. Rewind it first")?);
        let (states, replay) = (self.states(console), self.timeline.recording());
        let cartridge = self.timeline.cart().cartridge.clone();
        console.disk.submit(move || {
            states.store(slot, &replay, cartridge.as_ref(), &picture)?;
            Ok(Some(format!("State {} saved", slot + 1)))
        });
        Ok(())
    }

    /// Starts loading a state, with the build of the cart that made it. An author who is watching
    /// wants the newest build at that moment instead.
    pub fn load_state(&mut self, slot: usize, console: &mut Console) -> Result<()> {
        let (replay, copy) = self.states(console).load(slot)?;
        let id = &self.cart.game.info().id;
        ensure!(replay.cart_id().is_none_or(|cart| cart == id), "the state is not one of `{id}`");
        self.jump = Some(Jump::State(if self.options.watch {
            Timeline::for_other_build(self.cart.clone(), &replay)
        } else {
            let cart = copy.or_else(|| console.library.bundled_build(&replay));
            Timeline::new(cart.unwrap_or_else(|| self.cart.clone()), replay)
        }));
        Ok(())
    }

    /// Starts bringing a new build to the present moment.
    pub fn reload(&mut self, cart: Loaded, console: &mut Console) {
        self.jump =
            Some(Jump::Build(Timeline::for_other_build(cart.clone(), self.timeline.inputs())));
        if cart.game.info().id == self.cart.game.info().id {
            self.cart = cart;
        } else {
            self.change_game(cart, console);
        }
    }

    /// Gives up loading a state.
    pub fn cancel_loading(&mut self) {
        self.jump.take_if(|jump| matches!(jump, Jump::State(_)));
    }

    /// What is being caught up with, and how far it is from 0 to 1.
    pub fn progress(&self) -> Option<(&'static str, f32)> {
        match &self.jump {
            Some(Jump::State(timeline)) => Some(("Loading the state", timeline.progress())),
            Some(Jump::Build(timeline)) => Some(("Catching up", timeline.progress())),
            None => self.timeline.is_behind().then(|| ("Rewinding", self.timeline.progress())),
        }
    }

    /// The saves that were set aside, newest first.
    pub fn backups(&self) -> impl Iterator<Item = Backup> {
        self.saver.backups()
    }

    /// Restarts with a backup as the save, and sets the present save aside in turn.
    pub fn restore_save(&mut self, backup: &Backup, console: &mut Console) {
        self.saver.tracker.restore(&backup.data);
        self.restart(console);
    }

    /// Finishes a jump that has caught up.
    pub(super) fn land(&mut self, console: &mut Console) {
        match self.jump.take_if(|jump| !jump.timeline().is_behind()) {
            Some(Jump::Build(timeline)) => {
                self.switch_to(timeline);
                console.notices.say("Reloaded");
            }
            Some(Jump::State(timeline)) => match self.enter_state(timeline, console) {
                Ok(()) => console.notices.say("State loaded"),
                Err(error) => console.notices.problem(format_args!("state not loaded: {error:#}")),
            },
            None => {}
        }
    }

    fn enter_state(&mut self, timeline: Timeline, console: &mut Console) -> Result<()> {
        if let Some(crash) = timeline.crash() {
            bail!("{crash}");
        }
        if !timeline.matches_check() {
            bail!("the cart has changed since, and the build that made it is not here");
        }
        // In 0.1 a cartridge with a bundled game's id left its states among that game's.
        let bundled = console.library.bundled();
        let is_bundled = bundled.iter().any(|game| game.id() == self.folder);
        if is_bundled && Owners::of(timeline.cart(), bundled, &console.home).is_some() {
            self.saver.flush(&mut console.notices)?;
            self.change_game(timeline.cart().clone(), console);
        }
        self.saver.tracker.mark_assisted();
        self.keep_recording(console);
        self.switch_to(timeline);
        // The rest of a `--replay` belongs to the run that was left.
        if let Some(replay) = &mut self.options.replay {
            replay.truncate(0);
        }
        Ok(())
    }
}
