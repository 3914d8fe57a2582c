//! The kinds of asset, and the files that are of each.

use std::path::{Path, PathBuf};

/// What a file is, by its extension.
///
/// The order counts: earlier kinds are imported first, so that a map can claim its tilesets, and
/// have first call on a sidecar that several files could own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Grid,
    Tiled,
    Png,
    Aseprite,
    Font,
    Effects,
    Music,
}

impl Kind {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match extension(path).as_str() {
            "txt" | "map" | "csv" | "tsv" => Self::Grid,
            "tmx" | "tmj" | "json" => Self::Tiled,
            "png" => Self::Png,
            "ase" | "aseprite" => Self::Aseprite,
            "bdf" => Self::Font,
            "sfx" => Self::Effects,
            "music" => Self::Music,
            _ => return None,
        })
    }

    /// Maps share their tiles, so `map::import` takes them all at once.
    pub(crate) fn is_map(self) -> bool {
        matches!(self, Self::Grid | Self::Tiled)
    }

    /// Returns whether a `.toml` file of the same name belongs to it.
    pub(crate) fn takes_sidecar(self) -> bool {
        matches!(self, Self::Grid | Self::Png | Self::Aseprite | Self::Font)
    }
}

/// Returns the extension in lower case, or an empty string if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A file to import.
#[derive(Debug)]
pub(crate) struct Asset {
    pub kind: Kind,
    pub path: PathBuf,
    pub sidecar: Option<PathBuf>,
}
