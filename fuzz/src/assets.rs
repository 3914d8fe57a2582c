//! Imports an input as a cart's asset files, and checks what must hold of every import.

use std::{fs, path::Path};

use dotori_build::{Builder, Content, Error};
use dotori_sdk::abi::Pack;
use encoding_rs::UTF_8;

use crate::{check_message, seeds};

/// A form feed separates the files of one input.
pub const NEXT_FILE: u8 = 0x0c;

/// Four tiles by two, of 8×8 pixels.
const TERRAIN: &[u8] = include_bytes!("../../examples/gallery/assets/levels/terrain.png");

/// An input made of these files of the project.
pub fn joined(paths: &[&str]) -> Vec<u8> {
    paths.iter().map(|path| seeds::file(path)).collect::<Vec<_>>().join(&NEXT_FILE)
}

/// Gives the parts of `input` these names, and imports and previews them as a cart's assets.
/// Returns the pack, unless they are refused.
pub fn import(names: &[&str], input: &[u8]) -> Option<Pack> {
    let cart = tempfile::tempdir().unwrap();
    let assets = cart.path().join("assets");
    fs::create_dir_all(assets.join("levels")).unwrap();
    fs::write(cart.path().join("Cargo.toml"), "package.name = 'fuzz'").unwrap();
    for (name, bytes) in names.iter().zip(input.splitn(names.len(), |&byte| byte == NEXT_FILE)) {
        fs::write(assets.join(name), bytes).unwrap();
    }
    if input.windows(11).any(|word| word == b"terrain.png") {
        fs::write(assets.join("levels/terrain.png"), TERRAIN).unwrap();
    }

    let output = Builder::new().import(cart.path());
    for message in output.warnings() {
        check_message(message);
    }
    for error in output.errors() {
        check_error(error);
    }
    if !output.errors().is_empty() {
        return None;
    }
    if let Err(cause) = syn::parse_file(output.code()) {
        panic!("the generated code is not Rust ({cause}):\n{}", output.code());
    }
    check_preview(&assets.join(names[0]));
    Some(Pack::from_bytes(output.pack()).expect("the console should read what a build writes"))
}

fn check_preview(path: &Path) {
    match dotori_build::preview(path, 0).map(|preview| preview.content) {
        Ok(Content::Image(image)) => {
            assert_eq!(image.rgba.len(), 4 * image.width as usize * image.height as usize);
        }
        Ok(_) => {}
        Err(error) => check_error(&error),
    }
}

/// An error's position must be in its file, or just past the end of a line or of the file.
fn check_error(error: &Error) {
    check_message(error);
    let Some((line, column)) = error.position() else { return };
    let bytes = fs::read(error.file()).unwrap();
    let (text, _, false) = UTF_8.decode(&bytes) else { return };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line = line.checked_sub(1).and_then(|line| text.split('\n').nth(line));
    // Columns count characters, which may have been composed or split, so this counts bytes.
    assert!(line.is_some_and(|line| (1..=line.len() + 1).contains(&column)), "{error}");
}
