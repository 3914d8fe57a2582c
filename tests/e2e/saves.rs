//! Saves, however the console ends. The `stress` tests add kills and failing disks.

use std::fs;

use crate::harness::{Desktop, numbers_after};

/// The number that ends the last line to start with `words`.
fn last_number(log: &str, words: &str) -> u32 {
    numbers_after(log, words).pop().unwrap_or_else(|| panic!("no `{words}` in:\n{log}"))
}

fn on_disk(desktop: &Desktop) -> u32 {
    let log = desktop.run("run hoarder --mute --frames 0");
    assert!(!log.contains("warning"), "{log}");
    last_number(&log, "started with")
}

#[test]
#[ignore = "needs Xvfb"]
fn every_orderly_exit_writes_the_very_last_tick_and_the_recording() {
    let desktop = Desktop::start();
    for way in ["INT", "TERM", "HUP", "close"] {
        let console = desktop.open("run hoarder --scale 1 --record run.replay");
        console.says_times("stored", 5);
        let log = if way == "close" {
            console.close(0)
        } else {
            console.process.signal(way);
            console.exits_with(0)
        };
        assert_eq!(on_disk(&desktop), last_number(&log, "stored"), "{way}");
        let played = format!("played {} ticks", log.matches("stored").count());
        assert!(desktop.run("verify hoarder --replay run.replay").contains(&played), "{way}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_nowhere_to_save_the_game_plays_on_and_says_so_once() {
    let desktop = Desktop::start();
    fs::write(desktop.home(), "a file, in which not even root can make a folder").unwrap();
    let log = desktop.run("run hoarder --mute --scale 1 --frames 60");
    assert_eq!(log.matches("Playing on without saving").count(), 1, "{log}");
    assert_eq!(last_number(&log, "stored"), 60);
}

#[test]
#[ignore = "needs Xvfb"]
fn two_consoles_on_one_save_keep_both() {
    let desktop = Desktop::start();
    let first = desktop.open("run probe --scale 1 --frames 1000000");
    let second = desktop.open("run probe --scale 1");
    second.tap("z z z").says("counted 3");
    second.close(0);
    let first = first.focused();
    first.tap("z").says("another console changed this save");
    first.close(0);

    assert!(desktop.run("run probe --mute --frames 0").contains("started with 1"));
    let saves = desktop.home().join("saves/probe");
    fs::copy(saves.join("backups/save-0001.displaced"), saves.join("current.save")).unwrap();
    assert!(desktop.run("run probe --mute --frames 0").contains("started with 3"));
}
