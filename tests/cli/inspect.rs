//! `dotori inspect`.

use dotori_cartridge::Cartridge;
use serde_json::{Value, json};

use crate::sandbox::{Exit, Sandbox};

#[test]
fn inspect_describes_and_extracts_but_replaces_nothing() {
    let sandbox = Sandbox::with_cartridge();
    assert!(
        sandbox.dotori("inspect dot.cart").succeeds().starts_with("Title    Dot\nId       dot\n")
    );
    let json: Value =
        serde_json::from_str(&sandbox.dotori("inspect dot.cart --json --extract parts").succeeds())
            .unwrap();
    assert_eq!((&json["id"], &json["demo_ticks"]), (&json!("dot"), &json!(30)));
    let cartridge = Cartridge::open(sandbox.path("dot.cart")).unwrap();
    assert_eq!(sandbox.read("parts/code.wasm"), cartridge.code().unwrap());
    sandbox.dotori("verify parts/bare.cart --replay parts/demo.replay").succeeds();

    sandbox.write("parts/demo.replay", "mine");
    sandbox.dotori("inspect dot.cart --extract parts").fails_saying("demo.replay is there already");
    assert_eq!(sandbox.read("parts/demo.replay"), b"mine");
}
