//! What the window shows, with a GPU and without.

use std::fs;

use dotori_machine::Image;
use dotori_sdk::Rgb;
use x11rb::{
    connection::Connection,
    protocol::xproto::{
        ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, WindowClass,
    },
};

use crate::harness::{Console, Desktop, eventually};

/// The pattern at scale 2, with nothing of the console's over it.
const RUN: &str = "run pattern --mute --scale 2 --replay still.replay";

/// The keys from a game to "Window size" in the settings.
pub const OPEN_WINDOW_SIZE: &str = "Escape Up Up Up Return Down Down";

type Variables = &'static [(&'static str, &'static str)];

pub const GPU: Variables = &[("DOTORI_PRESENTER", "gpu")];
pub const NO_ADAPTER: Variables =
    &[("VK_ICD_FILENAMES", "/none"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "/none")];

/// Starts the pattern, and gives what `dotori render` makes of it too.
pub fn open_pattern<'a>(desktop: &'a Desktop, variables: Variables) -> (Console<'a>, Image) {
    fs::write(desktop.path("still.replay"), "dotori-replay 1\n100000").unwrap();
    desktop.run("render pattern -o pattern.png");
    let rendered = Image::from_png(&fs::read(desktop.path("pattern.png")).unwrap()).unwrap();
    let mut command = desktop.console(RUN);
    command.env_remove("DOTORI_PRESENTER").envs(variables.iter().copied());
    (Console::start(desktop, &mut command).focused(), rendered)
}

#[track_caller]
pub fn shows_in(console: &Console<'_>, size: (u32, u32), picture: &Image, corner: (i32, i32)) {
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
        let width = 330 + step * 13;
        let height = 700 - step * 7;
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

#[test]
#[ignore = "needs Xvfb"]
fn a_stale_wayland_display_is_named_and_x11_is_used_if_it_is_there() {
    let desktop = Desktop::start();
    let mut command = desktop.console("run pattern --mute --frames 2");
    command.env("WAYLAND_DISPLAY", "wayland-gone");
    let log = Console::start(&desktop, &mut command).exits_with(0);
    assert!(log.starts_with("warning: WAYLAND_DISPLAY is \"wayland-gone\""), "{log}");

    let log = Console::start(&desktop, command.env_remove("DISPLAY")).exits_with(1);
    assert!(log.starts_with("error: there is no display"), "{log}");
    assert!(log.contains("WAYLAND_DISPLAY is \"wayland-gone\""), "{log}");
}

#[test]
#[ignore = "needs Xvfb"]
fn f11_undoes_a_fullscreen_of_the_window_managers_making() {
    let desktop = Desktop::start();
    let console = desktop.open("run probe --scale 2");
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &[u8]| server.intern_atom(false, name).unwrap().reply().unwrap().atom;
    let set_fullscreen = |on: bool| {
        let window = console.window.parse().unwrap();
        let data = [on.into(), atom(b"_NET_WM_STATE_FULLSCREEN"), 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, atom(b"_NET_WM_STATE"), data);
        let root = server.setup().roots[screen].root;
        let sent = server.send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT, message);
        sent.unwrap().check().unwrap();
    };
    set_fullscreen(true);
    console.has_size(1280, 800).tap("F11").has_size(640, 360);
    console.tap("F11").has_size(1280, 800);
    set_fullscreen(false);
    console.has_size(640, 360).tap("F11").has_size(1280, 800);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_takes_the_size_that_is_chosen_even_in_fullscreen() {
    let desktop = Desktop::start();
    let console = desktop.open("run probe --scale 1 --fullscreen");
    console.has_size(1280, 800).tap("F11").has_size(320, 180);
    console.tap(OPEN_WINDOW_SIZE).tap("Right").has_size(640, 360);
    console.tap("F11").has_size(1280, 800).tap("Right F11").has_size(960, 540);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_plays_on_under_another_window() {
    let desktop = Desktop::start();
    let console = desktop.open("run probe --scale 1");
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let root = server.setup().roots[screen].root;
    // The window manager leaves such a window alone, so the focus stays where it is.
    let unmanaged = CreateWindowAux::new().override_redirect(1);
    let cover = server.generate_id().unwrap();
    let class = WindowClass::INPUT_OUTPUT;
    server.create_window(0, cover, root, 0, 0, 1280, 800, 0, class, 0, &unmanaged).unwrap();
    server.map_window(cover).unwrap().check().unwrap();
    console.plays_on(2).tap("z").says("counted 1");

    server.destroy_window(cover).unwrap().check().unwrap();
    let teal = Some(Rgb::hex(0x1f8a8a));
    let before = console.shows("the probe", |image| image.get((160, 60)) == teal);
    console.shows("a later frame", |image| image.get((160, 60)) == teal && *image != before);
}

#[test]
#[ignore = "needs Xvfb and xprintidle"]
fn the_screen_stays_awake_during_play_and_not_in_the_menu() {
    let desktop = Desktop::start();
    let idle_ms = || -> u32 {
        let output = desktop.command("xprintidle").output().expect("cannot start xprintidle");
        String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
    };
    let wait_for_idle = |wanted: fn(u32) -> bool| {
        eventually(|| match idle_ms() {
            idle if wanted(idle) => Ok(()),
            idle => Err(format!("the server has been idle for {idle} ms")),
        });
    };
    let console = desktop.open("run probe --scale 1");
    console.plays_on(4);
    wait_for_idle(|idle| idle < 1000);
    console.tap("Escape");
    wait_for_idle(|idle| idle > 3000);
}
