//! What `dotori pack` keeps out of a cartridge, and what it must not miss or destroy.

use std::{fs, path::Path};

use dotori_cartridge::Cartridge;
use dotori_machine::Image;
use dotori_sdk::Rgb;

use crate::support::*;

fn packed(cart: &Path) -> Cartridge {
    dotori(cart, "pack -o out.cart").succeeds();
    Cartridge::open(cart.join("out.cart")).unwrap()
}

fn append(file: &Path, text: &str) {
    fs::write(file, fs::read_to_string(file).unwrap() + text).unwrap();
}

#[test]
#[ignore = "needs the wasm32 target"]
fn a_cart_that_crashes_as_it_starts_fails_and_leaves_the_last_cartridge() {
    let scratch = scratch();
    let cart = new_cart(scratch.path(), "sudden");
    let good = packed(&cart);
    let source = fs::read_to_string(cart.join("src/lib.rs")).unwrap();
    for (start, phase) in [
        ("fn new(ctx: &mut Context) -> Self {", "`new`"),
        ("fn update(&mut self, ctx: &mut Context) {", "`update`"),
    ] {
        fs::write(cart.join("src/lib.rs"), &source).unwrap();
        replace_in(&cart.join("src/lib.rs"), start, &format!("{start} assert!(ctx.tick() > 9);"));
        dotori(&cart, "pack -o out.cart").fails_saying(&format!("the cart crashed in {phase}"));
        assert!(fs::read(cart.join("out.cart")).unwrap() == good.bytes());
    }
}

#[test]
#[ignore = "needs the wasm32 target"]
fn a_render_spares_every_picture_that_the_cart_is_built_from() {
    let scratch = scratch();
    let cart = new_cart(scratch.path(), "spared");
    let picture = |width, height| Image::new(width, height, Rgb::hex(0x123456)).to_png().unwrap();
    fs::write(cart.join("label.png"), picture(160, 90)).unwrap();
    fs::write(cart.join("../tiles.png"), picture(8, 8)).unwrap();
    fs::write(cart.join("assets/level.csv"), "0").unwrap();
    fs::write(cart.join("assets/level.toml"), "sheet = '../../tiles.png'").unwrap();
    let mut inputs = vec!["assets/acorn.png", "label.png", "../tiles.png"];
    #[cfg(unix)]
    {
        fs::write(cart.join("../art.png"), picture(8, 8)).unwrap();
        std::os::unix::fs::symlink("../../art.png", cart.join("assets/linked.png")).unwrap();
        inputs.push("../art.png");
    }
    for input in inputs {
        let before = fs::read(cart.join(input)).unwrap();
        let error = dotori(&cart, "render . -o").arg(input).exits_with(2).err;
        assert!(error.contains("would destroy a source file of the cart"), "{error}");
        assert!(fs::read(cart.join(input)).unwrap() == before, "{input}");
    }
    for _ in 0..2 {
        dotori(&cart, "render . -o shot.png").succeeds();
        dotori(&cart, "pack -o spared.png").succeeds();
    }
}

#[test]
#[ignore = "needs the wasm32 target"]
fn the_authors_settings_for_single_packages_do_not_reach_the_cartridge() {
    let scratch = scratch();
    let cart = new_cart(scratch.path(), "tuned");
    // Cargo's hash of the build scripts' settings orders the functions, so the bytes may differ.
    let size_and_fuel = || {
        let size = packed(&cart).code().unwrap().len();
        let report = dotori(&cart, "bench out.cart --replay demo.replay --json").succeeds();
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        (size, report["peaks"]["update_fuel"]["used"].as_u64().unwrap())
    };
    let plain = size_and_fuel();
    let overrides = "[profile.release.package.'*']\nopt-level = 0\ndebug-assertions = true\n";
    append(&cart.join("Cargo.toml"), overrides);
    assert_eq!(size_and_fuel(), plain, "the manifest changed the cartridge");
    fs::create_dir(cart.join(".cargo")).unwrap();
    let overrides = "[profile.release.package.tuned]\nopt-level = 'z'\n";
    fs::write(cart.join(".cargo/config.toml"), overrides).unwrap();
    assert_eq!(size_and_fuel(), plain, "Cargo's settings changed the cartridge");
}

#[test]
#[ignore = "needs the wasm32 target"]
fn without_links_nothing_is_rebuilt_until_a_label_appears() {
    let scratch = scratch();
    let cart = new_cart(scratch.path(), "linkless");
    // A file in the place of the folder of links makes linking fail, as it does on Windows.
    let block = r#"std::fs::write(std::env::var("OUT_DIR").unwrap() + "/awaited", "").unwrap();"#;
    replace_in(&cart.join("build.rs"), "fn main() {", &format!("fn main() {{ {block}"));
    assert!(packed(&cart).info().label.is_empty());
    let again = dotori(&cart, "pack -o out.cart").exits_with(0).err;
    assert!(again.contains("Finished") && !again.contains("Compiling"), "{again}");

    let label = Image::new(160, 90, Rgb::hex(0x123456)).to_png().unwrap();
    fs::write(cart.join("label.png"), &label).unwrap();
    assert!(packed(&cart).info().label == label);
}

#[test]
#[ignore = "needs the wasm32 target"]
fn a_bundled_games_id_is_pointed_out() {
    let scratch = scratch();
    let cart = new_cart(scratch.path(), "borrowed");
    replace_in(&cart.join("Cargo.toml"), "id = \"borrowed-", "id = \"dino\" # \"");
    let warnings = dotori(&cart, "pack -o out.cart").exits_with(0).err;
    assert!(warnings.contains("warning: the id `dino` is that of the bundled game"), "{warnings}");
}
