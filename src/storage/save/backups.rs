//! The saves that were set aside. None is removed for its age, and none is kept twice.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;

use super::format::{Found, SAVE};
use crate::storage::{folder::numbered_in, write_numbered};

const STEM: &str = "save";
/// The ending of a backup that was made by going back, or by resetting a record.
const CHOSEN: &str = "save";
/// The ending of a save that another console wrote over.
const DISPLACED: &str = "displaced";

/// A save that was set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub number: u32,
    pub written: SystemTime,
    pub data: Vec<u8>,
}

/// One cart's folder of backups. Change it only while the save is locked.
pub(super) struct Backups(pub PathBuf);

impl Backups {
    /// Those that can be read, newest first.
    pub(super) fn list(&self) -> impl Iterator<Item = (PathBuf, Backup)> + use<> {
        numbered_in(&self.0, STEM).into_iter().rev().filter_map(|(number, path)| {
            let Found::Data(data) = SAVE.read(&path).ok()? else { return None };
            let written = path.metadata().ok()?.modified().ok()?;
            Some((path, Backup { number, written, data }))
        })
    }

    /// Makes `data` the newest backup.
    pub(super) fn add(&self, data: &[u8]) -> Result<()> {
        let is_newest =
            |(path, newest): (PathBuf, Backup)| newest.data == data && !is_displaced(&path);
        if !self.list().next().is_some_and(is_newest) {
            let copies: Vec<_> = self.holding(data).collect();
            self.write(CHOSEN, data)?;
            for copy in copies {
                let _ = fs::remove_file(copy);
            }
        }
        Ok(())
    }

    /// Keeps another console's save, which is about to be written over.
    pub(super) fn add_displaced(&self, data: &[u8]) -> Result<()> {
        self.holding(data).next().map_or_else(|| self.write(DISPLACED, data), |_| Ok(()))
    }

    /// Drops a displaced save, once the console that it belongs to has stored its successor.
    pub(super) fn remove_displaced(&self, is_succeeded: impl Fn(&[u8]) -> bool) {
        for (path, backup) in self.list() {
            if is_displaced(&path) && is_succeeded(&backup.data) {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn holding(&self, data: &[u8]) -> impl Iterator<Item = PathBuf> {
        self.list().filter(move |(_, backup)| backup.data == data).map(|(path, _)| path)
    }

    fn write(&self, ending: &str, data: &[u8]) -> Result<()> {
        write_numbered(&self.0, STEM, ending, |file| Ok(file.write_all(&SAVE.encode(data))?))
            .map(drop)
    }
}

fn is_displaced(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == DISPLACED)
}
