//! A cart's save on disk, which survives a kill at any moment and another console beside it.
//!
//! Its folder holds `current.save`, `previous.save`, and `backups/` of saves that were set aside.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, bail};
use dotori_sdk::abi::limits;

use super::{
    aside::{TEMPORARY_PREFIX, cannot_write},
    home::{files_in, make_folder_for, next_numbered, number_of},
    write_aside,
};

/// A file is this, the CRC-32 of the data, and the data.
const MAGIC: &[u8] = b"dotori-save 1\n";

/// One cart's save.
#[derive(Clone, Debug)]
pub struct SaveFile {
    folder: PathBuf,
}

/// A save that was set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub number: u32,
    pub written: SystemTime,
    pub data: Vec<u8>,
}

enum Found {
    Nothing,
    Damaged,
    Data(Vec<u8>),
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
        let _lock = self.lock()?;
        let mut displaced = false;
        match read(&self.current())? {
            Found::Data(found) if found == data => return Ok(false),
            Found::Data(found) => {
                displaced = found != known;
                if displaced {
                    self.add_backup(&found)?;
                }
                write_aside(&self.previous(), &encode(&found))?;
            }
            Found::Damaged => {
                let kept = next_numbered(&self.folder, "damaged", "save");
                fs::copy(self.current(), &kept).map_err(|error| cannot_write(&kept, &error))?;
            }
            Found::Nothing => {}
        }
        write_aside(&self.current(), &encode(data))?;
        Ok(displaced)
    }

    /// Sets a save aside, unless it is empty or the newest backup already.
    pub fn back_up(&self, data: &[u8]) -> Result<()> {
        if data.is_empty() {
            return Ok(());
        }
        let _lock = self.lock()?;
        self.add_backup(data)
    }

    /// The backups that can be read, newest first.
    pub fn backups(&self) -> impl Iterator<Item = Backup> + use<> {
        let files = files_in(&self.folder.join("backups")).into_iter();
        let mut files: Vec<_> =
            files.filter_map(|it| Some((number_of(&it, "save")?, it))).collect();
        files.sort();
        files.into_iter().rev().filter_map(|(number, path)| {
            let Found::Data(data) = read(&path).ok()? else { return None };
            Some(Backup { number, written: path.metadata().ok()?.modified().ok()?, data })
        })
    }

    fn add_backup(&self, data: &[u8]) -> Result<()> {
        if self.backups().next().is_some_and(|newest| newest.data == data) {
            return Ok(());
        }
        let path = next_numbered(&self.folder.join("backups"), "save", "save");
        make_folder_for(&path)?;
        write_aside(&path, &encode(data))
    }

    /// Keeps other consoles out until the file is dropped, or this one is killed.
    fn lock(&self) -> Result<File> {
        let (current, path) = (self.current(), self.folder.join("lock"));
        make_folder_for(&current)?;
        let file = File::create(path).map_err(|error| cannot_write(&current, &error))?;
        for _ in 0..500 {
            // A file system with no locks is used without them.
            if !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
                self.sweep();
                return Ok(file);
            }
            thread::sleep(Duration::from_millis(10));
        }
        bail!("cannot write {}: another console is holding it. Close that one", current.display())
    }

    /// Removes what a killed console was in the middle of writing.
    fn sweep(&self) {
        for path in files_in(&self.folder) {
            let name = path.file_name().unwrap_or_default();
            if name.to_string_lossy().starts_with(TEMPORARY_PREFIX) {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn current(&self) -> PathBuf {
        self.folder.join("current.save")
    }

    fn previous(&self) -> PathBuf {
        self.folder.join("previous.save")
    }
}

fn encode(data: &[u8]) -> Vec<u8> {
    [MAGIC, &crc32fast::hash(data).to_le_bytes(), data].concat()
}

fn read(path: &Path) -> Result<Found> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let mut bytes = Vec::new();
    let most = (MAGIC.len() + 4 + limits::SAVE_BYTES) as u64;
    match File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
            return Ok(Found::Nothing);
        }
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let data = bytes.get(MAGIC.len() + 4..).filter(|data| encode(data) == bytes);
    Ok(data.map_or(Found::Damaged, |data| Found::Data(data.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save_with(versions: &[&[u8]]) -> (tempfile::TempDir, SaveFile) {
        let home = tempfile::tempdir().unwrap();
        let save = SaveFile::new(home.path().join("사용자 é").join("snake"));
        for data in versions {
            assert!(!save.store(&save.load().unwrap().0, data).unwrap());
        }
        (home, save)
    }

    fn backups(save: &SaveFile) -> Vec<Vec<u8>> {
        save.backups().map(|backup| backup.data).collect()
    }

    #[test]
    fn a_save_reads_back_at_any_size_under_a_name_that_is_not_ascii() {
        for data in [&[][..], b"best 12", &[7; limits::SAVE_BYTES]] {
            let (_home, save) = save_with(&[b"first", data]);
            assert_eq!(save.load().unwrap(), (data.into(), None));
        }
    }

    #[test]
    fn a_file_cut_at_any_byte_gives_the_previous_save_and_says_so() {
        let (_home, save) = save_with(&[b"old", b"new"]);
        let whole = fs::read(save.current()).unwrap();
        for length in 0..whole.len() {
            fs::write(save.current(), &whole[..length]).unwrap();
            let (data, remark) = save.load().unwrap();
            assert_eq!(data, b"old");
            assert!(remark.unwrap().ends_with("is damaged, so the save before it is used"));
        }
    }

    #[test]
    fn a_damaged_file_is_kept_and_never_replaces_the_previous_one() {
        let (_home, save) = save_with(&[b"old", b"new"]);
        fs::write(save.current(), "garbled").unwrap();
        save.store(b"old", b"newer").unwrap();
        assert_eq!(fs::read(save.folder.join("damaged-0001.save")).unwrap(), b"garbled");
        assert_eq!(fs::read(save.previous()).unwrap(), encode(b"old"));
    }

    #[test]
    fn what_another_console_wrote_becomes_a_backup() {
        let (_home, save) = save_with(&[b"start"]);
        assert!(!save.store(b"start", b"theirs").unwrap());
        assert!(save.store(b"start", b"ours").unwrap());
        assert_eq!(save.load().unwrap().0, b"ours");
        assert_eq!(backups(&save), [b"theirs"]);
    }

    #[test]
    fn consoles_that_write_at_once_lose_no_save() {
        let (_home, save) = save_with(&[]);
        thread::scope(|scope| {
            for console in 1..=4 {
                let save = &save;
                scope.spawn(move || save.store(&[], &[console]).unwrap());
            }
        });
        let mut all = backups(&save);
        all.push(save.load().unwrap().0);
        all.sort();
        assert_eq!(all, [[1], [2], [3], [4]]);
    }

    #[test]
    fn a_later_backup_never_replaces_an_earlier_one() {
        let (_home, save) = save_with(&[]);
        [b"best", b"poor", b"poor"].iter().for_each(|data| save.back_up(*data).unwrap());
        assert_eq!(backups(&save), [b"poor", b"best"]);
    }

    #[test]
    fn what_a_killed_console_left_half_written_is_swept_away() {
        let (_home, save) = save_with(&[b"old"]);
        let litter = save.folder.join(format!("{TEMPORARY_PREFIX}x1"));
        fs::write(&litter, "dotori-sa").unwrap();
        assert_eq!(save.load().unwrap(), (b"old".into(), None));
        save.store(b"old", b"new").unwrap();
        assert!(!litter.exists());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_reported_and_the_save_stays() {
        let (_home, save) = save_with(&[b"old"]);
        std::os::unix::fs::symlink("/dev/full", save.previous()).unwrap();
        let error = save.store(b"old", b"new").unwrap_err().to_string();
        assert!(error.ends_with("the disk is full. Free some space"), "{error}");
        assert_eq!(save.load().unwrap(), (b"old".into(), None));
    }
}
