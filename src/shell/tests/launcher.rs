//! The boot and the shelf.

use super::{
    carts::{self, square},
    rig::Disk,
};
use crate::shell::{
    Event, Scene, Shell,
    input::{KeyCode::*, PadControl},
    launcher::INSERT_TICKS,
    ui::BOOT_TICKS,
};

#[test]
fn the_boot_chimes_and_ends_by_itself() {
    let mut rig = Disk::new().start(carts::BUNDLED, Shell::launching);
    let peaks = (0..BOOT_TICKS).map(|_| rig.shell.tick().map(i16::unsigned_abs).into_iter().max());
    let peak = peaks.max().flatten().unwrap();
    assert!((4000..32_000).contains(&peak), "{peak}");
    assert_eq!(rig.launcher().entries.len(), 2);
}

#[test]
fn the_press_that_skips_the_boot_silences_it_and_chooses_nothing() {
    let mut rig = Disk::new().start(carts::BUNDLED, Shell::launching);
    rig.wait(50).hold(Enter, 30);
    assert!(rig.launcher().inserting.is_none() && rig.shell.console.chimes.is_silent());
}

#[test]
fn the_demo_plays_round_and_round_and_never_saves() {
    let mut rig = Disk::new().launch();
    let mut frame_after = |ticks| rig.wait(ticks).launcher().demo.as_ref().unwrap().frame().hash();
    let (first, later) = (frame_after(60), frame_after(40));
    assert_ne!(first, later);
    assert_eq!(frame_after(41), first, "the demo is 81 ticks long");
    assert!(!rig.quit().path("saves").exists());
}

#[test]
fn a_pad_alone_goes_to_a_game_and_back_to_the_same_cartridge_and_quits() {
    use PadControl::*;
    let mut rig = Disk::new().launch();
    rig.tap_pad(&[DPadRight, South]).wait(INSERT_TICKS);
    assert_eq!(rig.shell.title(), "Two Kites - Dotori");
    rig.tap_pad(&[Select, StickUp, StickUp, South]);
    assert_eq!((rig.launcher().cursor, rig.shell.title()), (1, "Dotori"));
    assert!(rig.tap_pad(&[Guide, DPadUp, South]).shell.is_done());
}

#[test]
fn a_broken_file_gives_its_reason_and_the_one_beside_it_plays() {
    let disk = Disk::new();
    disk.write("carts/a notes.cart", "not a cartridge");
    disk.write("carts/.hidden", "passed over");
    disk.write("carts/b.png", square("square", "1", 1, false).bytes());
    let mut rig = disk.launch();
    rig.tap(&[ArrowRight, ArrowRight, Enter]).wait(60);
    let broken = rig.launcher().chosen().unwrap();
    assert_eq!(broken.info.title, "a notes.cart");
    assert!(broken.labels.as_ref().unwrap_err().contains("cartridge"));
    assert_eq!(rig.launcher().entries.len(), 4);
    rig.tap(&[ArrowRight, Enter]).wait(INSERT_TICKS);
    assert_eq!(rig.shell.title(), "square - Dotori");
}

#[test]
fn a_file_that_vanishes_from_the_shelf_becomes_a_broken_one() {
    let disk = Disk::new();
    let path = disk.write("carts/square.cart", square("square", "1", 1, false).bytes());
    let mut rig = disk.launch();
    std::fs::remove_file(path).unwrap();
    rig.tap(&[ArrowLeft, Enter]).wait(INSERT_TICKS);
    assert!(rig.launcher().chosen().unwrap().labels.is_err());
}

#[test]
fn a_dropped_cartridge_takes_over_and_a_dropped_stranger_does_not() {
    let mut rig = Disk::new().play(carts::kite());
    let (stranger, cartridge) = (
        rig.disk.write("holiday.txt", "no"),
        rig.disk.write("square.cart", square("square", "1", 1, false).bytes()),
    );
    rig.tap(&[Space])
        .send(Event::Dropped(stranger))
        .until(|rig| rig.notices().contains("holiday.txt"));
    assert!(matches!(rig.shell.scene, Scene::Playing(_)) && rig.cart().gusts == 1);
    rig.send(Event::Dropped(cartridge)).until(|rig| rig.shell.title() == "square - Dotori");
    assert_eq!(rig.quit().play(carts::kite()).cart().gusts, 1);
}
