//! A disk that is full or read-only: the console says so, loses nothing, and recovers.

use std::{
    collections::BTreeMap,
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    path::PathBuf,
};

use crate::{
    harness::{Console, Desktop, eventually, numbers_after},
    small_disk::SmallDisk,
    support::{Exit, dotori, files_under, new_cart, scratch},
};

/// Every file on the disk, but for the empty locks.
fn contents(disk: &SmallDisk) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = files_under(&disk.path("")).into_iter();
    let files = files.filter(|path| !path.ends_with("lock") && !path.ends_with("ballast"));
    files.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

fn start<'a>(desktop: &'a Desktop, disk: &SmallDisk, arguments: &str) -> Console<'a> {
    let command = desktop.console(&format!("run {arguments} --mute --scale 1"));
    Console::start(desktop, &mut disk.around(&command))
}

/// Plays through a fault that comes and goes, and then leaves while it lasts.
fn play_through(cause: &str, fault: impl Fn(&SmallDisk, bool)) {
    let desktop = Desktop::start();
    let disk = SmallDisk::at(desktop.home());
    let play = |arguments| start(&desktop, &disk, arguments);
    play("probe --frames 0").exits_with(0);
    let console = play("probe").focused();
    let save = || fs::read(disk.path("saves/probe/current.save")).ok();
    let changes_from = |old| eventually(|| (save() != old).then_some(()).ok_or("not saved".into()));
    console.tap("z");
    changes_from(None);

    fault(&disk, true);
    let before = contents(&disk);
    let old = save();
    console.tap("z").says(&format!("current.save: {cause}")).says("Playing on without saving");
    console.tap("z").says("counted 3");
    // Each new try has a partial file for a moment.
    eventually(|| (contents(&disk) == before).then_some(()).ok_or("the files changed".into()));
    fault(&disk, false);
    changes_from(old);

    fault(&disk, true);
    let before = contents(&disk);
    console.tap("z").says("counted 4");
    console.steer("alt+F4 Up").tap("Return");
    let log = console.exits_with(1);
    assert!(log.contains("its latest progress not saved"), "{log}");
    let log = play("probe --frames 0").exits_with(0);
    assert_eq!((numbers_after(&log, "started with"), contents(&disk)), (vec![3], before));

    let console = play("probe").focused();
    console.tap("z").says("Playing on without saving").steer("alt+F4");
    fault(&disk, false);
    console.tap("Return");
    console.exits_with(0);
    assert_eq!(numbers_after(&play("probe --frames 0").exits_with(0), "started with"), [4]);
}

#[test]
#[ignore = "needs Xvfb and a user namespace"]
fn the_game_plays_through_a_full_disk() {
    play_through("the disk is full", |disk, on| if on { disk.fill() } else { disk.make_room() });
}

#[test]
#[ignore = "needs Xvfb and a user namespace"]
fn the_game_plays_through_a_read_only_disk() {
    play_through("the disk is read-only", |disk, on| disk.remount(if on { "ro" } else { "rw" }));
}

#[test]
#[ignore = "needs Xvfb and a user namespace"]
fn the_game_plays_through_a_read_only_folder() {
    play_through("permission is denied", |disk, on| {
        let mode = Permissions::from_mode(if on { 0o555 } else { 0o755 });
        fs::set_permissions(disk.path("saves/probe"), mode).unwrap();
    });
}

#[test]
#[ignore = "needs Xvfb and a user namespace"]
fn everything_else_that_a_window_writes_names_the_full_disk_and_spares_the_old_files() {
    let desktop = Desktop::start();
    let disk = SmallDisk::at(desktop.path("disk"));
    let play = || {
        let mut command = desktop.console("run probe --mute --scale 1 --record disk/run.replay");
        Console::start(&desktop, &mut disk.around(command.env("DOTORI_HOME", "disk"))).focused()
    };
    let first = play();
    first
        .tap("z")
        .says("counted 1")
        .steer("Escape Down Down Return Return")
        .tap("F1")
        .says("Saved");
    first.close(0);
    fs::write(disk.path("saves/probe/current.save"), "damaged").unwrap();
    disk.fill();
    let before = contents(&disk);
    assert!(before.contains_key(&disk.path("states/probe/1.replay")));

    let console = play();
    let refuses = |key: &str, file: &str| {
        console.tap(key).says(&format!("{file}: the disk is full. Free some space"));
    };
    refuses("z", "current.save");
    refuses("F1", "probe-0002.png");
    refuses("F2", "probe-0002.gif");
    refuses("F3", "probe-0002.replay");
    console.steer("Escape Down Down Return Left Return");
    refuses("Return", "1.replay");
    refuses("v", "crashes/probe-0001.replay");
    refuses("F11", "settings.toml");
    console.process.signal("TERM");
    assert!(console.exits_with(1).contains("run.replay: the disk is full"));
    assert_eq!(contents(&disk), before);
}

#[test]
#[ignore = "needs a user namespace and the wasm32 target"]
fn a_command_that_runs_out_of_room_names_its_file_and_spares_the_old_one() {
    let scratch = scratch();
    let here = scratch.path();
    let disk = SmallDisk::at(scratch.path().join("disk"));
    new_cart(here, "cramped");
    for (arguments, name) in [
        ("render snake --scale 8", "old.png"),
        ("render snake --frames 600", "old.gif"),
        ("render snake --frames 600", "old.wav"),
        ("preview cramped/assets/sounds.sfx", "old.wav"),
        ("pack cramped", "old.cart"),
    ] {
        // The write fails part of the way in, as one page is left for it.
        fs::write(disk.path(name), "precious").unwrap();
        fs::write(disk.path("page"), "x").unwrap();
        disk.fill();
        fs::remove_file(disk.path("page")).unwrap();
        let before = contents(&disk);
        let command = dotori(here, &format!("{arguments} -o disk/{name}"));
        let sentence =
            format!("error: cannot write disk/{name}: the disk is full. Free some space");
        disk.around(&command).fails_saying(&sentence);
        assert_eq!(contents(&disk), before, "{arguments}");
        disk.make_room();
    }
}
