//! The few things that a host's storage must do.

use std::{any::Any, time::Duration};

use anyhow::Result;

/// The console's files. A path is relative and uses `/`, as in `saves/snake/current.save`.
///
/// Each call gives its result before it returns. A host whose storage is asynchronous can keep the
/// files in memory, and delay its reply until they have been written through.
///
/// An error is a whole sentence that names the file, the cause and the fix.
pub trait FileStore {
    /// What to call a file in a message.
    fn display(&self, path: &str) -> String;

    /// Up to `max_bytes` from the start of a file, or `None` if there is no such file.
    fn read(&self, path: &str, max_bytes: usize) -> Result<Option<Vec<u8>>>;

    /// The files in a folder, in any order. A folder that cannot be read has none.
    fn list(&self, folder: &str) -> Vec<FileEntry>;

    /// Makes the edits in order, each in one step, and any folders that they need.
    ///
    /// It must find room for all of them before it makes the first, so that a full disk changes
    /// nothing. If there is none, the error names the last file, which is the one that matters.
    fn apply(&self, edits: &[Edit]) -> Result<()>;

    /// Keeps other consoles out of the folder of `path` until the result is dropped.
    fn lock(&self, path: &str) -> Result<Box<dyn Any>>;
}

/// One file in a folder.
#[derive(Clone, Debug)]
pub struct FileEntry {
    pub name: String,
    /// How long ago it was written.
    pub age: Duration,
}

/// One change to one file.
#[derive(Debug)]
pub enum Edit {
    Write {
        path: String,
        bytes: Vec<u8>,
    },
    /// `from` is read before any edit is made.
    Copy {
        from: String,
        to: String,
    },
    /// A file that cannot be removed is left, and that is no error.
    Remove {
        path: String,
    },
}

/// The number in a name of the form `STEM-0007.ENDING`.
pub(crate) fn number_in(name: &str, stem: &str) -> Option<u32> {
    let numbered = name.strip_prefix(stem)?.strip_prefix('-')?;
    numbered.rsplit_once('.').map_or(numbered, |(number, _)| number).parse().ok()
}

/// The path `FOLDER/STEM-0007.ENDING`, with a number above every other of that stem.
pub(crate) fn next_numbered(
    store: &dyn FileStore,
    folder: &str,
    stem: &str,
    ending: &str,
) -> String {
    let highest = store.list(folder).iter().filter_map(|file| number_in(&file.name, stem)).max();
    format!("{folder}/{stem}-{:04}.{ending}", highest.map_or(1, |number| u64::from(number) + 1))
}
