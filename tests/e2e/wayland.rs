//! The window under a Wayland compositor.

use crate::{
    harness::{Console, Desktop, eventually},
    window::{GPU, NO_ADAPTER, OPEN_WINDOW_SIZE, open_pattern, shows_in},
};

#[test]
#[ignore = "needs sway and a Vulkan driver"]
fn the_window_is_the_rendered_frame_in_physical_pixels() {
    for scale_factor in [1, 2] {
        for variables in [GPU, NO_ADAPTER] {
            let desktop = Desktop::start_wayland(scale_factor);
            let (console, rendered) = open_pattern(&desktop, variables);
            shows_in(&console, (640, 360), &rendered.scaled(2), (0, 0));

            let resize = format!("resize set {} {}", 1000 / scale_factor, 600 / scale_factor);
            desktop.compositor().order(&resize);
            shows_in(&console, (1000, 600), &rendered.scaled(3), (20, 30));
            console.tap("F11");
            shows_in(&console, (1280, 800), &rendered.scaled(4), (0, 40));
            let log = console.close(0);
            assert!(!log.contains("warning"), "{log}");
        }
    }
}

#[test]
#[ignore = "needs sway"]
fn keys_reach_the_cart() {
    let desktop = Desktop::start_wayland(1);
    let console = desktop.open("run probe --scale 1");
    let log = console.tap("z Left Return z x").says("pressed b").log();
    let presses: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("pressed ")).collect();
    assert_eq!(presses.iter().filter(|&&button| button == "a").count(), 2, "{log}");
    assert!(presses.contains(&"left") && presses.contains(&"start"), "{log}");
}

#[test]
#[ignore = "needs sway"]
fn the_window_takes_the_size_that_is_chosen_even_in_fullscreen() {
    for scale_factor in [1, 2] {
        let desktop = Desktop::start_wayland(scale_factor);
        let console = desktop.open("run probe --scale 1");
        console.has_size(320, 180).tap(OPEN_WINDOW_SIZE).tap("Right").has_size(640, 360);
        console.tap("F11").has_size(1280, 800).tap("Right F11").has_size(960, 540);
        console.tap("Left").has_size(640, 360);
    }
}

#[test]
#[ignore = "needs sway"]
fn a_window_that_opens_in_fullscreen_leaves_it_at_the_size_asked_for() {
    let desktop = Desktop::start_wayland(2);
    let console = desktop.open("run probe --scale 2 --fullscreen");
    console.has_size(1280, 800).tap("F11").has_size(640, 360);
}

#[test]
#[ignore = "needs sway"]
fn f11_undoes_a_fullscreen_of_the_compositors_making() {
    let desktop = Desktop::start_wayland(1);
    let console = desktop.open("run probe --scale 2");
    desktop.compositor().order("fullscreen enable");
    console.has_size(1280, 800).tap("F11").has_size(640, 360);
    console.tap("F11").has_size(1280, 800);
    desktop.compositor().order("fullscreen disable");
    console.has_size(640, 360).tap("F11").has_size(1280, 800);
}

#[test]
#[ignore = "needs sway"]
fn the_screen_stays_awake_during_play_and_not_in_the_menu() {
    let desktop = Desktop::start_wayland(1);
    let inhibits = |console: &Console<'_>, wanted: bool| {
        eventually(|| {
            let window = desktop.compositor().window_of(console.process.0.id())?;
            (window["inhibit_idle"] == wanted).then_some(()).ok_or(window.to_string())
        });
    };
    let console = desktop.open("run probe --scale 1");
    inhibits(&console, true);
    inhibits(console.tap("Escape"), false);
    inhibits(console.tap("Return"), true);
    console.close(0);
}
