//! Starts each target's corpus from the project's own files.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A path from the top of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// One of the project's files.
pub fn file(path: &str) -> Vec<u8> {
    fs::read(project(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}

/// Every file of the project's carts that has this extension.
pub fn all(extension: &str) -> Vec<Vec<u8>> {
    let mut pending = ["assets", "carts", "examples", "template"].map(project).to_vec();
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(fs::read(path).unwrap());
        }
    }
    assert!(!found.is_empty(), "the project has no .{extension} file");
    found
}

/// Writes `seeds` to the folder that `cargo fuzz run` reads next.
pub fn write_corpus(target: &str, seeds: impl IntoIterator<Item = Vec<u8>>) {
    let corpus = project("fuzz/corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for seed in seeds {
        fs::write(corpus.join(format!("seed-{:08x}", crc32fast::hash(&seed))), seed).unwrap();
    }
}

/// The gallery's asset pack, which has sprites, tiles, a font, effects and tunes.
pub fn gallery_pack() -> Vec<u8> {
    let output = dotori_build::Builder::new().import(project("examples/gallery"));
    assert_eq!(output.errors(), []);
    output.pack().into()
}
