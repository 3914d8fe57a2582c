//! The saves that were set aside. None is removed for its age, and none is kept twice.

use std::{cmp::Reverse, time::Duration};

use super::format::{Found, SAVE};
use crate::file_store::{Edit, FileStore, next_numbered, number_in};

const STEM: &str = "save";
/// The ending of a backup that was made by going back, or by resetting a record.
const PERMANENT: &str = "save";
/// The ending of a save that another console wrote over.
const DISPLACED: &str = "displaced";

/// A save that was set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub number: u32,
    pub age: Duration,
    pub data: Vec<u8>,
    path: String,
}

impl Backup {
    fn is_displaced(&self) -> bool {
        self.path.ends_with(DISPLACED)
    }

    fn remove(self) -> Edit {
        Edit::Remove { path: self.path }
    }
}

/// One cart's folder of backups. Apply its edits only while the save is locked.
pub(super) struct Backups<'a> {
    pub store: &'a dyn FileStore,
    pub folder: String,
}

impl Backups<'_> {
    /// Those that can be read, newest first.
    pub(super) fn list(&self) -> Vec<Backup> {
        let mut backups = Vec::new();
        for file in self.store.list(&self.folder) {
            let path = format!("{}/{}", self.folder, file.name);
            if let Some(number) = number_in(&file.name, STEM)
                && let Ok(Found::Data(data)) = SAVE.read(self.store, &path)
            {
                backups.push(Backup { number, age: file.age, data, path });
            }
        }
        backups.sort_by_key(|backup| Reverse(backup.number));
        backups
    }

    /// The edits that make `data` the newest backup.
    pub(super) fn add(&self, data: &[u8]) -> Vec<Edit> {
        let backups = self.list();
        if backups.first().is_some_and(|newest| newest.data == data && !newest.is_displaced()) {
            return Vec::new();
        }
        let copies = backups.into_iter().filter(|backup| backup.data == data);
        [self.write(PERMANENT, data)].into_iter().chain(copies.map(Backup::remove)).collect()
    }

    /// The edit that keeps another console's save, unless it is kept already.
    pub(super) fn add_displaced(&self, data: &[u8]) -> Option<Edit> {
        let is_kept = self.list().iter().any(|backup| backup.data == data);
        (!is_kept).then(|| self.write(DISPLACED, data))
    }

    /// The edits that drop a displaced save, once its own console has stored its successor.
    pub(super) fn remove_displaced(&self, has_successor: impl Fn(&[u8]) -> bool) -> Vec<Edit> {
        let displaced = self.list().into_iter().filter(Backup::is_displaced);
        displaced.filter(|backup| has_successor(&backup.data)).map(Backup::remove).collect()
    }

    fn write(&self, ending: &str, data: &[u8]) -> Edit {
        SAVE.write(next_numbered(self.store, &self.folder, STEM, ending), data)
    }
}
