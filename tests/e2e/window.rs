//! What the window shows, with a GPU and without.

use std::fs;

use dotori_machine::Image;
use dotori_sdk::Rgb;

use crate::harness::{Console, Desktop};

/// The pattern at scale 2, with nothing of the console's over it.
const RUN: &str = "run pattern --mute --scale 2 --replay still.replay";

/// Starts the pattern, and gives what `dotori render` makes of it too.
fn open_pattern<'a>(desktop: &'a Desktop, gpu: bool) -> (Console<'a>, Image) {
    fs::write(desktop.path("still.replay"), "dotori-replay 1\n100000").unwrap();
    desktop.run("render pattern -o pattern.png");
    let rendered = Image::from_png(&fs::read(desktop.path("pattern.png")).unwrap()).unwrap();
    let mut command = desktop.console(RUN);
    if gpu {
        command.env("DOTORI_PRESENTER", "gpu");
    } else {
        command.env_remove("DOTORI_PRESENTER");
        command
            .envs(["VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"].map(|it| (it, "/none")));
    }
    (Console::start(desktop, &mut command).focused(), rendered)
}

#[track_caller]
fn shows_in(console: &Console<'_>, size: (u32, u32), picture: &Image, corner: (i32, i32)) {
    let mut expected = Image::new(size.0, size.1, Rgb::hex(0));
    expected.paste(picture, corner);
    console.shows("the pattern", |image| *image == expected);
}

fn is_exact_at_every_size(gpu: bool) {
    let desktop = Desktop::start();
    let (console, rendered) = open_pattern(&desktop, gpu);
    assert_eq!(console.title(), "pattern - Dotori");
    shows_in(&console, (640, 360), &rendered.scaled(2), (0, 0));

    desktop.xdotool(&format!("windowmove {0} 0 0 windowsize {0} 1001 603", console.window));
    shows_in(&console, (1001, 603), &rendered.scaled(3), (20, 31));

    for step in 0..60 {
        let (width, height) = (330 + step * 13, 700 - step * 7);
        desktop.xdotool(&format!("windowsize {} {width} {height}", console.window));
    }
    desktop.xdotool(&format!("windowsize {0} 1 1 windowminimize --sync {0}", console.window));
    desktop.xdotool(&format!("windowactivate --sync {0} windowsize {0} 700 400", console.window));
    shows_in(&console, (700, 400), &rendered.scaled(2), (30, 20));
    let log = console.close(0);
    assert!(!log.contains("warning"), "{log}");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn on_a_gpu_the_window_is_the_rendered_frame_before_and_after_a_drag() {
    is_exact_at_every_size(true);
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_adapter_the_window_is_the_rendered_frame_before_and_after_a_drag() {
    is_exact_at_every_size(false);
}

#[test]
#[ignore = "needs Xvfb"]
fn fullscreen_is_letterboxed() {
    let desktop = Desktop::start();
    let (_, rendered) = open_pattern(&desktop, false);
    let console = desktop.open("run pattern --fullscreen --replay still.replay");
    shows_in(&console, (1280, 800), &rendered.scaled(4), (0, 40));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_keyboard_library_is_named_with_its_package() {
    let desktop = Desktop::start();
    // The loader stops at the first file of the name, even if that is no library.
    for name in ["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"] {
        fs::write(desktop.path(name), "").unwrap();
    }
    let mut command = desktop.console("run pattern --mute");
    let log =
        Console::start(&desktop, command.env("LD_LIBRARY_PATH", desktop.path(""))).exits_with(1);
    assert!(log.starts_with("error: the keyboard needs the library libxkbcommon-x11"), "{log}");
}
