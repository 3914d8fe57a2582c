//! Consoles that all keep writing one save.

use std::fs;

use crate::{
    harness::{Console, Desktop, numbers_after},
    support::files_under,
};

#[test]
#[ignore = "needs Xvfb"]
fn each_console_keeps_its_last_save_and_backups_do_not_pile_up() {
    let desktop = Desktop::start();
    let folder = desktop.home().join("saves/hoarder");
    // Their lengths tell their last saves apart.
    let consoles = [300, 301, 302].map(|frames| {
        let arguments = format!("run hoarder --mute --scale 1 --frames {frames}");
        Console::start(&desktop, &mut desktop.console(&arguments))
    });
    let logs = consoles.map(|console| console.exits_with(0));
    let warnings = logs.iter().flat_map(|log| log.lines()).filter(|it| it.starts_with("warning"));
    let warnings: Vec<_> = warnings.collect();
    let is_expected = |line: &&str| line.contains("another console changed this save");
    assert!(!warnings.is_empty() && warnings.iter().all(is_expected), "{warnings:?}");

    let current = folder.join("current.save");
    let backups = files_under(&folder.join("backups"));
    assert!(backups.len() <= 3, "{backups:?}");
    let started_with =
        || numbers_after(&desktop.run("run hoarder --mute --frames 0"), "started with");
    let mut kept = started_with();
    for backup in backups {
        fs::copy(backup, &current).unwrap();
        kept.extend(started_with());
    }
    for log in logs {
        let last = numbers_after(&log, "stored").pop().unwrap();
        assert!(kept.contains(&last), "{last} is not among {kept:?}");
    }
}
