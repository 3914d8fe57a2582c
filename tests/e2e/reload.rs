//! `--watch`, with the real compiler.

use std::{
    env, fs,
    path::Path,
    time::{Duration, Instant},
};

use dotori_machine::{Image, Replay};
use dotori_sdk::{Rgb, SCREEN};

use crate::harness::{Console, Desktop, within};

const BROWN: Rgb = Rgb::hex(0x74432f);
const PLUM: Rgb = Rgb::hex(0x40215c);
const TICKS: u32 = 30;

/// Waits for a build to show, and prints how long that took.
#[track_caller]
fn built(console: &Console<'_>, what: &str, test: impl Fn(&Image) -> bool) -> Image {
    let start = Instant::now();
    let image = within(Duration::from_secs(900), || {
        console
            .screenshot()
            .ok()
            .filter(&test)
            .ok_or_else(|| format!("no {what}: {}", console.log()))
    });
    println!("{what}: {:.2?}", start.elapsed());
    image
}

/// Saves as many editors do, by putting a new file in the old one's place.
fn replace(path: &Path, bytes: impl AsRef<[u8]>) {
    let new = path.with_file_name(".new");
    fs::write(&new, bytes).unwrap();
    fs::rename(new, path).unwrap();
}

#[test]
#[ignore = "needs Xvfb and the wasm32 target"]
fn changes_to_a_sprite_and_to_code_show_at_the_same_moment() {
    let desktop = Desktop::start();
    desktop.run("new game");
    fs::write(desktop.path("in.replay"), format!("dotori-replay 1\n{TICKS} left")).unwrap();
    let mut command =
        desktop.console("run game --watch --mute --scale 1 --replay in.replay --record out.replay");
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("wasm"));
    command.envs(env::var_os("DOTORI_WASM_RUSTC").map(|rustc| ("RUSTC", rustc)));
    let console = Console::start(&desktop, &mut command).focused();
    let soil = |color| move |image: &Image| image.get((0, 179)) == Some(color);
    built(&console, "first build", soil(BROWN));

    // Stepping pauses, and enough steps are sure to pass the end of the replay.
    console.tap(&"F7 ".repeat(TICKS as usize)).tap("F3").says("Saved");
    let moment = Replay::open(
        fs::read_dir(desktop.home().join("captures")).unwrap().next().unwrap().unwrap().path(),
    );

    let paint = Rgb::hex(0x123456);
    replace(&desktop.path("game/assets/acorn.png"), Image::new(9, 11, paint).to_png().unwrap());
    built(&console, "new sprite", |image| SCREEN.points().any(|at| image.get(at) == Some(paint)));

    let draw = desktop.path("game/src/draw.rs");
    let code = fs::read_to_string(&draw).unwrap();
    replace(&draw, code.replace("Color::BROWN", "Color::PLUMB"));
    let pink = Rgb::hex(0xffb3b0);
    let error = built(&console, "compile error", |image| {
        (0..320).any(|x| (110..170).any(|y| image.get((x, y)) == Some(pink)))
            && console.log().contains("PLUMB")
    });
    assert!(soil(BROWN)(&error), "the last good build is still under it");

    replace(&draw, code.replace("Color::BROWN", "Color::PLUM"));
    built(&console, "new code", soil(PLUM));
    console.close(0);
    let before = moment.unwrap();
    let after = Replay::open(desktop.path("out.replay")).unwrap();
    assert!(after.ticks() >= TICKS && after.inputs().eq(before.inputs()));
    assert!(!desktop.home().join("saves").exists());
}
