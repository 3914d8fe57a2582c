//! The hidden files that hold a write until it is whole.
//!
//! A writer keeps its file locked, so one that is not locked was left by a console that was killed.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    time::Duration,
};

use tempfile::TempPath;

const PREFIX: &str = ".dotori-";
const SUFFIX: &str = ".partial";
/// Where there are no locks, a file counts as abandoned once it has stood still for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// Starts a partial file in `folder`, and removes the abandoned ones there.
pub(super) fn create(folder: &Path) -> io::Result<(File, TempPath)> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_partial = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        if entry.file_name().to_str().is_some_and(is_partial) && entry.path().is_file() {
            let _ = remove_if_abandoned(&entry.path());
        }
    }
    // `make_in` leaves permissions to the umask, and the temporary name out of errors.
    let file = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, claim)?;
    Ok(file.into_parts())
}

fn claim(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Another console found it before it was locked. This error makes `tempfile` try a new name.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    let is_abandoned = match file.try_lock() {
        Ok(()) => true,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => {
            file.metadata()?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
        }
    };
    if is_abandoned { fs::remove_file(path) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_killed_console_left_is_swept_away() {
        let folder = tempfile::tempdir().unwrap();
        let (_writer, busy) = create(folder.path()).unwrap();
        let [litter, theirs] =
            [".dotori-a1b2c3.partial", ".dotori-backup"].map(|name| folder.path().join(name));
        for path in [&litter, &theirs].iter() {
            fs::write(path, "half").unwrap();
        }
        create(folder.path()).unwrap();
        assert_eq!([&*busy, &litter, &theirs].map(Path::exists), [true, false, true]);
    }
}
