//! A replay of 24 hours, in which the input changes on every tick.

use std::{fmt::Write, fs, time::Instant};

use dotori_machine::Frame;

use crate::{
    capped::{Capped, WALL_TIME, caps},
    harness::{Console, Desktop, within},
    modules::*,
    support::DOTORI,
};

const DAY: u32 = 24 * 60 * 60 * 60;

/// Adds up its first pad, and draws that and its ticks as two pixels. It saves the sum.
const TALLY: Wat = Wat {
    items: r#"(data (i32.const 0) "\23\01\00\00\00" "\23\02\00\00\00"
        "\31\01\ff\ff\00\00\00\00\00\00\00\00" "\31\02\ff\ff\01\00\00\00\00\00\00\00")
        (data (i32.const 64) "\10\04\00")
        (global $sum (mut i32) (i32.const 0)) (global $ticks (mut i32) (i32.const 0))
        (func $show (param $at i32) (param $value i32)
          (i32.store16 (local.get $at) (local.get $value))
          (i32.store8 offset=2 (local.get $at) (i32.shr_u (local.get $value) (i32.const 16))))"#,
    update: "(global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))
        (global.set $sum (i32.add (global.get $sum) (i32.wrap_i64 (local.get 0))))
        (i32.store (i32.const 67) (global.get $sum))
        (i64.const 0x07_00000040)",
    draw:
        "(call $show (i32.const 2) (global.get $sum)) (call $show (i32.const 7) (global.get $ticks))
        (i64.const 0x22_00000000)",
    ..IDLE
};

/// Up is 1 and down is 2, and they take turns.
const SUM: u32 = DAY / 2 * 3;

/// The pointer moves on every tick too, as it does under a player's hand.
fn day() -> String {
    let mut text = String::from("dotori-replay 1\n");
    let mut block = String::new();
    for tick in 0..180 {
        let button = ["up", "down"][tick % 2];
        let x = 100 + tick;
        writeln!(block, "1 {button} pointer:{x},100").unwrap();
    }
    text += &block.repeat(DAY as usize / 180);
    text + &format!("check {:016x}\n", last_frame().hash())
}

/// The picture at the end, from a cart that is given the two totals.
fn last_frame() -> Frame {
    let start = &format!(
        "(global.set $sum (i32.const {SUM})) (global.set $ticks (i32.const {DAY})) (i64.const 0)"
    );
    let mut machine = Wat { start, ..TALLY }.machine();
    machine.draw().unwrap().clone()
}

#[test]
#[ignore = "needs GNU time and prlimit"]
fn a_replay_may_last_24_hours() {
    let here = Capped::new();
    let day = day();
    here.write("tally.cart", TALLY.file()).write("day.replay", &day);
    let out = here.works("verify tally.cart --replay day.replay").out;
    assert!(out.contains("played 5184000 ticks and met 1 check"), "{out}");
    here.works("render tally.cart --replay day.replay -o last.png");
    assert_eq!(here.picture("last.png"), last_frame().to_image());

    here.write("day-over.replay", day + "1");
    let words = ["day-over.replay, line 5184003", "5184001 ticks", "the limit is 5184000"];
    here.refuses("verify tally.cart --replay day-over.replay", &words);
}

#[test]
#[ignore = "needs GNU time and prlimit"]
fn a_replay_may_have_256_mib() {
    let here = Capped::new();
    let mut text = String::from("dotori-replay 1\r\n1\r\n");
    text += &format!("#{:1021}\r\n", "").repeat(256 << 10)[text.len()..];
    here.write("large.replay", &text).write("large-over.replay", text + "\n");
    here.works("verify snake --replay large.replay");
    let words = ["large-over.replay", "268435457 bytes", "the limit is 268435456"];
    here.refuses("verify snake --replay large-over.replay", &words);

    here.write("wide.replay", format!("dotori-replay 1\n1{}", " a".repeat(17 << 20)));
    here.works("verify snake --replay wide.replay");
}

#[test]
#[ignore = "needs Xvfb and prlimit"]
fn a_state_of_24_hours_opens_and_plays_on_and_says_what_it_can_no_longer_do() {
    let desktop = Desktop::start();
    let states = desktop.home().join("states/test");
    fs::create_dir_all(&states).unwrap();
    fs::write(states.join("1.replay"), day()).unwrap();
    fs::write(desktop.path("tally.cart"), TALLY.file()).unwrap();
    let mut command = desktop.command("prlimit");
    command.args(caps()).arg(DOTORI).args("run tally.cart --mute --scale 1".split(' '));
    let console = Console::start(&desktop, &mut command).focused();

    let began = Instant::now();
    console.steer("Escape Down Down Down Return").tap("Return");
    within(WALL_TIME, || match console.log() {
        log if log.contains("past the 24 hours") => Ok(()),
        log => {
            assert!(log.is_empty(), "{log}");
            Err("the state is not loaded".into())
        }
    });
    let status = fs::read_to_string(format!("/proc/{}/status", console.process.0.id())).unwrap();
    let peak = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
    println!("a state of 24 hours opened in {:.1?}, with {peak}", began.elapsed());

    // Neither a rewind nor Save state may act. The screenshot shows that the keys have arrived.
    console.tap("BackSpace").steer("Escape Down Down Return").tap("Return F1").says("Saved");
    console.close(0);
    assert!(!states.join("2.replay").exists());
    let save = fs::read(desktop.home().join("saves/test/current.save")).unwrap();
    assert!(save.ends_with(&SUM.to_le_bytes()), "{save:?}");
}
