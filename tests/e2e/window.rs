//! What the window shows, with a GPU and without.

use std::fs;

use dotori_machine::Image;
use dotori_sdk::Rgb;

use crate::harness::{Console, Desktop};

/// The pattern at scale 2, with nothing of the console's over it.
const RUN: &str = "run pattern --mute --scale 2 --replay still.replay";

type Variables = &'static [(&'static str, &'static str)];

const GPU: Variables = &[("DOTORI_PRESENTER", "gpu")];
const NO_ADAPTER: Variables =
    &[("VK_ICD_FILENAMES", "/none"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "/none")];

/// Starts the pattern, and gives what `dotori render` makes of it too.
fn open_pattern<'a>(desktop: &'a Desktop, variables: Variables) -> (Console<'a>, Image) {
    fs::write(desktop.path("still.replay"), "dotori-replay 1\n100000").unwrap();
    desktop.run("render pattern -o pattern.png");
    let rendered = Image::from_png(&fs::read(desktop.path("pattern.png")).unwrap()).unwrap();
    let mut command = desktop.console(RUN);
    command.env_remove("DOTORI_PRESENTER").envs(variables.iter().copied());
    (Console::start(desktop, &mut command).focused(), rendered)
}

#[track_caller]
fn shows_in(console: &Console<'_>, size: (u32, u32), picture: &Image, corner: (i32, i32)) {
    let mut expected = Image::new(size.0, size.1, Rgb::hex(0));
    expected.paste(picture, corner);
    console.shows("the pattern", |image| *image == expected);
}

fn is_exact_at_every_size(variables: Variables) {
    let desktop = Desktop::start();
    let (console, rendered) = open_pattern(&desktop, variables);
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
    is_exact_at_every_size(GPU);
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_adapter_the_window_is_the_rendered_frame_before_and_after_a_drag() {
    is_exact_at_every_size(NO_ADAPTER);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_simulated_gpu_hands_the_window_over_to_the_cpu() {
    is_exact_at_every_size(&[]);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn scanlines_dim_every_other_row_by_a_quarter_with_a_gpu_or_without() {
    let desktop = Desktop::start();
    fs::create_dir(desktop.home()).unwrap();
    fs::write(desktop.home().join("settings.toml"), "scanlines = true").unwrap();
    for variables in [GPU, NO_ADAPTER] {
        let (console, rendered) = open_pattern(&desktop, variables);
        let plain = rendered.scaled(2);
        console.shows("scanlines", |image| {
            let mut samples = plain.rgba().iter().zip(image.rgba()).enumerate();
            samples.all(|(index, (&plain, &shown))| match (index / (640 * 4) % 2, index % 4) {
                (1, 0..3) => shown.abs_diff(plain - plain / 4) <= 5,
                _ => shown == plain,
            })
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn fullscreen_is_letterboxed() {
    let desktop = Desktop::start();
    let (_, rendered) = open_pattern(&desktop, NO_ADAPTER);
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

#[test]
#[ignore = "needs Xvfb"]
fn it_opens_in_silence_outside_a_desktop_session() {
    let desktop = Desktop::start();
    let mut command = desktop.console("run pattern --mute --frames 2");
    command.env_remove("DOTORI_PRESENTER").env_remove("XDG_RUNTIME_DIR");
    assert_eq!(Console::start(&desktop, &mut command).exits_with(0), "");
}
