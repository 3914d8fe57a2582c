//! The settings in force, and the changes to them that must be written.

use std::mem;

use super::{Settings, SettingsChange};

pub struct LiveSettings {
    settings: Settings,
    /// The settings from before a change that the player is still making.
    before: Option<Settings>,
    finished: Vec<SettingsChange>,
}

impl LiveSettings {
    pub fn new(settings: Settings) -> Self {
        Self { settings, before: None, finished: Vec::new() }
    }

    /// Has the defaults written, so that the player has a file to edit.
    pub fn make_file(&mut self) {
        self.finished.push(SettingsChange::none());
    }

    pub fn get(&self) -> &Settings {
        &self.settings
    }

    /// The settings, for a change that is written once it [is finished](Self::finish_change).
    pub fn change(&mut self) -> &mut Settings {
        self.before.get_or_insert_with(|| self.settings.clone());
        &mut self.settings
    }

    /// The settings, for a change that lasts until the console closes.
    pub fn change_for_now(&mut self) -> &mut Settings {
        self.finish_change();
        &mut self.settings
    }

    /// Ends a change, so that a held key makes one write and not many.
    pub fn finish_change(&mut self) {
        if let Some(old) = self.before.take().filter(|old| *old != self.settings) {
            self.finished.push(SettingsChange { old, new: self.settings.clone() });
        }
    }

    pub fn has_unwritten_change(&self) -> bool {
        self.before.is_some()
    }

    pub fn take_changes(&mut self) -> Vec<SettingsChange> {
        mem::take(&mut self.finished)
    }
}
