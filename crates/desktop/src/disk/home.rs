//! The console's folders.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};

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

    /// Where one of the shell's files is, given its path in a `FileStore`.
    pub(super) fn path(&self, stored: &str) -> PathBuf {
        let base = if stored == "settings.toml" { &self.config } else { &self.data };
        stored.split('/').fold(base.clone(), |path, name| path.join(name))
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
}

/// A path for the screen, with `~` for the user's home.
pub fn abbreviated(path: &Path) -> String {
    let inside = etcetera::home_dir().ok().and_then(|home| path.strip_prefix(home).ok());
    inside.map_or(path.into(), |inside| Path::new("~").join(inside)).display().to_string()
}
