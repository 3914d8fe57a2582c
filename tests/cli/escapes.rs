//! Names and arguments reach the terminal as text.

#![cfg(unix)]

use serde_json::Value;

use crate::sandbox::{Exit, Sandbox};

const NAME: &str = "a\u{1b}]0;title\u{7}\u{9b}2J\u{202e}";
const SPELT_OUT: &str = r"a\u001b]0;title\u0007\u009b2J\u202e";

#[test]
fn a_file_name_cannot_steer_the_terminal_and_json_keeps_it_whole() {
    let sandbox = Sandbox::with_cartridge();
    sandbox.write(&format!("home/carts/{NAME}.cart"), "torn");
    sandbox.write(&format!("home/carts/{NAME}"), sandbox.read("dot.cart"));
    let said = sandbox.dotori("list --json").exits_with(0);
    assert!(said.err.contains(SPELT_OUT) && said.out.contains(SPELT_OUT), "{:?}", said.err);
    let carts: Vec<Value> = serde_json::from_str(&said.out).unwrap();
    assert!(carts.last().unwrap()["file"].as_str().unwrap().ends_with(NAME));

    sandbox.write(NAME, sandbox.read("dot.replay"));
    let verdict = sandbox.dotori("verify dot.cart --replay").arg(NAME).succeeds();
    assert!(verdict.starts_with(SPELT_OUT), "{verdict:?}");
    sandbox.dotori("inspect").arg(NAME).fails_saying(SPELT_OUT);
}

#[test]
fn nor_can_an_argument_that_is_refused() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.dotori("list");
    command.arg(NAME).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let error = command.exits_with(2).err;
    assert!(error.contains("unexpected argument 'a"), "{error:?}");
    assert!(!error.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{error:?}");
}
