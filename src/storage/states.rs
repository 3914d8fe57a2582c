//! A cart's save states on disk.
//!
//! A state is the replay `N.replay`, with the picture `N.png`. One that was made from a cartridge
//! names its copy in a comment, since a replay means something only to the build that made it.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::PathBuf,
    time::SystemTime,
};

use anyhow::{Context, Result};
use dotori_cartridge::Cartridge;
use dotori_machine::{Image, Replay};

use super::{Aside, Loaded, aside::copy_numbered, files_in, folder::lock_folder_of, write_aside};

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
            ticks: Replay::open(path).ok().map(|replay| replay.ticks()),
            picture: picture.ok(),
        })
    }

    /// A kill or a full disk leaves the old state or the new one, never with the other's picture.
    pub fn store(
        &self,
        slot: usize,
        replay: &Replay,
        cartridge: Option<&Cartridge>,
        picture: &Image,
    ) -> Result<()> {
        let path = self.path(slot, "replay");
        let picture_path = self.path(slot, "png");
        let _lock = lock_folder_of(&path)?;
        let mut text = replay.to_string();
        let copy = cartridge.map(|cartridge| (copy_name(hash(cartridge)), cartridge.bytes()));
        text.extend(copy.iter().map(|(name, _)| format!("{COPY_COMMENT}{name}\n")));
        let new = Aside::ready(&path, text.as_bytes())?;
        let new_picture = Aside::ready(&picture_path, &picture.to_png()?)?;
        drop(text);

        if let Some((name, bytes)) = copy {
            let copy = self.folder.join(name);
            if !fs::read(&copy).is_ok_and(|found| found == bytes) {
                write_aside(&copy, bytes)?;
            }
        }
        // It may be a newer console's, or one that the player can mend.
        if path.is_file() && Replay::open(&path).is_err() {
            copy_numbered(&path, "unreadable")?;
        }
        let _ = fs::remove_file(picture_path);
        new.finish()?;
        new_picture.finish()?;
        let _ = self.remove_unused_copies();
        Ok(())
    }

    /// The state, and the cartridge that made it if it was not a bundled cart.
    pub fn load(&self, slot: usize) -> Result<(Replay, Option<Loaded>)> {
        let replay = Replay::open(self.path(slot, "replay"))?;
        let copy = self.copy_of(slot).map(|path| Loaded::from_file(&path)).transpose();
        Ok((replay, copy.context("the state's copy of its cartridge cannot be used")?))
    }

    fn copy_of(&self, slot: usize) -> Option<PathBuf> {
        let text = fs::read_to_string(self.path(slot, "replay")).ok()?;
        let name = text.lines().rev().find_map(|line| line.strip_prefix(COPY_COMMENT))?;
        is_copy_name(name).then(|| self.folder.join(name))
    }

    /// Any replay here that mentions a copy is a use: a player may rename a state to keep it, and
    /// a newer console may name the copy in another way.
    fn remove_unused_copies(&self) -> io::Result<()> {
        let files = files_in(&self.folder);
        let names = files.iter().filter_map(|path| path.file_name()?.to_str());
        let mut unused: Vec<_> = names.filter(|name| is_copy_name(name)).collect();
        let is_state = |path: &&PathBuf| path.extension().is_some_and(|ending| ending == "replay");
        for state in files.iter().filter(is_state) {
            if !unused.is_empty() {
                let text = fs::read_to_string(state)?;
                unused.retain(|name| !text.contains(name));
            }
        }
        unused.into_iter().try_for_each(|name| fs::remove_file(self.folder.join(name)))
    }

    fn path(&self, slot: usize, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", slot + 1))
    }
}

/// It only tells copies apart, so it may differ from one build of the console to the next.
fn hash(cartridge: &Cartridge) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(cartridge.bytes());
    hasher.finish()
}

fn copy_name(hash: u64) -> String {
    format!("{hash:016x}.cart")
}

fn is_copy_name(name: &str) -> bool {
    let hash = name.strip_suffix(".cart").and_then(|hash| u64::from_str_radix(hash, 16).ok());
    hash.is_some_and(|hash| copy_name(hash) == name)
}
