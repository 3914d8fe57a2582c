//! A cart's save on disk, which survives a kill at any moment and another console beside it.

mod backups;
mod format;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Result;

pub use self::backups::Backup;
use self::{
    backups::Backups,
    format::{Found, encode, read},
};
use super::{Aside, aside::copy_numbered, folder::lock_folder_of, write_aside};

/// One cart's save.
#[derive(Clone, Debug)]
pub struct SaveFile {
    folder: PathBuf,
}

impl SaveFile {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The save, and what the player should be told if it was not simply there.
    pub fn load(&self) -> Result<(Vec<u8>, Option<String>)> {
        let name = self.current();
        let damaged = match read(&name)? {
            Found::Data(data) => return Ok((data, None)),
            Found::Nothing => return Ok((Vec::new(), None)),
            Found::Damaged => format!("{} is damaged", name.display()),
        };
        Ok(match read(&self.previous())? {
            Found::Data(data) => (data, Some(format!("{damaged}, so the save before it is used"))),
            _ => (Vec::new(), Some(format!("{damaged}, so the cart starts afresh"))),
        })
    }

    /// Replaces `known`, which this console last read or wrote, with `data`.
    ///
    /// Returns true if another console had written since. Its save is then among the backups.
    pub fn store(&self, known: &[u8], data: &[u8]) -> Result<bool> {
        let current = self.current();
        let _lock = lock_folder_of(&current)?;
        let found = read(&current)?;
        if matches!(&found, Found::Data(found) if found == data) {
            return Ok(false);
        }
        // Either of the two may be a newer console's, which must not be written over.
        read(&self.previous())?;
        // First, so that each try at a full disk does not set the old file aside once more.
        let new = Aside::ready(&current, &encode(data))?;
        let displaces = matches!(&found, Found::Data(found) if found != known);
        match found {
            Found::Data(found) => {
                if displaces {
                    self.backup_folder().add_displaced(&found)?;
                }
                write_aside(&self.previous(), &encode(&found))?;
            }
            Found::Damaged => copy_numbered(&current, "damaged")?,
            Found::Nothing => {}
        }
        new.finish()?;
        if displaces {
            // Two consoles that take turns would otherwise make a backup with every write.
            self.backup_folder().remove_displaced(known);
        }
        Ok(displaces)
    }

    /// Sets a save aside, unless it is empty.
    pub fn back_up(&self, data: &[u8]) -> Result<()> {
        if data.is_empty() {
            return Ok(());
        }
        let _lock = lock_folder_of(&self.current())?;
        self.backup_folder().add(data)
    }

    /// The backups that can be read, newest first.
    pub fn backups(&self) -> impl Iterator<Item = Backup> + use<> {
        self.backup_folder().list().map(|(_, backup)| backup)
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
}
