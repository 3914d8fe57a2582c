//! Where a test's reference files are, and when they may be written.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

pub(super) const HOW_TO_ACCEPT: &str =
    "If that is right, accept it with `DOTORI_UPDATE=1 cargo test`.";

/// The reference files of one package.
pub(super) struct References {
    pub root: PathBuf,
    /// Whether the author asked for them to be rewritten.
    pub update: bool,
}

impl References {
    pub fn from_env() -> Self {
        Self {
            root: env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
            update: env::var_os("DOTORI_UPDATE").is_some_and(|value| value == "1"),
        }
    }

    /// Returns the path `tests/snapshots/NAME.ENDING`. A `.png` or `.sound` at the end of `name` is
    /// dropped first.
    pub fn snapshot(&self, name: &str, ending: &str) -> PathBuf {
        let name = name.strip_suffix(".png").or(name.strip_suffix(".sound")).unwrap_or(name);
        self.root.join("tests").join("snapshots").join(format!("{name}.{ending}"))
    }
}

/// Returns a file's bytes, or `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, String> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
    }
}

pub(super) fn write(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and(bytes).and_then(|bytes| fs::write(path, bytes));
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))
}
