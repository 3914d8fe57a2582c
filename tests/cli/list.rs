//! `dotori list`, and installed carts.

use dotori_cartridge::Cartridge;
use dotori_machine::Info;
use serde_json::Value;

use crate::sandbox::{Exit, Sandbox};

/// Installs a cartridge that logs its own file's name as it starts.
fn install(sandbox: &Sandbox, file: &str, id: &str, title: &str, version: &str) {
    let length = file.len();
    let code = format!(
        r#"(module (memory (export "memory") 1)
        (data (i32.const 0) "\01\{length:02x}\00\00\00{file}")
        (func (export "dotori_start") (param i64 i32) (result i64) (i64.const {}))
        (func (export "dotori_update") (param i64 i32 i32 i32) (result i64) (i64.const 0))
        (func (export "dotori_draw") (result i64) (i64.const 0)))"#,
        (5 + length as u64) << 32
    );
    let mut info = Info::new(id, title);
    info.version = version.into();
    let cartridge = Cartridge::new(&info, &wat::parse_str(code).unwrap(), &[]).unwrap();
    sandbox.write(&format!("home/carts/{file}"), cartridge.bytes());
}

fn install_moth(sandbox: &Sandbox) {
    install(sandbox, "any name", "moth", "The Moth", "");
}

/// What a command writes on stderr, with the carts folder left out of its paths.
fn stderr(sandbox: &Sandbox, arguments: &str) -> String {
    let folder = sandbox.path("home").join("carts").join("");
    sandbox.dotori(arguments).exits_with(0).err.replace(folder.to_str().unwrap(), "")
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

#[test]
fn an_id_means_the_newest_version_unless_a_replay_was_made_with_another() {
    let sandbox = Sandbox::new();
    let versions = ["1.1.0", "1.10.0", "1.2.0"];
    for version in versions {
        install(&sandbox, version, "moth", "Moth", version);
    }
    assert_eq!(stderr(&sandbox, "render moth -o a.png"), "1.10.0\n");
    for (recorded, played) in [("1.2.0", "1.2.0\n"), ("0.5.0", "1.10.0\n")] {
        sandbox.write("a.replay", format!("dotori-replay 1\ncart moth\nversion {recorded}\n1"));
        assert_eq!(stderr(&sandbox, "verify moth --replay a.replay"), played);
    }

    let table = sandbox.dotori("list").succeeds();
    let moths = table.lines().filter(|line| line.starts_with("moth "));
    let shown: Vec<_> = moths.map(|line| line.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(shown, versions);
    assert_eq!(
        stderr(&sandbox, "list"),
        "warning: the id `moth` is shared by versions of one game: 1.1.0, 1.10.0, 1.2.0. \
         `dotori run moth` plays 1.10.0\n"
    );
}

#[test]
fn a_bundled_id_and_one_that_two_games_share_are_pointed_out() {
    let sandbox = Sandbox::new();
    install(&sandbox, "a.cart", "moth", "Moth", "1.0.0");
    install(&sandbox, "b.cart", "moth", "Lamp", "1.0.0");
    install(&sandbox, "c.cart", "snake", "Snake", "9.0.0");
    install(&sandbox, "d.cart", "unique", "Unique", "1.0.0");
    assert_eq!(
        stderr(&sandbox, "list"),
        "warning: the id `moth` is shared by different games: a.cart, b.cart. \
         `dotori run moth` plays a.cart\n\
         warning: the id `snake` of c.cart is that of the bundled game Snake, which \
         `dotori run snake` plays. To play a cartridge, give its file\n"
    );
}

#[test]
fn cartridges_in_folders_are_found_and_other_files_are_passed_over() {
    let sandbox = Sandbox::new();
    install(&sandbox, "jam/2/moth.png", "moth", "Moth", "1.0.0");
    install(&sandbox, ".trash/old.cart", "old", "Old", "1.0.0");
    for name in ["Thumbs.db", "desktop.ini", "jam/README.txt", "jam/__MACOSX/moth.cart"] {
        sandbox.write(&format!("home/carts/{name}"), "litter");
    }
    sandbox.dotori("render snake -o home/carts/jam/cover.png").succeeds();
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", sandbox.path("home/carts/jam/loop")).unwrap();
    let said = sandbox.dotori("list --json").exits_with(0);
    let carts: Vec<Value> = serde_json::from_str(&said.out).unwrap();
    let installed = carts.iter().filter(|cart| !cart["file"].is_null());
    assert_eq!(installed.map(|cart| &cart["id"]).collect::<Vec<_>>(), ["moth"]);
    assert_eq!(said.err, "");
    assert_eq!(stderr(&sandbox, "render moth -o a.png"), "jam/2/moth.png\n");

    sandbox.write("home/carts/sent by chat.png", sandbox.read("a.png"));
    assert!(stderr(&sandbox, "list").contains("sent by chat.png: this picture holds no cartridge"));
}
