//! Which commands may build a folder, and so run its code.

#![cfg(unix)]

use std::os::unix::fs::symlink;

use crate::sandbox::{Exit, Sandbox};

/// A sandbox with source folders, and a stand-in for Cargo and rustc that leaves the file `ran`.
fn with_folders(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(&format!("{name}/Cargo.toml"), "");
    }
    // A child writes it, as a file that this process had open could not be run for a moment.
    let script = "#!/bin/sh\ntouch \"$(dirname \"$0\")/ran\"\nexit 1";
    let write = ["-c", "printf %s \"$0\" > tool && chmod +x tool", script];
    sandbox.command("sh".as_ref(), "").args(write).succeeds();
    sandbox.write("a.replay", "dotori-replay 1\n1");
    sandbox
}

/// The error of a command that is run in `place`, and whether it started Cargo or rustc.
fn attempt(sandbox: &Sandbox, place: &str, arguments: &[&str]) -> (String, bool) {
    let mut command = sandbox.dotori("");
    command.env("CARGO", sandbox.path("tool")).env("RUSTC", sandbox.path("tool"));
    let error = command.args(arguments).current_dir(sandbox.path(place)).exits_with(1).err;
    (error, std::fs::remove_file(sandbox.path("ran")).is_ok())
}

#[test]
fn no_command_builds_a_folder_that_is_named_like_a_cartridge() {
    let sandbox = with_folders(&["Cool Game.cart", "a.CART ", "b.cart.png", "plain"]);
    symlink("Cool Game.cart", sandbox.path("link")).unwrap();
    symlink("plain", sandbox.path("link.cart")).unwrap();
    let replay = sandbox.path("a.replay");
    let replay = replay.to_str().unwrap();
    for (place, folder) in [
        ("", "Cool Game.cart"),
        ("", "./Cool Game.cart/."),
        ("", "a.CART "),
        ("", "b.cart.png/"),
        ("", "link"),
        ("", "link.cart"),
        ("Cool Game.cart", "."),
    ] {
        for arguments in [
            &[folder][..],
            &[folder, "--watch"],
            &["run", folder],
            &["run", folder, "--watch"],
            &["render", folder, "-o", "out.png"],
            &["verify", folder, "--replay", replay],
            &["bench", folder, "--replay", replay],
            &["pack", folder, "-o", "out.cart"],
        ] {
            let (error, ran) = attempt(&sandbox, place, arguments);
            assert!(!ran, "{arguments:?}");
            assert!(error.contains("is a folder of source code, not a cartridge"), "{error}");
            assert!(error.contains("take the .cart or .png off its name"), "{error}");
        }
    }
    sandbox.dotori("new moth.cart").fails_saying("is named like a cartridge");
    assert!(!sandbox.path("moth.cart").exists());
}

#[test]
fn the_implied_run_gives_the_command_that_builds_a_folder_and_builds_none_itself() {
    let sandbox = with_folders(&["my game; $(id)", "snake", "two\nlines"]);
    for (arguments, advice) in [
        (&["my game; $(id)"][..], "type: dotori run './my game; $(id)'\n"),
        (&["snake", "--watch"], "type: dotori run --watch ./snake\n"),
        (&["two\nlines"], "go into it and type: dotori run .\n"),
    ] {
        let (error, ran) = attempt(&sandbox, "", arguments);
        assert!(!ran && error.ends_with(advice), "{error}");
    }
    assert!(attempt(&sandbox, "", &["run", "./my game; $(id)"]).1);
    assert!(attempt(&sandbox, "snake", &["pack"]).1);
}
