//! `dotori list`, and installed carts.

use dotori_cartridge::Cartridge;
use dotori_machine::Info;
use serde_json::Value;

use crate::sandbox::{Exit, Sandbox};

fn install_moth(sandbox: &Sandbox) {
    let code = r#"(module (memory (export "memory") 1)
        (func (export "dotori_start") (param i64 i32) (result i64) (i64.const 0))
        (func (export "dotori_update") (param i64 i32 i32 i32) (result i64) (i64.const 0))
        (func (export "dotori_draw") (result i64) (i64.const 0)))"#;
    let info = Info::new("moth", "The Moth");
    let cartridge = Cartridge::new(&info, &wat::parse_str(code).unwrap(), &[]).unwrap();
    sandbox.write("home/carts/any name", cartridge.bytes());
}

#[test]
fn it_lists_bundled_and_installed_carts_and_warns_of_a_broken_one() {
    let sandbox = Sandbox::new();
    install_moth(sandbox.write("home/carts/torn.cart", "no"));
    let said = sandbox.dotori("list --json").exits_with(0);
    let carts: Vec<Value> = serde_json::from_str(&said.out).unwrap();
    let title = |id: &str| carts.iter().find(|cart| cart["id"] == id).map(|cart| &cart["title"]);
    assert_eq!([title("snake"), title("moth")], [Some(&"Snake".into()), Some(&"The Moth".into())]);
    assert_eq!(title("probe"), None, "a test's cart was shipped");
    assert!(said.err.starts_with("warning: ") && said.err.contains("torn.cart"), "{}", said.err);

    let table = sandbox.dotori("list").exits_with(0).out;
    assert_eq!(table.lines().count(), carts.len());
    assert!(
        table.lines().any(|line| line.starts_with("moth ") && line.ends_with("The Moth")),
        "{table}"
    );
}

#[test]
fn an_installed_cart_goes_by_its_id() {
    let sandbox = Sandbox::new();
    install_moth(&sandbox);
    sandbox.dotori("render moth -o a.png").exits_with(0);
    assert!(
        sandbox.dotori("render moht -o a.png").exits_with(1).err.contains("Did you mean `moth`?")
    );
}
