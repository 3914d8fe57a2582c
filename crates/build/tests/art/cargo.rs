//! A real `cargo check` of a cart: what compiles, what the author is told, and when it rebuilds.

use std::{env, fs, path::Path, process::Command};

use dotori_build::{OPTIONAL_FILES_VARIABLE, optional_files};

use crate::cart::{Cart, dot, opaque, png};

const TEST: &str = "cargo::cargo_imports_again_when_an_asset_changes_and_only_then";

/// The cart's build script runs this test's own program, which saves compiling the importer again.
const BUILD_SCRIPT: &str = r#"fn main() {
    let mut importer = std::process::Command::new(std::env::var_os("IMPORTER").unwrap());
    importer.args(["--exact", "TEST", "--nocapture"]).env("AS_BUILD_SCRIPT", "1");
    assert!(importer.status().unwrap().success());
}"#;

const SOURCE: &str = r#"#![no_std]
#![deny(warnings)]
use dotori_sdk::prelude::*;
dotori_sdk::cart!(Moth);
#[derive(Clone)]
pub struct Moth;
impl Cart for Moth {
    fn new(_: &mut Context) -> Self { Self }
    fn update(&mut self, _: &mut Context) {}
    fn draw(&self, _: &mut Screen) {}
}
pub const PACKAGE: dotori_sdk::abi::Package = <Moth as dotori_sdk::Packaged>::PACKAGE;
"#;

const NAMES: &str = "pub const ALL: [Sprite; 7] = [
    assets::HERO, assets::_2_PLAYER, assets::TYPE, assets::도토리, assets::r#type::self_::MATCH,
    assets::r#mod::SHEET.get(0), assets::A_B,
];
pub const VIOLET: Color = color!(0x8a5cf0);
";

/// What Cargo printed, whether it succeeded, and whether it ran the importer.
fn check(cart: &Cart) -> (String, bool, bool) {
    check_with(cart, &mut Command::new(env!("CARGO")))
}

fn check_with(cart: &Cart, cargo: &mut Command) -> (String, bool, bool) {
    let done = cargo
        .args(["check", "--offline", "--verbose", "--color=never", "--target-dir=target"])
        .env("IMPORTER", env::current_exe().unwrap())
        .current_dir(cart.root())
        .output()
        .unwrap();
    let log = String::from_utf8(done.stderr).unwrap();
    let mut runs = log.lines().filter(|line| line.contains("Running") && line.contains("moth-"));
    let imported = runs.any(|line| line.contains("build-script-build"));
    (log, done.status.success(), imported)
}

#[track_caller]
fn assert_imports(cart: &Cart, wanted: bool) -> String {
    let (log, succeeded, imported) = check(cart);
    assert!(succeeded && imported == wanted, "{log}");
    log
}

#[test]
fn cargo_imports_again_when_an_asset_changes_and_only_then() {
    if env::var_os("AS_BUILD_SCRIPT").is_some() {
        // The test harness has begun a line of its own.
        println!();
        if env::var_os("NO_LINKS").is_some() {
            // A file in the place of the folder of links makes linking fail, as it does on Windows.
            fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("awaited"), "").unwrap();
        }
        return dotori_build::assets();
    }
    let cart = Cart::new();
    let sdk = Path::new(env!("CARGO_MANIFEST_DIR")).join("../sdk");
    let manifest = format!(
        "[workspace]\n[dependencies]\ndotori-sdk.path = {sdk:?}\n\
         [package]\nname = 'moth'\nedition = '2024'\n[package.metadata.dotori]\n"
    );
    cart.write("Cargo.toml", &manifest);
    cart.write("build.rs", BUILD_SCRIPT.replace("TEST", TEST));
    let mut source = SOURCE.to_owned();
    let mut add_code = |code: &str| {
        source += code;
        cart.write("src/lib.rs", &source);
    };
    add_code("");
    assert_imports(&cart, true);
    assert_imports(&cart, false);

    for name in [
        "Hero.PNG",
        "2 player.png",
        "type.png",
        "도토리.png",
        "type/self/match.png",
        "mod.png",
        "a\"*b.png",
    ] {
        cart.write(&format!("assets/{name}"), dot(0x8a5cf0));
    }
    cart.write("assets/mod.toml", "");
    add_code(NAMES);
    assert_imports(&cart, true);

    cart.write("README.md", "Not an asset.");
    add_code("// Nor is this.\n");
    assert_imports(&cart, false);

    cart.write("demo.replay", "dotori-replay 1\r\n");
    add_code("const _: () = assert!(PACKAGE.demo.len() == 16 && PACKAGE.players > 0);\n");
    assert_imports(&cart, true);
    // A file that is moved into place is older than the last build.
    cart.write("draft.png", png(160, &vec![opaque(1); 160 * 90]));
    assert_imports(&cart, false);
    fs::rename(cart.path("draft.png"), cart.path("label.png")).unwrap();
    add_code("const _: () = assert!(!PACKAGE.label.is_empty());\n");
    assert_imports(&cart, true);
    cart.write("Cargo.toml", manifest + "players = 2\ntitle = '\"Moth\" \\ 나방'\n");
    add_code("const _: () = assert!(PACKAGE.players == 2 && PACKAGE.title.len() == 15);\n");
    assert_imports(&cart, true);

    cart.write("assets/type/self/match.png", png(1, &[[1, 2, 3, 200]]));
    let log = assert_imports(&cart, true);
    let warned =
        |line: &str| line.starts_with("warning") && line.contains("match.png: some pixels");
    assert!(log.lines().any(warned), "{log}");

    cart.write("assets/mod.toml", "\ncel = 1");
    let (log, succeeded, _) = check(&cart);
    let refused =
        |line: &str| line.starts_with("error") && line.contains("mod.toml:2:1: unknown key");
    assert!(!succeeded && log.lines().any(refused) && !log.contains("panicked"), "{log}");
    cart.write("assets/mod.toml", "");
    assert_imports(&cart, true);
    assert_imports(&cart, false);

    fs::remove_file(cart.path("assets/Hero.PNG")).unwrap();
    add_code("pub const TYPO: Color = color!(0x8a5cf1);\n");
    let (log, succeeded, _) = check(&cart);
    assert!(!succeeded && log.contains("cannot find value `HERO`"), "{log}");
    cart.write("assets/Hero.PNG", dot(1));
    let (log, succeeded, _) = check(&cart);
    assert!(!succeeded && log.contains("no picture in assets/ has this colour"), "{log}");

    fs::remove_file(cart.path("build.rs")).unwrap();
    let (log, succeeded, _) = check(&cart);
    assert!(!succeeded && log.contains("error: this cart has no build script"), "{log}");
}

#[test]
fn without_links_nothing_is_rebuilt_and_a_file_that_appears_is_still_found() {
    let cart = Cart::new();
    cart.write("Cargo.toml", "[workspace]\n[package]\nname = 'moth'\nedition = '2024'");
    cart.write("build.rs", BUILD_SCRIPT.replace("TEST", TEST));
    cart.write("src/lib.rs", "");
    let imports = |as_console: bool| {
        let mut cargo = Command::new(env!("CARGO"));
        if as_console {
            cargo.env(OPTIONAL_FILES_VARIABLE, optional_files(cart.root()));
        }
        let (log, succeeded, imported) = check_with(&cart, cargo.env("NO_LINKS", "1"));
        assert!(succeeded, "{log}");
        imported
    };
    assert!(imports(false));
    assert!(!imports(false), "a cart with no label, demo or assets is imported at every build");
    cart.write("demo.replay", "dotori-replay 1\n");
    assert!(!imports(false), "links were made, so this test proves nothing");
    cart.write("src/lib.rs", "// An edit.");
    assert!(imports(false));

    assert!(imports(true));
    cart.write("src/lib.rs", "// Another edit.");
    assert!(!imports(true));
    cart.write("assets/dot.png", dot(1));
    assert_eq!([imports(true), imports(true)], [true, false]);
    cart.write("label.png", png(160, &vec![opaque(1); 160 * 90]));
    assert_eq!([imports(true), imports(true)], [true, false]);
}
