//! Modules that are refused before they run, and modules that send anything at all.

use dotori_machine::{Input, Machine};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{files::seeded, support::*};

#[track_caller]
fn assert_refused(items: &str, words: &str) {
    assert_says(load(&Wat { items, ..IDLE }.code()).unwrap_err(), words);
}

#[test]
fn a_module_cannot_import_or_run_before_it_is_started() {
    assert_refused(r#"(import "env" "open\1b" (func))"#, "imports `env.open `");
    assert_refused("(func $early) (start $early)", "has a start function");
    assert_refused("(memory 1)", "multiple memories");
}

#[test]
fn state_that_a_snapshot_would_miss_is_refused() {
    assert_refused(
        "(global (mut funcref) (ref.null func))",
        "a mutable global of a reference type",
    );
    let zero = "(i32.const 0)";
    let null = "(ref.null func)";
    for body in [
        format!("table.set {zero} {null}"),
        format!("table.fill {zero} {null} {zero}"),
        format!("table.copy {zero} {zero} {zero}"),
        format!("table.init 0 {zero} {zero} {zero}"),
        format!("table.grow {null} {zero}"),
        "elem.drop 0".into(),
        "data.drop 0".into(),
    ] {
        let items = format!(r#"(table 1 funcref) (elem func) (data "") (func ({body}) return)"#);
        assert_refused(&items, &format!("uses `{}`", body.split(' ').next().unwrap()));
    }
}

#[test]
fn a_missing_or_mistyped_export_is_named() {
    let memory_only = wat::parse_str(r#"(module (memory (export "memory") 1))"#).unwrap();
    let said = "must export `dotori_start` as a function (i64, i32) -> i64";
    assert_says(load(&memory_only).unwrap_err(), said);
    assert_refused(r#"(func (export "dotori_save"))"#, "`dotori_save` as a function () -> i32");
    assert_says(load(b"\0asm\x01\0\0\0").unwrap_err(), "exports nothing");
    assert_says(load(b"(module)").unwrap_err(), "is not WebAssembly");
}

#[test]
fn a_module_that_would_be_costly_to_load_is_refused_with_its_size() {
    let too_much_memory = load(&Wat { pages: 257, ..IDLE }.code()).unwrap_err();
    assert_says(too_much_memory, "16842752 bytes of memory, and the limit is 16777216");
    assert_refused("(table 4000000000 funcref)", "4000000000 table entries");
    assert_refused(&"(global i32 (i32.const 0))".repeat(1001), "1001 globals");
    assert_refused(&format!("(func (param {}))", "i32 ".repeat(33)), "33 parameters");
    assert_refused(&"(func)".repeat(49_998), "50001 functions");
    assert_refused("(func (result i32 i32) unreachable)", "multi-value");

    // A section's size is checked before its contents are looked at.
    let huge = [&b"\0asm\x01\0\0\0\x01\x81\x80\x80\x02"[..], &vec![0; (4 << 20) + 1]].concat();
    assert_says(load(&huge).unwrap_err(), "4194305 bytes of code, and the limit is 4194304");
    // One function, which declares 2^21 locals in a few bytes.
    let locals = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x0a\x09\x01\x07\x01\x80\x80\x80\x01\x7f\x0b";
    assert_says(load(locals).unwrap_err(), "2097152 locals");
}

/// Bytes that are often opcodes or small numbers, so that decoding gets past the first command.
fn commands() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![4 => Just(0), 2 => 0x30..0x45u8, 1 => 0..0x25u8, 1 => any::<u8>()];
    (0..0x45u8, vec(byte, 0..80)).prop_map(|(opcode, rest)| [&[opcode], &rest[..]].concat())
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_commands_are_carried_out_or_called_bad(commands in commands(), drawn: bool) {
        let escaped: String = commands.iter().map(|byte| format!("\\{byte:02x}")).collect();
        let items = &format!(r#"(data (i32.const 0) "{escaped}")"#);
        let send = &format!("(i64.const {})", (commands.len() as u64) << 32);
        let wat = if drawn { Wat { draw: send, ..IDLE } } else { Wat { update: send, ..IDLE } };
        let mut machine = Wat { items, ..wat }.machine();
        if let Err(crash) = machine.update(Input::NONE).and_then(|()| machine.draw().map(drop)) {
            let said = crash.to_string();
            prop_assert!(said.contains("bad command") || said.contains("the limit is"), "{said}");
        }
    }

    #[test]
    fn a_module_with_changed_bytes_runs_or_is_refused(changes in vec(any::<(Index, u8)>(), 1..4)) {
        let items = r#"(global $n (mut i32) (i32.const 0)) (func $f) (table funcref (elem $f))
            (data (i32.const 0) "\30\07\ff\ff")"#;
        let update = "(global.set $n (local.get 1)) (call_indirect (i32.const 0)) (i64.const 0)";
        let mut code = Wat { items, update, draw: "(i64.const 0x4_00000000)", ..IDLE }.code();
for (at, byte) in &changes { *at.get_mut(&mut code) = *byte; }
        match load(&code).map(|game| Machine::new(&game, 0, &[])) {
            Err(error) => prop_assert!(error.to_string().contains("Its author must"), "{error}"),
            Ok(Err(crash)) => prop_assert_eq!(crash.tick, 0),
            Ok(Ok(mut machine)) => {
                let before = machine.snapshot();
                let first = machine.update(Input::NONE);
                machine.restore(&before).unwrap();
                prop_assert_eq!(machine.update(Input::NONE), first);
            }
        }
    }
}
