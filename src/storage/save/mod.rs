//! A cart's save and records on disk, which survive a kill at any moment and another console
//! beside them.

mod backups;
mod format;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Result;
use dotori_machine::saves::{Displaced, Records, SaveChange};

pub use self::backups::Backup;
use self::{
    backups::Backups,
    format::{Found, RECORDS, SAVE},
};
use super::{Aside, aside::copy_numbered, folder::lock_folder_of, write_aside};

/// One cart's save.
#[derive(Clone, Debug)]
pub struct SaveFile {
    folder: PathBuf,
}

/// What a cart's folder of saves holds.
#[derive(Debug, Default)]
pub struct Stored {
    pub save: Vec<u8>,
    pub records: Records,
    /// What the player should be told about files that were not simply there.
    pub warnings: Vec<String>,
    save_is_damaged: bool,
    records_are_damaged: bool,
}

impl SaveFile {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn load(&self) -> Result<Stored> {
        let mut stored = Stored::default();
        let path = self.current();
        match SAVE.read(&path)? {
            Found::Data(data) => stored.save = data,
            current => {
                stored.save_is_damaged = current == Found::Damaged;
                let fault = if stored.save_is_damaged { "is damaged" } else { "is missing" };
                let warning = |outcome| format!("{} {fault}, so {outcome}", path.display());
                if let Found::Data(data) = SAVE.read(&self.previous())? {
                    stored.save = data;
                    stored.warnings.push(warning("the save before it is used"));
                } else if stored.save_is_damaged {
                    stored.warnings.push(warning("the cart starts afresh"));
                }
            }
        }
        match self.read_records()? {
            Found::Data(records) => stored.records = records,
            Found::Nothing => {}
            Found::Damaged => {
                stored.records_are_damaged = true;
                let name = self.records().display().to_string();
                stored
                    .warnings
                    .push(format!("{name} is damaged, so the save's own records are used"));
            }
        }
        Ok(stored)
    }

    /// Writes a change over whatever is there by now. Returns why a save had to be backed up.
    pub fn commit(&self, change: &SaveChange) -> Result<Option<Displaced>> {
        let current = self.current();
        let _lock = lock_folder_of(&current)?;
        let found = self.load()?;
        // It may be a newer console's, which must not be written over.
        SAVE.read(&self.previous())?;
        let resolution = change.resolve(&found.save, found.records.clone());
        // First, so that each try at a full disk does not set the old files aside once more.
        let new_save = resolution.save.map(|data| Aside::ready(&current, &SAVE.encode(&data)));
        let new_save = new_save.transpose()?;

        let backups = self.backup_folder();
        if let Some(save) = &resolution.before_reset {
            backups.add(save)?;
        }
        // Before the save, so that a kill between the two cannot lose a record.
        if resolution.records != found.records {
            let file =
                Aside::ready(&self.records(), &RECORDS.encode(&resolution.records.to_bytes()))?;
            if found.records_are_damaged {
                copy_numbered(&self.records(), "damaged")?;
            }
            file.finish()?;
        }
        match &resolution.displaced {
            Some((Displaced::ByGoingBack, save)) => backups.add(save)?,
            Some((Displaced::FromOtherConsole, save)) => backups.add_displaced(save)?,
            None => {}
        }
        let Some(new_save) = new_save else { return Ok(None) };
        if found.save_is_damaged {
            copy_numbered(&current, "damaged")?;
        } else if current.exists() {
            write_aside(&self.previous(), &SAVE.encode(&found.save))?;
        }
        new_save.finish()?;
        if let (Some(_), Some(parent)) = (&resolution.displaced, change.predecessor()) {
            // Two consoles that take turns would otherwise make a backup with every write.
            backups.remove_displaced(|save| resolution.records.same_but_for_records(save, parent));
        }
        Ok(resolution.displaced.map(|(cause, _)| cause))
    }

    /// The backups that can be read, newest first.
    pub fn backups(&self) -> impl Iterator<Item = Backup> + use<> {
        self.backup_folder().list().map(|(_, backup)| backup)
    }

    fn read_records(&self) -> Result<Found<Records>> {
        Ok(match RECORDS.read(&self.records())? {
            Found::Data(bytes) => Records::from_bytes(&bytes).map_or(Found::Damaged, Found::Data),
            Found::Damaged => Found::Damaged,
            Found::Nothing => Found::Nothing,
        })
    }

    fn backup_folder(&self) -> Backups {
        Backups(self.folder.join("backups"))
    }

    fn current(&self) -> PathBuf {
        self.folder.join("current.save")
    }

    fn previous(&self) -> PathBuf {
        self.folder.join("previous.save")
    }

    fn records(&self) -> PathBuf {
        self.folder.join("current.records")
    }
}
