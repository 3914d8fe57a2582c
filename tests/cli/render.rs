//! `dotori render` to a PNG.

use std::fs;

use dotori_machine::{Game, Image, Input, Machine};
use dotori_sdk::Button;

use crate::sandbox::{Exit, Sandbox};

fn snake_after(seed: u64, inputs: impl IntoIterator<Item = Input>) -> Image {
    let mut machine = Machine::new(&Game::native::<dotori_snake::Snake>(), seed, &[]).unwrap();
    inputs.into_iter().for_each(|input| machine.update(input).unwrap());
    machine.draw().unwrap().to_image()
}

fn rendered(sandbox: &Sandbox, arguments: &str) -> Image {
    sandbox.dotori(&format!("render snake -o out.PNG {arguments}")).exits_with(0);
    Image::from_png(&fs::read(sandbox.path("out.PNG")).unwrap()).unwrap()
}

#[test]
fn it_defaults_to_one_tick_from_seed_0_and_touches_no_home() {
    let sandbox = Sandbox::new();
    assert_eq!(rendered(&sandbox, ""), snake_after(0, [Input::NONE]));
    assert_eq!(rendered(&sandbox, "--frames 0 --scale 3"), snake_after(0, []).scaled(3));
    assert_eq!(sandbox.files(), ["out.PNG"]);
}

#[test]
fn a_replay_gives_the_seed_and_length_unless_flags_do() {
    let sandbox = Sandbox::new();
    sandbox.write("a.replay", "dotori-replay 1\nseed 7\n1 start\n60\n20 up");
    let inputs = |ticks: u32| {
        (0..ticks).map(|tick| match tick {
            0 => Button::Start.into(),
            61..81 => Button::Up.into(),
            _ => Input::NONE,
        })
    };
    assert_ne!(snake_after(7, inputs(81)), snake_after(8, inputs(81)));
    assert_eq!(rendered(&sandbox, "--replay a.replay"), snake_after(7, inputs(81)));
    assert_eq!(rendered(&sandbox, "--replay a.replay --seed 8"), snake_after(8, inputs(81)));
    assert_eq!(rendered(&sandbox, "--replay a.replay --frames 99"), snake_after(7, inputs(99)));
}

#[test]
fn a_panic_exits_1_after_the_carts_log_and_keeps_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.write("y.replay", "dotori-replay 1\n2\n1 y").write("out.png", "old");
    let err = sandbox.console("render probe --replay y.replay -o out.png").exits_with(1).err;
    let expected = "started with 0\ntick 1\nerror: the cart crashed in `update` on tick 3";
    assert!(err.replace("pressed y\n", "").starts_with(expected), "{err}");
    assert!(err.ends_with("the probe was told to panic\n"), "{err}");
    assert_eq!(fs::read(sandbox.path("out.png")).unwrap(), b"old");
    assert_eq!(sandbox.files(), ["out.png", "y.replay"]);
}
