//! Moves a session to another run: a save state, a new build, or a save from a backup.
//!
//! The present run stays whole until the other has proved good.

use anyhow::{Context, Result, bail};
use dotori_machine::Replay;

use super::{Session, Timeline};
use crate::{
    shell::Console,
    storage::{Backup, Loaded},
};

/// A run that is being simulated up to its present.
pub(super) enum Jump {
    State(Timeline),
    Build(Timeline),
}

impl Jump {
    pub(super) fn timeline(&mut self) -> &mut Timeline {
        let (Self::State(timeline) | Self::Build(timeline)) = self;
        timeline
    }
}

impl Session {
    /// Starts loading a state, with the build of the cart that made it.
    pub fn load_state(&mut self, cart: Loaded, replay: Replay) {
        self.jump = Some(Jump::State(Timeline::new(cart, replay)));
    }

    /// Starts bringing a new build to the present moment.
    pub fn reload(&mut self, cart: Loaded) {
        self.jump = Some(Jump::Build(self.timeline.rebuilt(cart.clone())));
        self.cart = cart;
    }

    /// Gives up loading a state. Returns whether one was loading.
    pub fn cancel_loading(&mut self) -> bool {
        self.jump.take_if(|jump| matches!(jump, Jump::State(_))).is_some()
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
        self.saver.iter().flat_map(|saver| saver.file().backups())
    }

    /// Restarts with a backup as the save, and sets the present save aside in turn.
    pub fn restore_save(&mut self, backup: &Backup, console: &mut Console) -> Result<()> {
        self.set_save_aside(&backup.data, console)?;
        self.restart_with(&backup.data);
        Ok(())
    }

    /// Finishes a jump that has caught up.
    pub(super) fn land(&mut self, console: &mut Console) {
        match self.jump.take_if(|jump| !jump.timeline().is_behind()) {
            Some(Jump::Build(timeline)) => {
                self.switch_to(timeline);
                console.notices.say("Reloaded");
            }
            Some(Jump::State(timeline)) => match self.enter_state(timeline, console) {
                Ok(false) => console.notices.say("State loaded"),
                Ok(true) => {
                    console.notices.say("State loaded. Your save is under Load, as a backup")
                }
                Err(error) => console.notices.problem(format_args!("state not loaded: {error:#}")),
            },
            None => {}
        }
    }

    /// Returns whether the save was set aside.
    fn enter_state(&mut self, timeline: Timeline, console: &mut Console) -> Result<bool> {
        if let Some(crash) = timeline.crash() {
            bail!("{crash}");
        }
        if !timeline.matches_check() {
            bail!(
                "the cart has changed since, and its version has not. The state needs the old build"
            );
        }
        let set_aside = self.set_save_aside(timeline.save(), console)?;
        self.switch_to(timeline);
        // The rest of a `--replay` belongs to the run that was left.
        self.options.replay.iter_mut().for_each(|replay| replay.truncate(0));
        Ok(set_aside)
    }

    /// Backs up the save before `next` takes its place, and returns whether they differ. An equal
    /// one is kept too, since the other run can be rewound to before it.
    fn set_save_aside(&mut self, next: &[u8], console: &mut Console) -> Result<bool> {
        self.flush(console);
        let (Some(saver), save) = (&self.saver, self.timeline.save()) else { return Ok(false) };
        saver.file().back_up(save).context("the save cannot be backed up")?;
        Ok(!save.is_empty() && save != next)
    }
}
