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
