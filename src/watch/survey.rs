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
pub(super) struct Survey(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

impl Survey {
    pub(super) fn of(cart: &Path) -> Self {
        let mut survey = Self::default();
        let mut waiting = vec![cart.to_path_buf()];
        let mut seen = BTreeSet::new();
        while let Some(folder) = waiting.pop() {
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
                    _ if is_scratch(&name) => {}
                    Ok(found) if found.is_dir() => {
                        let is_unused = is_top && UNUSED_FOLDERS.contains(&&*name);
                        if !is_unused && !is_output(&path) {
                            waiting.push(path);
                        }
                    }
                    Ok(found) if !is_top || is_source(&path) => {
                        survey.0.insert(path, (found.len(), found.modified().ok()));
                    }
                    _ => {}
                }
            }
        }
        survey
    }

    /// The files that the last build read, which may be outside the cart's folder.
    pub(super) fn of_inputs(inputs: &Inputs) -> Self {
        let skip = |path: &Path| {
            is_scratch(&path.file_name().unwrap_or_default().to_string_lossy()) || is_output(path)
        };
        let mut survey = Self::default();
        for path in inputs.files(skip) {
            if let Ok(found) = fs::metadata(&path) {
                survey.0.insert(path, (found.len(), found.modified().ok()));
            }
        }
        survey
    }

    /// Whether a file was written between `time` and now.
    pub(super) fn has_change_since(&self, time: SystemTime) -> bool {
        let since = time..=SystemTime::now();
        self.0.values().any(|(_, modified)| modified.is_some_and(|it| since.contains(&it)))
    }
}

const UNUSED_FOLDERS: [&str; 4] = ["target", "tests", "examples", "benches"];

/// Whether Cargo builds in this folder.
fn is_output(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists()
}

/// Hidden files, and the swap, backup and test files of editors.
fn is_scratch(name: &str) -> bool {
    let endings = ["~", ".bak", ".tmp", ".swp", "___jb_tmp___", "___jb_old___"];
    name.starts_with(['.', '#']) || name == "4913" || endings.iter().any(|end| name.ends_with(end))
}

/// Beside `Cargo.toml` are also lock files, logs and cartridges, which a build or a run writes.
fn is_source(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    file.ends_with("demo.replay")
        || ["rs", "toml", "png", "hex", "gpl"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
}
