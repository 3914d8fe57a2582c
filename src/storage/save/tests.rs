//! Saves that are damaged, newer, or shared with another console.

use std::{fs, thread};

use dotori_sdk::abi::limits;

use super::*;

impl SaveFile {
    /// Returns whether another console's save was displaced.
    fn store(&self, known: &[u8], data: &[u8]) -> Result<bool> {
        Ok(self.commit(&SaveChange::store(known, data))? == Some(Displaced::FromOtherConsole))
    }

    fn back_up(&self, data: &[u8]) -> Result<()> {
        self.backup_folder().add(data)
    }

    /// The save, and the first warning.
    fn read(&self) -> Result<(Vec<u8>, Option<String>)> {
        self.load().map(|stored| (stored.save, stored.warnings.into_iter().next()))
    }
}

fn save_with(versions: &[&[u8]]) -> (tempfile::TempDir, SaveFile) {
    let home = tempfile::tempdir().unwrap();
    let save = SaveFile::new(home.path().join("사용자 é").join("snake"));
    for data in versions {
        assert!(!save.store(&save.read().unwrap().0, data).unwrap());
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
        assert_eq!(save.read().unwrap(), (data.into(), None));
    }
}

#[test]
fn a_file_cut_at_any_byte_gives_the_previous_save_and_says_so() {
    let (_home, save) = save_with(&[b"old", b"new"]);
    let whole = fs::read(save.current()).unwrap();
    for length in 0..whole.len() {
        fs::write(save.current(), &whole[..length]).unwrap();
        let (data, remark) = save.read().unwrap();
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
    assert_eq!(fs::read(save.previous()).unwrap(), SAVE.encode(b"old"));
}

#[test]
fn what_another_console_wrote_becomes_a_backup() {
    let (_home, save) = save_with(&[b"start"]);
    assert!(!save.store(b"start", b"theirs").unwrap());
    assert!(save.store(b"start", b"ours").unwrap());
    assert_eq!(save.read().unwrap().0, b"ours");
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
    all.push(save.read().unwrap().0);
    all.sort();
    assert_eq!(all, [[1], [2], [3], [4]]);
}

#[test]
fn two_consoles_that_take_turns_keep_one_backup_and_leave_the_players_own() {
    let (_home, save) = save_with(&[b"start"]);
    save.back_up(b"start").unwrap();
    let mut known = [b"start".to_vec(), b"start".to_vec()];
    for turn in 0..20 {
        save.store(&known[turn % 2], &[turn as u8]).unwrap();
        known[turn % 2] = vec![turn as u8];
    }
    assert_eq!(save.read().unwrap().0, [19]);
    assert_eq!(backups(&save), [&[18][..], b"start"]);
}

#[test]
fn a_displaced_save_that_the_player_also_set_aside_outlives_its_successor() {
    let (_home, save) = save_with(&[b"ours"]);
    save.store(b"", b"theirs").unwrap();
    save.back_up(b"ours").unwrap();
    save.store(b"ours", b"from a state").unwrap();
    assert_eq!(backups(&save), [&b"theirs"[..], b"ours"]);
}

#[test]
fn every_different_backup_is_kept_once_with_the_latest_first() {
    let (_home, save) = save_with(&[]);
    [b"best", b"poor", b"poor", b"fair", b"poor"].iter().for_each(|it| save.back_up(*it).unwrap());
    assert_eq!(backups(&save), [b"poor", b"fair", b"best"]);
}

#[test]
fn the_file_is_as_the_specification_shows() {
    let (_home, save) = save_with(&[b"123456789"]);
    // The check value that every CRC-32 catalogue gives for those digits is cbf43926.
    assert_eq!(fs::read(save.current()).unwrap(), b"dotori-save 1\n\x26\x39\xf4\xcb123456789");
}

#[test]
fn a_newer_consoles_file_is_refused_and_left_alone() {
    const NEWER: &[u8] = b"dotori-save 12\n\xff anything";
    for name in ["current.save", "previous.save"] {
        let (_home, save) = save_with(&[b"old"]);
        fs::write(save.current(), "garbled").unwrap();
        fs::write(save.folder.join(name), NEWER).unwrap();
        for error in [save.read().unwrap_err(), save.store(b"", b"new").unwrap_err()] {
            let words = format!("{name} is in format 12, and this console reads up to 1");
            assert!(error.to_string().contains(&words), "{error}");
        }
        assert_eq!(fs::read(save.folder.join(name)).unwrap(), NEWER);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_the_save_stays() {
    let (_home, save) = save_with(&[b"old"]);
    std::os::unix::fs::symlink("/dev/full", save.previous()).unwrap();
    let error = save.store(b"old", b"new").unwrap_err().to_string();
    assert!(error.ends_with("the disk is full. Free some space"), "{error}");
    assert_eq!(save.read().unwrap(), (b"old".into(), None));
}

#[test]
fn a_missing_file_gives_the_previous_save_which_a_stranger_does_not_destroy() {
    let (_home, save) = save_with(&[b"old", b"new"]);
    fs::remove_file(save.current()).unwrap();
    let (data, warning) = save.read().unwrap();
    assert_eq!(data, b"old");
    assert!(warning.unwrap().ends_with("is missing, so the save before it is used"));
    save.store(b"", b"fresh").unwrap();
    save.store(b"fresh", b"fresher").unwrap();
    assert_eq!(backups(&save), [b"old"]);
}
