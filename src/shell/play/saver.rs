//! Keeps a running cart's save and records on disk, without making the game wait.

use std::mem;

use anyhow::{Result, anyhow};
use dotori_machine::saves::{Displaced, SaveChange, SaveTracker};

use crate::{
    shell::{notices::Notices, worker::Worker},
    storage::{Backup, SaveFile},
};

/// Ticks between writes, for a cart that saves all the time.
const WRITE_INTERVAL: u32 = 30;
/// Ticks before another try at a disk that failed.
const RETRY_INTERVAL: u32 = 300;

/// How a batch of writes went.
struct Written {
    displaced: Vec<Displaced>,
    /// The error, with the change that met it and those after.
    failure: Option<(anyhow::Error, Vec<SaveChange>)>,
}

#[derive(Default)]
pub struct Saver {
    pub tracker: SaveTracker,
    /// `None` where the player's save must not be touched.
    file: Option<SaveFile>,
    worker: Worker<Written>,
    ticks_to_wait: u32,
    /// Why the last write failed.
    failure: Option<String>,
    has_explained_backups: bool,
}

impl Saver {
    /// Reads the save. If that fails the cart starts with none, and the file is left alone.
    pub fn open(file: SaveFile, notices: &mut Notices) -> Self {
        let mut saver = Self { file: Some(file), ..Self::default() };
        saver.reload(notices);
        saver
    }

    /// Takes up what another console has stored meanwhile, unless this one has writes to make.
    pub fn reload(&mut self, notices: &mut Notices) {
        let Some(file) = self.file.as_ref().filter(|_| !self.tracker.has_changes()) else { return };
        match file.load() {
            Ok(stored) => {
                for warning in stored.warnings {
                    notices.problem(warning);
                }
                self.tracker = SaveTracker::new(stored.save, stored.records);
            }
            Err(error) => notices.problem(format_args!("{error:#}. Playing on without the save")),
        }
    }

    /// The saves that were set aside, newest first.
    pub fn backups(&self) -> impl Iterator<Item = Backup> {
        self.file.iter().flat_map(SaveFile::backups)
    }

    /// Starts a write if one is due. Call it on every tick.
    pub fn tick(&mut self, notices: &mut Notices) {
        if let Some(written) = self.worker.poll() {
            self.report(written, notices);
        }
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        if self.ticks_to_wait == 0 && !self.worker.is_busy() && self.tracker.has_changes() {
            let changes = self.tracker.take_changes();
            if let Some(file) = self.file.clone() {
                self.worker.submit(move || write(&file, changes));
            }
        }
    }

    /// Writes everything now, and waits for the disk. It fails if any progress is left unsaved.
    pub fn flush(&mut self, notices: &mut Notices) -> Result<()> {
        if let Some(written) = self.worker.wait() {
            self.report(written, notices);
        }
        let changes = self.tracker.take_changes();
        if let Some(file) = self.file.as_ref().filter(|_| !changes.is_empty()) {
            self.report(write(file, changes), notices);
        }
        match &self.failure {
            Some(failure) if self.tracker.has_unsaved_progress() => Err(anyhow!("{failure}")),
            _ => Ok(()),
        }
    }

    /// Whether more ticks would achieve nothing.
    pub fn is_settled(&self) -> bool {
        !self.worker.is_busy() && (self.failure.is_some() || !self.tracker.has_changes())
    }

    fn report(&mut self, written: Written, notices: &mut Notices) {
        if written.displaced.contains(&Displaced::FromOtherConsole) {
            notices.problem("another console changed this save. Its version is a backup");
        }
        if written.displaced.contains(&Displaced::ByGoingBack)
            && !mem::replace(&mut self.has_explained_backups, true)
        {
            notices.say("Your newer save is under Backups");
        }
        let was_failing = self.failure.take().is_some();
        self.ticks_to_wait = WRITE_INTERVAL;
        if let Some((error, unwritten)) = written.failure {
            if !was_failing {
                notices.problem(format_args!("{error:#}. Playing on without saving"));
            }
            self.tracker.put_back(unwritten);
            self.failure = Some(format!("{error:#}"));
            self.ticks_to_wait = RETRY_INTERVAL;
        } else if was_failing {
            notices.say("Saving works again");
        }
    }
}

fn write(file: &SaveFile, mut changes: Vec<SaveChange>) -> Written {
    let mut displaced = Vec::new();
    for index in 0..changes.len() {
        match file.commit(&changes[index]) {
            Ok(cause) => displaced.extend(cause),
            Err(error) => {
                return Written { displaced, failure: Some((error, changes.split_off(index))) };
            }
        }
    }
    Written { displaced, failure: None }
}
