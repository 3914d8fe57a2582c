//! The save and the recording are written when the console ends against its will.

use dotori_machine::Replay;

use crate::harness::{Console, Desktop, numbers_after};

/// Breaks something under a game, and checks that its very last tick is on disk.
fn loses_nothing(desktop: Desktop, presenter: &str, cause: &str, fault: fn(&Desktop, &Console)) {
    let mut command = desktop.console("run hoarder --mute --scale 1 --record run.replay");
    let console = Console::start(&desktop, command.env("DOTORI_PRESENTER", presenter)).focused();
    console.says_times("stored", 5);
    fault(&desktop, &console);
    let log = console.exits_with(1);
    assert!(log.contains(&format!("error: {cause}")) && !log.contains("panicked"), "{log}");

    let ticks = numbers_after(&log, "stored").pop().unwrap();
    assert_eq!(Replay::open(desktop.path("run.replay")).unwrap().ticks(), ticks);
    let other = Desktop::start();
    let mut command = other.console("run hoarder --mute --frames 0");
    let log = Console::start(&other, command.env("DOTORI_HOME", desktop.home())).exits_with(0);
    assert_eq!(numbers_after(&log, "started with"), [ticks]);
}

const BROKEN: &str = "the connection to the display broke";

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_x_server_cuts_the_connection() {
    for presenter in ["cpu", "gpu"] {
        loses_nothing(Desktop::start(), presenter, BROKEN, |desktop, console| {
            desktop.xdotool(&format!("windowkill {}", console.window));
        });
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn another_program_destroys_the_window() {
    for presenter in ["cpu", "gpu"] {
        loses_nothing(Desktop::start(), presenter, "another program", |desktop, console| {
            desktop.xdotool(&format!("windowclose {}", console.window));
        });
    }
}

#[test]
#[ignore = "needs Xvfb, sway and a Vulkan driver"]
fn the_x_server_or_the_compositor_dies() {
    for presenter in ["cpu", "gpu"] {
        for desktop in [Desktop::start(), Desktop::start_wayland(1)] {
            loses_nothing(desktop, presenter, BROKEN, |desktop, _| desktop.end_server());
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_console_itself_panics() {
    let desktop = Desktop::start();
    let console = desktop.open("run fragile --scale 1 --record run.replay");
    // A step back drops the cart, and puts an earlier copy in its place.
    console.tap("z").says("armed on").tap("F6");
    let log = console.exits_with(1);
    assert!(log.contains("the fragile cart was dropped"), "{log}");
    assert!(log.contains("error: the console cannot go on after the panic above"), "{log}");

    let recorded = Replay::open(desktop.path("run.replay")).unwrap().ticks();
    assert!(recorded + 1 >= numbers_after(&log, "armed on")[0], "{recorded} ticks:\n{log}");
    let saved = numbers_after(&desktop.run("run fragile --mute --frames 0"), "started with")[0];
    assert!(saved >= recorded, "saved {saved}, and recorded {recorded}");
}
