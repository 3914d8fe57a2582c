//! The console's folders.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};

use super::aside::cannot_write;

/// Where settings, saves and captures live. No folder is made until something is written to it.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// `DOTORI_HOME`, or else the platform's usual folders.
    pub fn find() -> Result<Self> {
        if let Some(folder) = env::var_os("DOTORI_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder));
        }
        let base = choose_native_strategy()
            .ok()
            .context("this user has no home folder. Set DOTORI_HOME to a folder for saves")?;
        // The configuration folder of macOS is for property lists alone.
        let config = if cfg!(target_os = "macos") { base.data_dir() } else { base.config_dir() };
        Ok(Self { config: config.join("dotori"), data: base.data_dir().join("dotori") })
    }

    /// Everything under one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let data = folder.into();
        Self { config: data.clone(), data }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn carts(&self) -> PathBuf {
        self.data.join("carts")
    }

    pub fn captures(&self) -> PathBuf {
        self.data.join("captures")
    }

    pub fn crashes(&self) -> PathBuf {
        self.data.join("crashes")
    }

    pub fn saves(&self, id: &str) -> PathBuf {
        self.data.join("saves").join(id)
    }

    pub fn states(&self, id: &str) -> PathBuf {
        self.data.join("states").join(id)
    }
}

/// Makes the folders that lead to the file `path`.
pub fn make_folder_for(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| cannot_write(path, &error))
}

/// The files in a folder, by name. One that cannot be read has none.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(|it| it.is_file()).collect();
    files.sort();
    files
}

/// The number in a file's name of the form `STEM-0007.ENDING`.
pub fn number_of(path: &Path, stem: &str) -> Option<u32> {
    path.file_stem()?.to_str()?.strip_prefix(stem)?.strip_prefix('-')?.parse().ok()
}

/// The path `STEM-0007.ENDING` in `folder`, with a number above every other of that stem.
pub fn next_numbered(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let last = files_in(folder).iter().filter_map(|path| number_of(path, stem)).max().unwrap_or(0);
    folder.join(format!("{stem}-{:04}.{ending}", u64::from(last) + 1))
}

/// A path for the screen, with `~` for the user's home.
pub fn abbreviated(path: &Path) -> String {
    let inside = etcetera::home_dir().ok().and_then(|home| path.strip_prefix(home).ok());
    inside.map_or(path.into(), |inside| Path::new("~").join(inside)).display().to_string()
}
