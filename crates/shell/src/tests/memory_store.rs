//! Files that are kept in memory, and can be made to fail.

use std::{any::Any, cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

use anyhow::{Context, Result, bail};

use crate::{Edit, FileEntry, FileStore, storage::SaveFolder};

/// Clones share their files, so a store outlives any number of shells.
#[derive(Clone, Default)]
pub struct MemoryStore(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    /// Each file with the count of writes before it, which stands in for a clock.
    files: BTreeMap<String, (Vec<u8>, u64)>,
    writes: u64,
    is_full: bool,
    is_unreadable: bool,
}

impl MemoryStore {
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a file there as another program would, and gives its path.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> String {
        let mut state = self.0.borrow_mut();
        state.writes += 1;
        let file = (bytes.as_ref().into(), state.writes);
        state.files.insert(path.into(), file);
        path.into()
    }

    pub fn remove(&self, path: &str) {
        self.0.borrow_mut().files.remove(path);
    }

    #[track_caller]
    pub fn bytes(&self, path: &str) -> Vec<u8> {
        self.0.borrow().files.get(path).expect(path).0.clone()
    }

    #[track_caller]
    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    /// Whether there is such a file, or a folder with a file in it.
    pub fn has(&self, path: &str) -> bool {
        let folder = format!("{path}/");
        self.0.borrow().files.keys().any(|name| name == path || name.starts_with(&folder))
    }

    /// The data in a cart's save.
    pub fn save(&self, folder: &str) -> Vec<u8> {
        SaveFolder::new(self, folder).load().unwrap().save
    }

    pub fn set_full(&self, is_full: bool) {
        self.0.borrow_mut().is_full = is_full;
    }

    pub fn set_unreadable(&self, is_unreadable: bool) {
        self.0.borrow_mut().is_unreadable = is_unreadable;
    }

    fn check_writable(&self, path: &str) -> Result<()> {
        let state = self.0.borrow();
        if state.is_full {
            bail!("cannot write {path}: the disk is full. Free some space");
        }
        if path.match_indices('/').any(|(end, _)| state.files.contains_key(&path[..end])) {
            bail!("cannot write {path}: a file stands where its folder should be");
        }
        Ok(())
    }
}

impl FileStore for MemoryStore {
    fn display(&self, path: &str) -> String {
        path.into()
    }

    fn read(&self, path: &str, max_bytes: usize) -> Result<Option<Vec<u8>>> {
        let state = self.0.borrow();
        if state.is_unreadable {
            bail!("cannot read {path}: permission is denied");
        }
        Ok(state.files.get(path).map(|(bytes, _)| bytes[..bytes.len().min(max_bytes)].into()))
    }

    fn list(&self, folder: &str) -> Vec<FileEntry> {
        let state = self.0.borrow();
        let entries = state.files.iter().filter_map(|(path, (_, written))| {
            let name = path.strip_prefix(folder)?.strip_prefix('/')?;
            let age = Duration::from_millis(state.writes - written);
            (!name.contains('/')).then(|| FileEntry { name: name.into(), age })
        });
        entries.collect()
    }

    fn apply(&self, edits: &[Edit]) -> Result<()> {
        let mut staged = Vec::new();
        for edit in edits.iter().rev() {
            let (path, bytes) = match edit {
                Edit::Write { path, bytes } => (path, Some(bytes.clone())),
                Edit::Copy { from, to } => {
                    (to, Some(self.read(from, usize::MAX)?.context("there is nothing to copy")?))
                }
                Edit::Remove { path } => (path, None),
            };
            if bytes.is_some() {
                self.check_writable(path)?;
            }
            staged.push((path, bytes));
        }
        for (path, bytes) in staged.into_iter().rev() {
            match bytes {
                Some(bytes) => _ = self.write(path, bytes),
                None => self.remove(path),
            }
        }
        Ok(())
    }

    /// The tests' shells take turns on one thread.
    fn lock(&self, _: &str) -> Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}
