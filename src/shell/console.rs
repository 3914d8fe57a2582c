//! What every screen of the shell shares: settings, folders, messages and background work.

use anyhow::Result;

use super::{
    chimes::Chimes,
    notices::Notices,
    settings::{self, Settings},
    worker::Worker,
};
use crate::storage::{Home, Library};

/// What to tell the player when a job is done, if anything.
pub type Report = Result<Option<String>>;

pub struct Console {
    pub library: Library,
    pub home: Home,
    pub notices: Notices,
    pub chimes: Chimes,
    /// Writes settings and states, in order.
    pub disk: Worker<Report>,
    /// Has a thread of its own, since a GIF can take seconds.
    pub captures: Worker<Report>,
    settings: Settings,
    /// The settings as they were before the changes that are not on disk yet.
    unchanged: Option<Settings>,
}

impl Console {
    pub fn new(library: Library, home: Home) -> Self {
        let (mut notices, mut disk) = (Notices::default(), Worker::default());
        let path = home.settings();
        let settings = settings::load(&path).unwrap_or_else(|error| {
            notices.problem(format_args!("{error:#}\nThe defaults apply meanwhile"));
            Some(Default::default())
        });
        if settings.is_none() {
            // A file to edit. Nobody asked for it, so a failure can wait for a real change.
            disk.submit(move || {
                let _ = settings::update(&path, &Settings::default(), &Settings::default());
                Ok(None)
            });
        }
        let (settings, remarks) = settings.unwrap_or_default();
        remarks.into_iter().for_each(|remark| notices.problem(remark));
        Self {
            library,
            home,
            notices,
            chimes: Chimes::new(),
            disk,
            captures: Worker::default(),
            settings,
            unchanged: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings, for a change that [`keep_settings`](Self::keep_settings) will write.
    pub fn change_settings(&mut self) -> &mut Settings {
        self.unchanged.get_or_insert_with(|| self.settings.clone());
        &mut self.settings
    }

    /// The settings, for a change that lasts until the console closes.
    pub fn override_settings(&mut self) -> &mut Settings {
        self.keep_settings();
        &mut self.settings
    }

    pub fn keep_settings(&mut self) {
        if let Some(old) = self.unchanged.take().filter(|old| *old != self.settings) {
            let (path, new) = (self.home.settings(), self.settings.clone());
            self.disk.submit(move || match settings::update(&path, &old, &new) {
                Ok(()) => Ok(None),
                Err(error) => Err(error.context("the settings are not saved")),
            });
        }
    }

    /// Shows what background jobs have to say.
    pub fn poll(&mut self) {
        while let Some(report) = self.disk.poll().or_else(|| self.captures.poll()) {
            self.tell(report);
        }
    }

    /// Waits until settings and states are on disk.
    pub fn wait_for_disk(&mut self) {
        self.keep_settings();
        while let Some(report) = self.disk.wait() {
            self.tell(report);
        }
    }

    /// Waits for every job.
    pub fn wait(&mut self) {
        self.wait_for_disk();
        while let Some(report) = self.captures.wait() {
            self.tell(report);
        }
    }

    pub fn is_idle(&self) -> bool {
        let busy = self.disk.is_busy() || self.captures.is_busy() || self.unchanged.is_some();
        !busy && self.notices.shown().is_empty() && self.chimes.is_silent()
    }

    fn tell(&mut self, report: Report) {
        match report {
            Ok(text) => text.into_iter().for_each(|text| self.notices.say(text)),
            Err(error) => self.notices.problem(error),
        }
    }
}
