//! Records the files that a cart is built from, so that two moments can be compared.
//!
//! The `notify` crate does not suit this job. Its native watchers lose a folder that is replaced,
//! and may get no events from a network drive or from Windows folders under WSL. Its `PollWatcher`
//! cannot skip a folder, so it would walk all of `target` several times a second.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::pack::Inputs;

/// Each file's size and time.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Snapshot(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

impl Snapshot {
    pub(super) fn of_folder(cart: &Path) -> Self {
        let mut snapshot = Self::default();
        let mut pending = vec![cart.to_path_buf()];
        let mut seen = BTreeSet::new();
        while let Some(folder) = pending.pop() {
            // A link can lead back to a folder above it.
            if !folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
                continue;
            }
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                let path = entry.path();
                let name = entry.file_name();
                let name = name.to_string_lossy();
                let is_top = folder == cart;
                match fs::metadata(&path) {
                    _ if is_editor_file(&name) => {}
                    Ok(found) if found.is_dir() => {
                        let is_ignored = is_top && IGNORED_FOLDERS.contains(&&*name);
                        if !is_ignored && !is_build_folder(&path) {
                            pending.push(path);
                        }
                    }
                    Ok(found) if !is_top || is_source(&path) => {
                        snapshot.0.insert(path, (found.len(), found.modified().ok()));
                    }
                    _ => {}
                }
            }
        }
        snapshot
    }

    /// Records the files that the last build read, which may be outside the cart's folder.
    pub(super) fn of_inputs(inputs: &Inputs) -> Self {
        let skip = |path: &Path| {
            is_editor_file(&path.file_name().unwrap_or_default().to_string_lossy())
                || is_build_folder(path)
        };
        let mut snapshot = Self::default();
        for path in inputs.files(skip) {
            if let Ok(found) = fs::metadata(&path) {
                snapshot.0.insert(path, (found.len(), found.modified().ok()));
            }
        }
        snapshot
    }

    /// Returns whether a file was written between `time` and now.
    pub(super) fn has_change_since(&self, time: SystemTime) -> bool {
        let since = time..=SystemTime::now();
        self.0.values().any(|(_, modified)| modified.is_some_and(|it| since.contains(&it)))
    }
}

const IGNORED_FOLDERS: [&str; 4] = ["target", "tests", "examples", "benches"];

/// Returns whether Cargo builds in this folder.
fn is_build_folder(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists()
}

/// Returns whether a file is hidden, or is an editor's swap, backup or test file.
fn is_editor_file(name: &str) -> bool {
    let endings = ["~", ".bak", ".tmp", ".swp", "___jb_tmp___", "___jb_old___"];
    name.starts_with(['.', '#']) || name == "4913" || endings.iter().any(|end| name.ends_with(end))
}

/// Returns whether a file beside `Cargo.toml` is a source. Lock files, logs and cartridges are not,
/// because a build or a run writes them.
fn is_source(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    file.ends_with("demo.replay")
        || ["rs", "toml", "png", "hex", "gpl"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
}
