//! Tries a rename again while Windows refuses it, as it does while a virus scanner reads the file.

use std::{io, path::Path, thread, time::Duration};

use tempfile::{PathPersistError, TempPath};

const PAUSE: Duration = Duration::from_millis(20);
/// With the pause, this makes a second.
const MAX_RETRIES: u32 = 50;

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
const WINDOWS_BUSY_CODES: [i32; 3] = [5, 32, 33];

type Renamed = Result<(), PathPersistError>;

/// Moves `file` to `target` with one of `TempPath`'s methods.
pub(super) fn rename<'a>(
    file: TempPath,
    target: &'a Path,
    persist: impl Fn(TempPath, &'a Path) -> Renamed,
) -> Renamed {
    let busy_codes: &[i32] = if cfg!(windows) { &WINDOWS_BUSY_CODES } else { &[] };
    retry(file, |file| persist(file, target), busy_codes, thread::sleep)
}

fn retry(
    mut file: TempPath,
    mut attempt: impl FnMut(TempPath) -> Renamed,
    busy_codes: &[i32],
    mut sleep: impl FnMut(Duration),
) -> Renamed {
    let is_busy =
        |error: &io::Error| error.raw_os_error().is_some_and(|it| busy_codes.contains(&it));
    for _ in 0..MAX_RETRIES {
        match attempt(file) {
            Err(refusal) if is_busy(&refusal.error) => file = refusal.path,
            done => return done,
        }
        sleep(PAUSE);
    }
    attempt(file)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// What the target holds after a rename that is refused at first, and the milliseconds slept.
    fn refused(times: u32, code: i32) -> (String, u128) {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("current.save");
        fs::write(&target, "old").unwrap();
        let file = tempfile::NamedTempFile::new_in(folder.path()).unwrap().into_temp_path();
        fs::write(&file, "new").unwrap();
        let mut attempts = 0;
        let attempt = |path: TempPath| {
            attempts += 1;
            if attempts <= times {
                return Err(PathPersistError { error: io::Error::from_raw_os_error(code), path });
            }
            path.persist(&target)
        };
        let mut slept = Duration::ZERO;
        let renamed = retry(file, attempt, &WINDOWS_BUSY_CODES, |pause| slept += pause);
        let contents = fs::read_to_string(&target).unwrap();
        assert_eq!(renamed.is_ok(), contents == "new");
        (contents, slept.as_millis())
    }

    #[test]
    fn a_busy_file_is_waited_for_up_to_a_second() {
        assert_eq!(refused(0, 5), ("new".into(), 0));
        for code in [5, 32, 33] {
            assert_eq!(refused(3, code), ("new".into(), 60));
        }
        assert_eq!(refused(u32::MAX, 32), ("old".into(), 1000));
    }

    #[test]
    fn a_full_disk_is_not_waited_for() {
        assert_eq!(refused(1, 112), ("old".into(), 0));
    }
}
