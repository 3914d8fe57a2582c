//! A cart's save states on disk.
//!
//! A state is the replay `N.replay`, with the picture `N.png`. One that was made from a cartridge
//! names its copy in a comment, since a replay means something only to the build that made it.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    path::PathBuf,
    time::SystemTime,
};

use anyhow::{Context, Result};
use dotori_cartridge::Cartridge;
use dotori_machine::{Image, Replay};

use super::{Loaded, files_in, make_folder_for, write_aside};

const COPY_COMMENT: &str = "# Made with ";

#[derive(Clone, Debug)]
pub struct States {
    folder: PathBuf,
}

/// What a menu shows of a state.
#[derive(Debug)]
pub struct StateSummary {
    /// `None` if the replay cannot be read.
    pub ticks: Option<u32>,
    pub written: SystemTime,
    pub picture: Option<Image>,
}

impl States {
    pub const SLOTS: usize = 6;

    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// `None` if the slot is empty.
    pub fn summary(&self, slot: usize) -> Option<StateSummary> {
        let path = self.path(slot, "replay");
        let picture = fs::read(self.path(slot, "png")).and_then(|png| Image::from_png(&png));
        Some(StateSummary {
            written: path.metadata().ok()?.modified().unwrap_or(SystemTime::UNIX_EPOCH),
            ticks: Replay::load(path).ok().map(|replay| replay.ticks()),
            picture: picture.ok(),
        })
    }

    /// The copy is written first, so that a kill leaves either state whole.
    pub fn store(
        &self,
        slot: usize,
        replay: &Replay,
        cartridge: Option<&Cartridge>,
        picture: &Image,
    ) -> Result<()> {
        let (path, mut text) = (self.path(slot, "replay"), replay.to_string());
        make_folder_for(&path)?;
        if let Some(cartridge) = cartridge {
            let mut hasher = DefaultHasher::new();
            hasher.write(cartridge.bytes());
            let name = format!("{:016x}.cart", hasher.finish());
            write_aside(&self.folder.join(&name), cartridge.bytes())?;
            text += &format!("{COPY_COMMENT}{name}\n");
        }
        let old_copy = self.copy_of(slot);
        write_aside(&path, text.as_bytes())?;
        self.remove_if_unused(old_copy);
        write_aside(&self.path(slot, "png"), &picture.to_png()?)
    }

    /// The state, and the cartridge that made it if it was not a bundled cart.
    pub fn load(&self, slot: usize) -> Result<(Replay, Option<Loaded>)> {
        let replay = Replay::load(self.path(slot, "replay"))?;
        let copy = self.copy_of(slot).map(|path| Loaded::from_file(&path)).transpose();
        Ok((replay, copy.context("the state's copy of its cartridge cannot be used")?))
    }

    fn copy_of(&self, slot: usize) -> Option<PathBuf> {
        self.copy_named_in(&fs::read_to_string(self.path(slot, "replay")).ok()?)
    }

    fn copy_named_in(&self, replay: &str) -> Option<PathBuf> {
        let name = replay.lines().rev().find_map(|line| line.strip_prefix(COPY_COMMENT))?;
        let hash = u64::from_str_radix(name.strip_suffix(".cart")?, 16).ok()?;
        Some(self.folder.join(format!("{hash:016x}.cart")))
    }

    /// States that the player has renamed to keep them count as uses.
    fn remove_if_unused(&self, copy: Option<PathBuf>) {
        let mut files = files_in(&self.folder).into_iter();
        let uses = |path: PathBuf| {
            let is_state = path.extension().is_some_and(|ending| ending == "replay");
            is_state && fs::read_to_string(path).map_or(true, |it| self.copy_named_in(&it) == copy)
        };
        if let Some(copy) = copy.as_ref().filter(|_| !files.any(uses)) {
            let _ = fs::remove_file(copy);
        }
    }

    fn path(&self, slot: usize, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", slot + 1))
    }
}
