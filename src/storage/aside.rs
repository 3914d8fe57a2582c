//! Writes a file beside its place and then renames it, so that nobody ever finds half of one.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use tempfile::TempPath;

/// How the name of a file starts until it is finished.
pub(super) const TEMPORARY_PREFIX: &str = ".dotori-";

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
pub fn write_aside(path: &Path, bytes: &[u8]) -> Result<()> {
    Aside::create(path)?.finish_with(bytes)
}

/// A file being written. Dropped before [`finish`](Self::finish), it leaves nothing behind.
pub struct Aside {
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which a rename would replace.
    temporary: Option<TempPath>,
    /// Where it goes, after following links.
    target: PathBuf,
    /// What the user called it.
    path: PathBuf,
}

impl Aside {
    /// Starts the file. Do this before long work, so that a bad path is reported at once.
    pub fn create(path: &Path) -> Result<Self> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let (file, temporary) = open(&target).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { file: BufWriter::new(file), temporary, target, path: path.into() })
    }

    /// Writes `bytes` and finishes.
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|error| cannot_write(&self.path, &error))?;
        self.finish()
    }

    /// Puts the file in its place, and waits until the disk has it.
    pub fn finish(self) -> Result<()> {
        let path = self.path.clone();
        self.rename().map_err(|error| cannot_write(&path, &error))
    }

    fn rename(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        let Some(temporary) = self.temporary else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        temporary.persist(&self.target)?;
        // This makes the rename outlast a power cut. Not every system can sync a folder.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Aside {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Aside {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

fn open(target: &Path) -> io::Result<(File, Option<TempPath>)> {
    match fs::metadata(target) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok((File::options().write(true).open(target)?, None)),
        _ => {
            // `make_in` leaves permissions to the umask, and the temporary name out of errors.
            let (file, temporary) = tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .make_in(folder_of(target), |path| File::create_new(path))?
                .into_parts();
            Ok((file, Some(temporary)))
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_file_leaves_the_old_one_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.png");
        write_aside(&path, b"old").unwrap();
        let mut file = Aside::create(&path).unwrap();
        file.write_all(&[0; 100_000]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        drop(file);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write_aside(&link, b"new").unwrap();
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert!(link.is_symlink());
    }

    #[test]
    fn a_full_disk_is_named_with_the_file_and_the_fix() {
        let error = cannot_write(Path::new("snake.sav"), &io::ErrorKind::StorageFull.into());
        assert_eq!(error.to_string(), "cannot write snake.sav: the disk is full. Free some space");
    }
}
