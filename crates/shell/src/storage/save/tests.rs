//! Saves that are damaged, newer, or shared with another console.

use super::*;
use crate::tests::MemoryStore;

impl SaveFolder<'_> {
    /// Returns whether another console's save was displaced.
    fn store(&self, known: &[u8], data: &[u8]) -> Result<bool> {
        Ok(self.commit(&SaveChange::store(known, data))? == Some(Displaced::FromOtherConsole))
    }

    fn back_up(&self, data: &[u8]) -> Result<()> {
        self.store.apply(&self.backup_folder().add(data))
    }

    /// The save, and the first warning.
    fn read(&self) -> Result<(Vec<u8>, Option<String>)> {
        self.load().map(|stored| (stored.save, stored.warnings.into_iter().next()))
    }
}

fn save_with<'a>(store: &'a MemoryStore, versions: &[&[u8]]) -> SaveFolder<'a> {
    let save = SaveFolder::new(store, "snake");
    for data in versions {
        assert!(!save.store(&save.read().unwrap().0, data).unwrap());
    }
    save
}

fn backups(save: &SaveFolder<'_>) -> Vec<Vec<u8>> {
    save.backups().into_iter().map(|backup| backup.data).collect()
}

#[test]
fn a_file_cut_at_any_byte_gives_the_previous_save_and_says_so() {
    let store = MemoryStore::new();
    let save = save_with(&store, &[b"old", b"new"]);
    let whole = store.bytes(&save.path(CURRENT));
    for length in 0..whole.len() {
        store.write(&save.path(CURRENT), &whole[..length]);
        let (data, remark) = save.read().unwrap();
        assert_eq!(data, b"old");
        assert!(remark.unwrap().ends_with("is damaged, so the save before it is used"));
    }
}

#[test]
fn a_damaged_file_is_kept_and_never_replaces_the_previous_one() {
    let store = MemoryStore::new();
    let save = save_with(&store, &[b"old", b"new"]);
    store.write(&save.path(CURRENT), "garbled");
    save.store(b"old", b"newer").unwrap();
    assert_eq!(store.bytes(&save.path("damaged-0001.save")), b"garbled");
    assert_eq!(store.bytes(&save.path(PREVIOUS)), SAVE.encode(b"old"));
}

#[test]
fn what_another_console_wrote_becomes_a_backup() {
    let store = MemoryStore::new();
    let save = save_with(&store, &[b"start"]);
    assert!(!save.store(b"start", b"theirs").unwrap());
    assert!(save.store(b"start", b"ours").unwrap());
    assert_eq!(save.read().unwrap().0, b"ours");
    assert_eq!(backups(&save), [b"theirs"]);
}

#[test]
fn two_consoles_that_take_turns_keep_one_backup_and_leave_the_players_own() {
    let store = MemoryStore::new();
    let save = save_with(&store, &[b"start"]);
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
    let store = MemoryStore::new();
    let save = save_with(&store, &[b"ours"]);
    save.store(b"", b"theirs").unwrap();
    save.back_up(b"ours").unwrap();
    save.store(b"ours", b"from a state").unwrap();
    assert_eq!(backups(&save), [&b"theirs"[..], b"ours"]);
}

#[test]
fn every_different_backup_is_kept_once_with_the_latest_first() {
    let store = MemoryStore::new();
    let save = save_with(&store, &[]);
    for it in [b"best", b"poor", b"poor", b"fair", b"poor"].iter() {
        save.back_up(*it).unwrap();
    }
    assert_eq!(backups(&save), [b"poor", b"fair", b"best"]);
}

#[test]
fn the_file_is_as_the_specification_shows() {
    let store = MemoryStore::new();
    let save = save_with(&store, &[b"123456789"]);
    // The check value that every CRC-32 catalogue gives for those digits is cbf43926.
    assert_eq!(store.bytes(&save.path(CURRENT)), b"dotori-save 1\n\x26\x39\xf4\xcb123456789");
}

#[test]
fn a_newer_consoles_file_is_refused_and_left_alone() {
    const NEWER: &[u8] = b"dotori-save 12\n\xff anything";
    for name in ["current.save", "previous.save"] {
        let store = MemoryStore::new();
        let save = save_with(&store, &[b"old"]);
        store.write(&save.path(CURRENT), "garbled");
        store.write(&save.path(name), NEWER);
        for error in [save.read().unwrap_err(), save.store(b"", b"new").unwrap_err()] {
            let words = format!("{name} is in format 12, and this console reads up to 1");
            assert!(error.to_string().contains(&words), "{error}");
        }
        assert_eq!(store.bytes(&save.path(name)), NEWER);
    }
}

#[test]
fn a_missing_file_gives_the_previous_save_which_a_stranger_does_not_destroy() {
    let store = MemoryStore::new();
    let save = save_with(&store, &[b"old", b"new"]);
    store.remove(&save.path(CURRENT));
    let (data, warning) = save.read().unwrap();
    assert_eq!(data, b"old");
    assert!(warning.unwrap().ends_with("is missing, so the save before it is used"));
    save.store(b"", b"fresh").unwrap();
    save.store(b"fresh", b"fresher").unwrap();
    assert_eq!(backups(&save), [b"old"]);
}
