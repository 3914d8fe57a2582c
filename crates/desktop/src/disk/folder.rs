//! Listing, making and locking folders, and what to say when one cannot be written to.

use std::{
    collections::{BTreeSet, VecDeque},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow, bail};

/// Makes the folders that lead to the file `path`.
pub fn make_folder_for(path: &Path) -> Result<()> {
    fs::create_dir_all(folder_of(path)).map_err(|error| cannot_write(path, &error))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The files in a folder, by name. One that cannot be read has none.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(|it| it.is_file()).collect();
    files.sort();
    files
}

/// The files in a folder and in those up to `max_depth` below it, the shallowest first and then by
/// name. It follows links, and passes over each file and folder that `skip` is true of.
pub fn files_under(folder: &Path, max_depth: usize, skip: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut seen = BTreeSet::new();
    let mut waiting = VecDeque::from([(folder.to_path_buf(), 0)]);
    while let Some((folder, depth)) = waiting.pop_front() {
        // A link can lead back to a folder above it.
        if !folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let paths: BTreeSet<_> = entries.map(|entry| entry.path()).collect();
        for path in paths.into_iter().filter(|path| !skip(path)) {
            if path.is_file() {
                files.push(path);
            } else if depth < max_depth {
                waiting.push_back((path, depth + 1));
            }
        }
    }
    files
}

/// The files in a folder that have names of the form `STEM-0007.ENDING`, by number.
pub(super) fn numbered_in(folder: &Path, stem: &str) -> Vec<(u32, PathBuf)> {
    let number = |path: &Path| {
        path.file_stem()?.to_str()?.strip_prefix(stem)?.strip_prefix('-')?.parse().ok()
    };
    let files = files_in(folder).into_iter();
    let mut files: Vec<_> = files.filter_map(|path| Some((number(&path)?, path))).collect();
    files.sort();
    files
}

/// Keeps other consoles out of the folder of `path` until the lock is dropped, or this one is killed.
pub(super) fn lock_folder_of(path: &Path) -> Result<File> {
    make_folder_for(path)?;
    let lock = File::create(path.with_file_name("lock"));
    let lock = lock.map_err(|error| cannot_write(path, &error))?;
    if !wait_for_lock(&lock) {
        bail!("cannot write {}: another console is holding it. Close that one", path.display());
    }
    Ok(lock)
}

/// Locks a file. It returns `false` if another process holds the lock for five seconds.
pub(super) fn wait_for_lock(file: &File) -> bool {
    for _ in 0..500 {
        // A file system with no locks is used without them.
        if !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return true;
        }
        thread::sleep(Duration::from_millis(10));
    }
    false
}

/// The sentence for a failed write: the file, the cause and the fix.
pub fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    use io::ErrorKind::*;
    let cause = match error.kind() {
        NotFound => "its folder does not exist. Make the folder, or choose another".into(),
        NotADirectory | AlreadyExists => {
            "a file stands where its folder should be. Move that file, or choose another folder"
                .into()
        }
        IsADirectory => "it is a folder. Give the name of a file".into(),
        PermissionDenied => "permission is denied. Allow it, or choose another folder".into(),
        ReadOnlyFilesystem => "the disk is read-only. Choose another disk".into(),
        StorageFull | QuotaExceeded => "the disk is full. Free some space".into(),
        _ => error.to_string(),
    };
    anyhow!("cannot write {}: {cause}", path.display())
}
