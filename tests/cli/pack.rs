//! What `dotori pack` says before it compiles anything.

use crate::sandbox::{Exit, Sandbox};

#[test]
fn pack_says_what_is_not_a_cart() {
    let sandbox = Sandbox::new();
    sandbox.dotori("pack").fails_saying("not a folder with a Cargo.toml");
    sandbox.cargo("init --lib --name plain --vcs none").succeeds();
    sandbox.dotori("render . -o a.png").fails_saying("does not depend on dotori-sdk");
    sandbox.dotori("pack -o no/a.cart").fails_saying("its folder does not exist");
}

#[cfg(unix)]
#[test]
fn a_missing_target_gets_the_command_that_installs_it() {
    let sandbox = Sandbox::new();
    sandbox.dotori("new early").succeeds();
    // The real compiler, with a library folder that has nothing in it.
    let script =
        "#!/bin/sh\ncase \"$*\" in *wasm32*) set -- --sysroot . \"$@\";; esac\nexec rustc \"$@\"";
    // A child writes it, as a file that this process had open could not be run for a moment.
    let write = ["-c", "printf %s \"$0\" > rustc && chmod +x rustc", script];
    sandbox.command("sh".as_ref(), "").args(write).succeeds();
    let pack = |rustc| {
        let mut pack = sandbox.dotori("pack early");
        pack.env("RUSTC", rustc);
        pack
    };
    pack("./rustc").fails_saying("Run: rustup target add wasm32-unknown-unknown");
    pack("./absent").fails_saying("Building a cart needs Rust");
}
