//! A mock gamepad, through the real gilrs.

use crate::harness::{Console, Desktop, mock_pad::*};

#[test]
#[ignore = "needs Xvfb and umockdev"]
fn buttons_hat_and_stick_reach_the_cart_and_drift_does_not() {
    let desktop = Desktop::start();
    let taps = [SOUTH, HAT_LEFT, STICK_DRIFT, STICK_UP, START];
    let console = Console::start(&desktop, &mut console(&desktop, &taps, "run probe --mute"));
    let log = console.says("released start").log();
    let presses: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("pressed ")).collect();
    assert_eq!(presses, ["a", "left", "up", "start"]);
}

#[test]
#[ignore = "needs Xvfb and umockdev"]
fn a_pad_alone_goes_from_the_boot_to_a_game_and_quits() {
    let desktop = Desktop::start();
    // Drift presses nothing, and gives the cartridge time to go in however slow the machine is.
    let taps =
        [&[EAST, SOUTH][..], &[STICK_DRIFT; 20], &[HAT_LEFT, SELECT, STICK_UP, SOUTH]].concat();
    let log = Console::start(&desktop, &mut console(&desktop, &taps, "--mute")).exits_with(0);
    let presses: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("pressed ")).collect();
    assert_eq!(presses, ["left"], "{log}");
}
