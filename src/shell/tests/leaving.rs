//! Leaving a game whose save or recording cannot be written.

use std::fs;

use super::{
    carts,
    rig::{Disk, Rig},
};
use crate::shell::{
    Event, Options,
    input::KeyCode::*,
    menu::{Command, List},
};

/// A game with progress that a file in the way keeps from being saved.
fn unsaved() -> Rig {
    let mut rig = Rig::kite();
    rig.disk.write("saves", "in the way");
    rig.tap(&[Space]);
    rig
}

#[test]
fn quitting_waits_until_the_save_is_written() {
    let mut rig = unsaved();
    assert_eq!(rig.send(Event::Quit).question(), Some("Not saved"));
    assert_eq!(rig.tap(&[Enter]).question(), Some("Still not saved"));
    assert!(!rig.shell.is_done());
    fs::remove_file(rig.disk.path("saves")).unwrap();
    assert!(rig.tap(&[Enter]).shell.is_done());
    assert_eq!(rig.quit().play(carts::kite()).cart().gusts, 1);
}

#[test]
fn the_launcher_and_a_dropped_cartridge_wait_too() {
    let mut rig = unsaved();
    assert_eq!(rig.choose("Launcher").question(), Some("Not saved"));
    assert_eq!(rig.tap(&[Escape]).cart().gusts, 1);

    let file = rig.disk.write("square.cart", carts::square("square", "1", 1, false).bytes());
    rig.send(Event::Dropped(file)).until(|rig| rig.question() == Some("Not saved"));
    fs::remove_file(rig.disk.path("saves")).unwrap();
    assert_eq!(rig.tap(&[Enter]).session().cart().game.info().id, "square");
    assert_eq!(rig.quit().play(carts::kite()).cart().gusts, 1);
}

#[test]
fn a_restart_keeps_what_could_not_be_written() {
    let mut rig = unsaved();
    assert_eq!(rig.choose("Restart").cart().gusts, 1);
    fs::remove_file(rig.disk.path("saves")).unwrap();
    assert_eq!(rig.quit().play(carts::kite()).cart().gusts, 1);
}

#[test]
fn giving_up_or_a_signal_ends_in_failure() {
    let mut rig = unsaved();
    assert!(rig.choose("Quit").choose("Leave without saving").shell.is_done());
    assert!(rig.shell.finish().is_err());

    let mut rig = unsaved();
    assert!(rig.send(Event::Terminate).shell.is_done());
    assert!(rig.shell.finish().is_err());
}

#[test]
fn a_recording_that_cannot_be_written_is_asked_about() {
    let disk = Disk::new();
    let record = Some(disk.path("gone/run.replay"));
    let mut rig = disk.play_with(carts::kite(), Options { record, ..Options::default() });
    assert_eq!(rig.wait(9).send(Event::Quit).question(), Some("Not saved"));
    fs::create_dir(disk.path("gone")).unwrap();
    assert!(rig.send(Event::Quit).shell.is_done());
    let recording = dotori_machine::Replay::open(rig.quit().path("gone/run.replay")).unwrap();
    assert_eq!((recording.ticks(), fs::read_dir(disk.path("gone")).unwrap().count()), (9, 1));
}

#[test]
fn a_restart_keeps_the_recording_of_the_run_that_it_ends() {
    let disk = Disk::new();
    let record = Some(disk.path("run.replay"));
    let mut rig = disk.play_with(carts::kite(), Options { record, ..Options::default() });
    rig.wait(9).shell.obey(Command::Restart);
    rig.wait(4);
    rig.quit();
    let ticks = |name| dotori_machine::Replay::open(disk.path(name)).unwrap().ticks();
    assert_eq!(["run-0001.replay", "run.replay"].map(ticks), [9, 4]);
}

#[test]
fn the_question_gives_the_cause() {
    let mut rig = Rig::kite();
    let error = anyhow::anyhow!(
        "cannot write /home/ada/.local/share/dotori/saves/kite/current.save: the disk is full. \
         Free some space"
    );
    rig.tap(&[Escape]).shell.menu.as_mut().unwrap().main = List::unsaved(&error, false);
    rig.snapshot("unsaved");
}
