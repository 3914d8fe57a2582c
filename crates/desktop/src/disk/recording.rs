//! Writes the file of `--record`, and loses neither it nor what had its name.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use anyhow::{Context, Result};

use super::{
    AtomicFile, FileKind,
    folder::{folder_of, wait_for_lock},
    write_numbered,
};
use crate::terminal;

/// Writes a replay at `path`. One that is there already is kept beside it, as `STEM-0007.ENDING`.
pub fn write_recording(path: &Path, replay: &[u8]) -> Result<()> {
    // A link stays a link, so what is replaced and kept is the file that it leads to.
    let target = if path.is_symlink() { fs::canonicalize(path).ok() } else { None };
    let target = target.as_deref().unwrap_or(path);
    let folder = folder_of(target);
    let write_beside = |bytes: &[u8]| {
        let stem = target.file_stem().unwrap_or_default().to_string_lossy();
        let ending = target.extension().unwrap_or_default().to_string_lossy();
        write_numbered(folder, &stem, &ending, |file| Ok(file.write_all(bytes)?))
    };
    let name = path.display();

    // Two consoles that end together take turns, where the system can lock a folder.
    let _lock = File::open(folder).inspect(|folder| _ = wait_for_lock(folder));
    // The name was checked before the run, and may have been taken during it.
    if let Some(kind) = FileKind::Replay.conflict_at(target) {
        let beside = write_beside(replay)?;
        terminal::warn(format_args!("{name} is {kind}, so the recording is {}", beside.display()));
        return Ok(());
    }
    let new = AtomicFile::staged(path, replay)?;
    if target.is_file() {
        let old = fs::read(target).with_context(|| format!("cannot read {name}"))?;
        if !old.is_empty() && old != replay {
            let kept = write_beside(&old)?;
            terminal::note(format_args!("The earlier {name} is kept as {}", kept.display()));
        }
    }
    new.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::files_in;

    fn replay(ticks: u32) -> String {
        format!("dotori-replay 1\n{ticks}\n")
    }

    /// Each file of the folder, as its name and then its text.
    fn contents(folder: &Path) -> Vec<String> {
        let describe = |path: &Path| {
            let name = path.file_name().unwrap().display();
            format!("{name}: {}", fs::read_to_string(path).unwrap())
        };
        files_in(folder).iter().map(|path| describe(path)).collect()
    }

    #[test]
    fn each_recording_that_is_replaced_is_kept_once() {
        for ending in [".replay", ""] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(format!("a{ending}"));
            for ticks in [1, 2, 2, 3] {
                write_recording(&path, replay(ticks).as_bytes()).unwrap();
            }
            let mut wanted = [("a-0001", 1), ("a-0002", 2), ("a", 3)]
                .map(|(stem, ticks)| format!("{stem}{ending}: {}", replay(ticks)));
            let mut found = contents(folder.path());
            wanted.sort();
            found.sort();
            assert_eq!(found, wanted);
        }
    }

    #[test]
    fn a_file_of_another_kind_keeps_its_name_and_the_recording_goes_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.txt");
        fs::write(&path, "mine").unwrap();
        write_recording(&path, replay(1).as_bytes()).unwrap();
        assert_eq!(
            contents(folder.path()),
            ["notes-0001.txt: dotori-replay 1\n1\n", "notes.txt: mine"]
        );
    }

    #[cfg(unix)]
    #[test]
    fn consoles_that_end_together_all_keep_their_recordings() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("a.replay");
        std::thread::scope(|scope| {
            for ticks in 1..=4 {
                scope.spawn(move || write_recording(path, replay(ticks).as_bytes()).unwrap());
            }
        });
        let files = files_in(folder.path());
        let found: std::collections::BTreeSet<_> =
            files.iter().map(|it| fs::read_to_string(it).unwrap()).collect();
        assert_eq!(found, (1..=4).map(replay).collect());
    }
}
