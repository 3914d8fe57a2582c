//! Files that a release made must work in every later one. Never edit those files: see
//! `docs/compatibility.md`. The console's own tests open the `home` folder.

#![allow(dead_code, reason = "the other suites use more of the helpers that they share")]

#[path = "../console/exit.rs"]
mod exit;
#[path = "../console/files.rs"]
mod files;
mod games;
#[path = "../console/locate.rs"]
mod locate;
#[path = "../cli/sandbox.rs"]
mod sandbox;

use std::{fs, path::PathBuf};

use crate::{
    files::files_under,
    sandbox::{Exit, Sandbox},
};

fn frozen(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/frozen/0.1", name].iter().collect()
}

#[test]
fn no_frozen_file_has_been_edited() {
    let root = frozen("");
    let mut sum = crc32fast::Hasher::new();
    let mut files = files_under(&root);
    // A failed snapshot leaves these, and a file manager may leave hidden files.
    let left_over = [".actual.", ".expected.", ".diff."];
    files.retain(|file| {
        let name = file.file_name().unwrap().to_string_lossy();
        !name.starts_with('.') && !left_over.iter().any(|kind| name.contains(kind))
    });
    files.sort();
    files.iter().for_each(|file| sum.update(&fs::read(file).unwrap()));
    assert_eq!(
        (files.len(), sum.finalize()),
        (101, 1407060164),
        "restore {} from git",
        root.display()
    );
}

#[test]
fn every_command_and_flag_is_still_taken() {
    let sandbox = Sandbox::new();
    for file in
        ["cartridges/sampler.cart", "replays/sampler.replay", "source/assets/acorn.aseprite"]
    {
        sandbox.write(file.rsplit('/').next().unwrap(), fs::read(frozen(file)).unwrap());
    }
    let commands = fs::read_to_string(frozen("commands.txt")).unwrap();
    for line in commands.lines().filter(|line| !line.starts_with('#')) {
        let (code, arguments) = line.split_once(" dotori").unwrap();
        let arguments = arguments.split(' ').map(|word| match word {
            "SOURCES" => env!("CARGO_MANIFEST_DIR"),
            word => word,
        });
        let mut command = sandbox.dotori("");
        command.args(arguments.filter(|word| !word.is_empty())).exits_with(code.parse().unwrap());
    }
}
