//! What only a real disk can show about a save.

use std::{fs, thread};

use anyhow::Result;
use dotori_desktop::disk::Home;
use dotori_machine::saves::SaveChange;
use dotori_sdk::abi::limits;
use dotori_shell::storage::SaveFolder;

fn store(home: &Home, known: &[u8], data: &[u8]) -> Result<()> {
    SaveFolder::new(home, "snake").commit(&SaveChange::store(known, data)).map(drop)
}

fn load(home: &Home) -> (Vec<u8>, Vec<String>) {
    let stored = SaveFolder::new(home, "snake").load().unwrap();
    (stored.save, stored.warnings)
}

#[test]
fn a_save_reads_back_at_any_size_under_a_name_that_is_not_ascii() {
    for data in [&[][..], b"best 12", &[7; limits::SAVE_BYTES]] {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("사용자 é"));
        store(&home, b"", b"first").unwrap();
        store(&home, b"first", data).unwrap();
        assert_eq!(load(&home), (data.into(), vec![]));
    }
}

#[test]
fn consoles_that_write_at_once_lose_no_save() {
    let folder = tempfile::tempdir().unwrap();
    let home = &Home::at(folder.path());
    thread::scope(|scope| {
        for console in 1..=4 {
            scope.spawn(move || store(home, &[], &[console]).unwrap());
        }
    });
    let backups = SaveFolder::new(home, "snake").backups();
    let mut all: Vec<_> = backups.into_iter().map(|backup| backup.data).collect();
    all.push(load(home).0);
    all.sort();
    assert_eq!(all, [[1], [2], [3], [4]]);
}

#[test]
fn a_damaged_file_of_any_size_is_kept_whole() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    store(&home, b"", b"old").unwrap();
    let saves = folder.path().join("saves/snake");
    fs::write(saves.join("current.save"), [7; 100_000]).unwrap();
    store(&home, b"", b"new").unwrap();
    assert_eq!(fs::read(saves.join("damaged-0001.save")).unwrap(), [7; 100_000]);
}

#[test]
fn a_file_in_the_way_of_a_folder_is_named_and_the_save_stays() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    store(&home, b"", b"theirs").unwrap();
    fs::write(folder.path().join("saves/snake/backups"), "in the way").unwrap();
    let error = store(&home, b"", b"ours").unwrap_err().to_string();
    assert!(error.contains("a file stands where its folder should be"), "{error}");
    assert_eq!(load(&home), (b"theirs".into(), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_the_save_stays() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    store(&home, b"", b"old").unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("saves/snake/previous.save"))
        .unwrap();
    let error = store(&home, b"old", b"new").unwrap_err().to_string();
    assert!(error.ends_with("the disk is full. Free some space"), "{error}");
    assert_eq!(load(&home), (b"old".into(), vec![]));
}
