//! What a console with a window writes: its recording, and its stderr when the reader is away.

use std::{
    fs,
    io::{self, PipeReader},
};

use dotori_cartridge::Cartridge;
use dotori_machine::{Info, Replay};

use crate::harness::{Console, Desktop, eventually, numbers_after, test_console};

/// Two such lines are more than a pipe holds.
const LINE_BYTES: usize = 40_000;

/// Starts a cart that logs a long line on every tick, with a pipe as stderr.
fn start_chatty<'a>(desktop: &'a Desktop, arguments: &str) -> (Console<'a>, PipeReader) {
    let code = format!(
        r#"(module (memory (export "memory") 1)
        (data (i32.const 0) "\01\40\9c\00\00{}")
        (func (export "dotori_start") (param i64 i32) (result i64) (i64.const 0))
        (func (export "dotori_update") (param i64 i32 i32 i32) (result i64) (i64.const {}))
        (func (export "dotori_draw") (result i64) (i64.const 0)))"#,
        "x".repeat(LINE_BYTES),
        (5 + LINE_BYTES as u64) << 32
    );
    let info = Info::new("chatty", "Chatty");
    let cartridge = Cartridge::new(&info, &wat::parse_str(code).unwrap(), &[]).unwrap();
    fs::write(desktop.path("chatty.cart"), cartridge.bytes()).unwrap();

    let (reader, writer) = io::pipe().unwrap();
    // The harness takes stderr for itself, so the pipe goes in as stdin and the shell moves it.
    let mut command = desktop.command("sh");
    command.args(["-c", r#"exec "$0" "$@" 2>&0"#]).arg(test_console()).stdin(writer);
    command.args("run chatty.cart --mute --scale 1 --record run.replay".split(' '));
    (Console::start(desktop, command.args(arguments.split_whitespace())), reader)
}

#[test]
#[ignore = "needs Xvfb"]
fn with_nobody_reading_stderr_the_window_answers_and_a_signal_ends_it() {
    let desktop = Desktop::start();
    let (console, _unread) = start_chatty(&desktop, "");
    let console = console.focused();
    let captures = desktop.home().join("captures");
    // F3 saves the run so far. Sixty ticks of it are more than the pipe and the queue hold.
    eventually(|| {
        console.tap("F3");
        let files = fs::read_dir(&captures).map_err(|error| error.to_string())?;
        let mut replays = files.filter_map(|file| Replay::open(file.ok()?.path()).ok());
        replays.find(|replay| replay.ticks() > 60).ok_or("the game stands still".into())
    });
    console.process.signal("TERM");
    console.exits_with(0);
    assert!(Replay::open(desktop.path("run.replay")).unwrap().ticks() > 60);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_late_reader_gets_every_line_that_fitted_and_the_count_of_the_rest() {
    for (frames, drops_lines) in [(20, false), (100, true)] {
        let desktop = Desktop::start();
        let (console, reader) = start_chatty(&desktop, &format!("--frames {frames}"));
        // The recording says that the run is over, and the console is on its way out.
        eventually(|| fs::metadata(desktop.path("run.replay")).map_err(|it| it.to_string()));
        let log = io::read_to_string(reader).unwrap();
        console.exits_with(0);
        let written = log.lines().filter(|line| line.len() == LINE_BYTES).count() as u32;
        let mark = "warning: stderr was not being read. Lines dropped:";
        let dropped: u32 = numbers_after(&log, mark).iter().sum();
        assert_eq!((written + dropped, dropped > 0), (frames, drops_lines));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn recording_over_the_replay_that_is_playing_keeps_it() {
    let desktop = Desktop::start();
    let old = "dotori-replay 1\n600 right";
    fs::write(desktop.path("a.replay"), old).unwrap();
    let log = desktop.run("run snake --mute --replay a.replay --record a.replay --frames 5");
    assert!(log.contains("The earlier a.replay is kept as ./a-0001.replay"), "{log}");
    assert_eq!(fs::read_to_string(desktop.path("a-0001.replay")).unwrap(), old);
    assert_eq!(Replay::open(desktop.path("a.replay")).unwrap().ticks(), 5);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_in_the_settings_cannot_steer_the_terminal() {
    let desktop = Desktop::start();
    fs::create_dir(desktop.home()).unwrap();
    fs::write(desktop.home().join("settings.toml"), r#""a\u001b[2J" = 1"#).unwrap();
    let log = desktop.run("run probe --mute --frames 1");
    assert!(log.contains(r"a\u001b[2J") && !log.contains('\u{1b}'), "{log:?}");
}
