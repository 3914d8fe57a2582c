//! The cartridges in the player's carts folder.

use std::path::{Path, PathBuf};

use dotori_cartridge::Cartridge;
use dotori_machine::Info;
use semver::Version;

use crate::disk::{FileKind, files_under};

/// How many folders deep cartridges are looked for.
const MAX_DEPTH: usize = 8;

/// An installed cartridge that can be read.
#[derive(Clone, Debug)]
pub struct Installed {
    pub path: PathBuf,
    /// Its description, without the label and the demo.
    pub info: Info,
}

impl Installed {
    pub fn open(path: &Path) -> Result<Self, dotori_cartridge::Error> {
        let mut info = Cartridge::open(path)?.info().clone();
        info.label = Vec::new();
        info.demo = String::new();
        Ok(Self { path: path.into(), info })
    }

    /// Whether `other` is a version of the same game, and not a stranger with the same id.
    pub fn is_same_game(&self, other: &Info) -> bool {
        let Info { id, title, author, .. } = &self.info;
        *id == other.id && *title == other.title && *author == other.author
    }
}

/// The cartridge with the highest version, or the first of several that have it.
pub fn newest<'a>(carts: impl Iterator<Item = &'a Installed>) -> Option<&'a Installed> {
    carts.min_by_key(|cart| std::cmp::Reverse(semantic_version(&cart.info.version)))
}

/// Cargo's versions are all semantic. Another tool's `v2` or `1.2` is filled out with zeros.
fn semantic_version(text: &str) -> Option<Version> {
    let text = text.trim_start_matches(['v', 'V']);
    ["", ".0", ".0.0"].iter().find_map(|zeros| Version::parse(&format!("{text}{zeros}")).ok())
}

/// The files under `folder` that are cartridges, or were surely meant to be.
pub(super) fn cartridge_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_under(folder, MAX_DEPTH, |path| {
        let name = path.file_name().unwrap_or_default();
        let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
        // Cargo leaves this tag in the folder that it builds in.
        is_hidden || path.join("CACHEDIR.TAG").exists()
    });
    files.retain(|path| match FileKind::from_name(path) {
        FileKind::Cartridge => true,
        // The player must be told if a chat service has dropped the game from this picture. One in
        // a game's own folder is more likely its cover.
        FileKind::Png if path.parent() == Some(folder) => true,
        _ => FileKind::from_signature(path) == Some(FileKind::Cartridge),
    });
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_by_their_numbers() {
        let rising =
            ["", "0.9.0", "1.1.0", "1.2", "1.10.0-beta.2", "1.10.0-beta.10", "1.10.0", "v2"];
        for pair in rising.windows(2) {
            assert!(semantic_version(pair[0]) < semantic_version(pair[1]), "{pair:?}");
        }
    }
}
