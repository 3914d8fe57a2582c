//! Carts that run away are stopped by a limit, with the reason, and harm nothing.

use dotori_machine::{Crash, Fault, Input, Machine, Phase};
use dotori_sdk::Button;

use crate::support::*;

/// Starts the cart, updates it and draws it, and returns the crash that one of those must end in.
#[track_caller]
fn crash_of(wat: Wat) -> Crash {
    let run = Machine::new(&wat.game(), 0, &[]).and_then(|mut machine| {
        machine.update(Input::NONE)?;
        machine.draw().map(drop)
    });
    run.unwrap_err()
}

/// Returns the fuel that one update uses.
fn fuel_of(wat: Wat) -> u64 {
    let mut machine = wat.machine();
    machine.update(Input::NONE).unwrap();
    machine.usage().fuel.unwrap()
}

const CALLEES: &str = "(func $small) (table funcref (elem $small))";

/// Fuel bounds the time only if slow work costs more of it. The prices are in `docs/spec/abi.md`.
#[test]
fn every_kind_of_endless_loop_pays_for_its_work_and_runs_out_of_fuel() {
    let items = &format!("{CALLEES} (func $wide (local {}))", "i64 ".repeat(20_000));
    let cart = Wat { pages: 256, items, ..IDLE };
    let idle_fuel = fuel_of(cart);
    for (body, min_fuel) in [
        ("", 0),
        ("(call $small)", 16),
        ("(call $wide)", 16 + 20_000 / 8),
        ("(call_indirect (i32.const 0))", 32),
        ("(memory.fill (i32.const 0) (i32.const 1) (i32.const 0x1000000))", 0x1000000 / 4),
        ("(memory.copy (i32.const 1) (i32.const 0) (i32.const 0xffffff))", 0xffffff / 4),
        ("(memory.copy (i32.const 1) (i32.const 0) (i32.const 3))", 16),
        ("(drop (memory.grow (i32.const 0)))", 64),
    ] {
        let once = &format!("{body} (i64.const 0)");
        let fuel = fuel_of(Wat { update: once, ..cart }) - idle_fuel;
        assert!(fuel >= min_fuel, "`{body}` costs only {fuel} fuel");

        let forever = &format!("(loop {body} (br 0)) unreachable");
        let crash = crash_of(Wat { update: forever, ..cart });
        assert_says(crash, "in `update` on tick 1: it used all 30000000 of its fuel");
    }
}

#[test]
fn starting_has_ten_times_the_fuel_and_drawing_the_same() {
    let forever = "(loop (br 0)) unreachable";
    assert_says(
        crash_of(Wat { start: forever, ..IDLE }),
        "`new` on tick 0: it used all 300000000 ",
    );
    assert_says(crash_of(Wat { draw: forever, ..IDLE }), "`draw` on tick 1: it used all 30000000 ");
    let items = r#"(func (export "dotori_save") (result i32) (loop (br 0)) unreachable)"#;
    let crash = crash_of(Wat { items, ..IDLE });
    assert_eq!(crash.phase, Phase::Start);
    assert_says(crash, "it used all 30000000 ");
}

#[test]
fn memory_grows_to_the_limit_and_no_further() {
    let mut machine =
        Wat { update: "(drop (memory.grow (i32.const 255))) (i64.const 0)", ..IDLE }.machine();
    machine.update(Input::NONE).unwrap();
    assert_eq!(machine.usage().memory_bytes, Some(16 << 20));

    let update = "(loop (drop (memory.grow (i32.const 1))) (br 0)) unreachable";
    let said = "needed 16842752 bytes of memory or more, and the limit is 16777216";
    assert_says(crash_of(Wat { update, ..IDLE }), said);
}

#[test]
fn deep_recursion_overflows_the_stack() {
    let wide = format!("(func $deep (local {}) (call $deep))", "i64 ".repeat(20_000));
    for items in ["(func $deep (call $deep))", &wide] {
        let crash = crash_of(Wat { items, update: "(call $deep) (i64.const 0)", ..IDLE });
        assert_says(crash, "it overflowed its stack");
    }
}

#[test]
fn a_flood_of_commands_meets_a_limit() {
    let flood = Wat { pages: 32, draw: "(i64.const 0x100001_00000000)", ..IDLE };
    assert_says(crash_of(flood), "1048577 bytes of commands or more, and the limit is 1048576");
    // Every four bytes clear the screen with a pattern.
    let draw = "(memory.fill (i32.const 0) (i32.const 0x30) (i32.const 0x100000))
        (i64.const 0x100000_00000000)";
    let crash = crash_of(Wat { pages: 16, draw, ..IDLE });
    assert_says(&crash, "and the limit is 16777216");
    // Drawing stops with the clear that passes the limit, which is the 292nd of 262,144.
    assert!(
        matches!(crash.fault, Fault::Limit { found, .. } if found == 292 * 320 * 180),
        "{crash}"
    );
}

#[test]
fn addresses_outside_memory_are_a_crash() {
    for draw in ["(i64.const -1)", "(i64.const 0x2_0000ffff)"] {
        assert_says(crash_of(Wat { draw, ..IDLE }), "it put its commands outside its memory");
    }
    for name in ["save", "panic"] {
        let items = &format!(r#"(func (export "dotori_{name}") (result i32) (i32.const 65000))"#);
        assert_says(crash_of(Wat { items, ..IDLE }), &format!("its {name} buffer outside"));
    }
}

#[test]
fn a_crash_keeps_the_save_and_a_snapshot_brings_the_cart_back() {
    // It saves `new`, and with a button held, follows that with a command that means nothing.
    let items = r#"(data (i32.const 0) "\10\03\00new\ee")"#;
    let update =
        "(select (i64.const 0x6_00000000) (i64.const 0x7_00000000) (i64.eqz (local.get 0)))";
    let mut machine = Machine::new(&Wat { items, update, ..IDLE }.game(), 0, b"old").unwrap();
    let before = machine.snapshot();
    assert_says(machine.update(Button::A).unwrap_err(), "it sent a bad command");
    assert_eq!(machine.save_data(), b"old");

    machine.restore(&before).unwrap();
    machine.update(Input::NONE).unwrap();
    assert_eq!(machine.save_data(), b"new");
}
