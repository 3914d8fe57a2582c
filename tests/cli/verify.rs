//! `dotori verify`.

use crate::sandbox::{Exit, Sandbox};

#[test]
fn it_says_how_many_checks_it_met_and_none_is_no_failure() {
    let sandbox = Sandbox::new();
    let demo = include_str!("../../carts/snake/demo.replay");
    sandbox.write("demo.replay", demo).write("bare.replay", "dotori-replay 1\n1");
    let out = sandbox.dotori("verify snake --replay demo.replay").exits_with(0).out;
    assert!(out.ends_with(&format!("met {} checks\n", demo.matches("\ncheck ").count())), "{out}");
    let out = sandbox.dotori("verify snake --replay bare.replay").exits_with(0).out;
    assert_eq!(out, "bare.replay: played 1 tick and met 0 checks\n");
}

#[test]
fn a_check_that_differs_fails_with_its_tick() {
    let sandbox = Sandbox::new();
    sandbox.write("a.replay", "dotori-replay 1\n12\ncheck 0123456789abcdef\n5");
    let err = sandbox.dotori("verify snake --replay a.replay").exits_with(1).err;
    assert!(err.starts_with("error: a.replay: the picture differs at tick 12"), "{err}");
}
