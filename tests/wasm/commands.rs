//! The commands that need no wasm target, with the cart from the specification as their cartridge.

use std::{fs, path::Path};

use dotori_cartridge::Cartridge;
use dotori_machine::{Image, Info};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

const DEMO: &str = "dotori-replay 1\n20 right\n1 a\n9\n";

/// A folder with `dot.cart` and `dot.replay`.
fn with_cartridge() -> (TempDir, Cartridge) {
    let page = fs::read_to_string(Path::new(REPOSITORY).join("docs/spec/abi.md")).unwrap();
    let text = page.split("```").find_map(|block| block.strip_prefix("wat")).unwrap();
    let mut info = Info::default();
    (info.id, info.title, info.players, info.demo) = ("dot".into(), "Dot".into(), 1, DEMO.into());
    let cartridge = Cartridge::new(&info, &wat::parse_str(text).unwrap(), &[]).unwrap();
    let scratch = scratch();
    fs::write(scratch.path().join("dot.cart"), cartridge.bytes()).unwrap();
    fs::write(scratch.path().join("dot.replay"), DEMO).unwrap();
    (scratch, cartridge)
}

fn json_of(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&dotori(folder, arguments).succeeds()).unwrap()
}

#[test]
fn inspect_describes_and_extracts_but_replaces_nothing() {
    let (scratch, cartridge) = with_cartridge();
    let here = scratch.path();
    assert!(
        dotori(here, "inspect dot.cart").succeeds().starts_with("Title    Dot\nId       dot\n")
    );
    let json = json_of(here, "inspect dot.cart --json --extract parts");
    assert_eq!((&json["id"], &json["demo_ticks"]), (&json!("dot"), &json!(30)));
    assert_eq!(fs::read(here.join("parts/code.wasm")).unwrap(), cartridge.code().unwrap());
    dotori(here, "verify parts/bare.cart --replay parts/demo.replay").succeeds();

    fs::write(here.join("parts/demo.replay"), "mine").unwrap();
    dotori(here, "inspect dot.cart --extract parts").fails_saying("demo.replay is there already");
    assert_eq!(fs::read(here.join("parts/demo.replay")).unwrap(), b"mine");
}

#[test]
fn every_command_refuses_a_bad_file_by_name() {
    let (scratch, cartridge) = with_cartridge();
    let (here, whole) = (scratch.path(), cartridge.bytes());
    let mut flipped = whole.to_vec();
    flipped[whole.len() - 40] ^= 4;
    let saved_again = Image::from_png(whole).unwrap().to_png().unwrap();
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "the cartridge is cut short"),
        (&flipped, "the cartridge is damaged"),
        (&saved_again, "this picture holds no cartridge"),
        (b"Dear diary", "this is not a cartridge"),
    ] {
        fs::write(here.join("bad.cart"), bytes).unwrap();
        for command in ["run", "inspect", "render -o a.png", "verify --replay dot.replay"] {
            dotori(here, command).arg("bad.cart").fails_saying(&format!("bad.cart: {cause}"));
        }
    }
}

#[test]
fn bench_reports_speed_and_the_peak_of_each_limit() {
    let (scratch, _) = with_cartridge();
    let here = scratch.path();
    let json = json_of(here, "bench dot.cart --replay dot.replay --json");
    assert_eq!(json["ticks"], 30);
    let [rate, seconds] = ["ticks_per_second", "seconds"].map(|key| json[key].as_f64().unwrap());
    assert!((rate * seconds - 30.0).abs() < 0.01);
    assert!((seconds / 30.0..seconds).contains(&json["slowest_tick"]["seconds"].as_f64().unwrap()));
    let peaks = &json["peaks"];
    assert_eq!(peaks["save_bytes"], json!({ "used": 8, "tick": 21, "limit": 8192 }));
    assert_eq!(peaks["command_bytes"], json!({ "used": 24, "tick": 1, "limit": 1 << 20 }));
    assert_eq!(peaks["memory_bytes"]["used"], 65536);
    assert!(peaks["update_fuel"]["used"].as_u64() > peaks["draw_fuel"]["used"].as_u64());

    let linked = dotori(here, "bench snake --replay dot.replay").succeeds();
    assert!(linked.starts_with("30 ticks in ") && !linked.contains("Fuel in"), "{linked}");
    fs::write(here.join("empty.replay"), "dotori-replay 1").unwrap();
    dotori(here, "bench snake --replay empty.replay").fails_saying("has no ticks to time");
}

#[test]
fn a_rendered_gif_lasts_as_long_as_its_replay() {
    let (scratch, _) = with_cartridge();
    for (frames, hundredths) in [("", 50), (" --frames 0", 2)] {
        let arguments = format!("render dot.cart --replay dot.replay --scale 2 -o a.GIF{frames}");
        dotori(scratch.path(), &arguments).succeeds();
        let gif = gif::Decoder::new(fs::File::open(scratch.path().join("a.GIF")).unwrap()).unwrap();
        assert_eq!((gif.width(), gif.height()), (640, 360));
        assert_eq!(gif.into_iter().map(|frame| frame.unwrap().delay).sum::<u16>(), hundredths);
    }
}

#[test]
fn new_never_replaces_a_file() {
    let scratch = scratch();
    let here = scratch.path();
    fs::write(here.join("README.md"), "mine").unwrap();
    dotori(here, "new .").succeeds();
    assert_eq!(fs::read(here.join("README.md")).unwrap(), b"mine");
    fs::write(here.join("src/lib.rs"), "mine").unwrap();
    dotori(here, "new .").fails_saying("is there already");
    assert_eq!(fs::read(here.join("src/lib.rs")).unwrap(), b"mine");

    dotori(here, "new README.md").fails_saying("a file stands where its folder should be");
    dotori(here, "new other --sdk nowhere").fails_saying("nowhere has no crates/sdk");
    assert!(!here.join("other").exists());
}

#[test]
fn new_writes_every_file_of_the_template() {
    let scratch = scratch();
    let (cart, template) =
        (new_cart(scratch.path(), "whole"), Path::new(REPOSITORY).join("template"));
    for file in files_under(&template) {
        let name = file.strip_prefix(&template).unwrap().to_str().unwrap();
        let name = name.trim_end_matches(".in").replace("gitignore", ".gitignore");
        assert!(cart.join(&name).is_file(), "{name} is missing");
    }
}

#[test]
fn a_new_cart_joins_a_workspace_that_lists_it() {
    let scratch = scratch();
    fs::write(scratch.path().join("Cargo.toml"), "[workspace]\nmembers = ['games/*']").unwrap();
    new_cart(scratch.path(), "games/moth");
    let workspace = cargo(scratch.path(), "metadata --no-deps --format-version=1").succeeds();
    assert!(workspace.contains(r#""name":"moth""#));
    dotori(scratch.path(), "pack").fails_saying("Give the folder of one cart");
}

#[test]
fn pack_says_what_is_not_a_cart() {
    let scratch = scratch();
    dotori(scratch.path(), "pack").fails_saying("not a folder with a Cargo.toml");
    cargo(scratch.path(), "init --lib --name plain --vcs none").succeeds();
    dotori(scratch.path(), "render . -o a.png").fails_saying("does not depend on dotori-sdk");
    dotori(scratch.path(), "pack -o no/a.cart").fails_saying("its folder does not exist");
}

#[cfg(unix)]
#[test]
fn a_missing_target_gets_the_command_that_installs_it() {
    let scratch = scratch();
    let cart = new_cart(scratch.path(), "early");
    // The real compiler, with a library folder that has nothing in it.
    let script =
        "#!/bin/sh\ncase \"$*\" in *wasm32*) set -- --sysroot . \"$@\";; esac\nexec rustc \"$@\"";
    // A child writes it, as a file that this process had open could not be run for a moment.
    let write = ["-c", "printf %s \"$0\" > rustc && chmod +x rustc", script];
    command("sh", scratch.path()).args(write).succeeds();
    let pack = |rustc| {
        let mut pack = dotori(scratch.path(), "pack");
        pack.arg(&cart).env("RUSTC", rustc);
        pack
    };
    pack("./rustc").fails_saying("Run: rustup target add wasm32-unknown-unknown");
    pack("./absent").fails_saying("Building a cart needs Rust");
}
