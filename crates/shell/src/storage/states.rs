//! A cart's save states.
//!
//! A state is the replay `N.replay`, with the picture `N.png`. One that was made from a cartridge
//! names its copy in a comment, since a replay means something only to the build that made it.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use dotori_cartridge::{Cartridge, limits::FILE_BYTES};
use dotori_machine::{Image, Replay};
use sha2::{Digest, Sha256};

use crate::LoadedCart;
use crate::file_store::{Edit, FileStore, next_numbered};

pub const STATE_SLOTS: usize = 6;

const COPY_COMMENT: &str = "# Made with ";
/// The limit on any replay file.
const MAX_STATE_BYTES: usize = 256 << 20;
const MAX_PICTURE_BYTES: usize = 1 << 20;

pub struct States<'a> {
    store: &'a dyn FileStore,
    folder: String,
}

pub struct SavedState {
    pub replay: Replay,
    /// The build that made it. A state that is read has one only if it came from a cartridge.
    pub cart: Option<LoadedCart>,
}

/// What a menu shows of a state.
#[derive(Debug)]
pub struct StateSummary {
    /// `None` if the replay cannot be read.
    pub ticks: Option<u32>,
    pub age: Duration,
    pub picture: Option<Image>,
}

impl<'a> States<'a> {
    pub fn new(store: &'a dyn FileStore, folder: &str) -> Self {
        Self { store, folder: format!("states/{folder}") }
    }

    /// `None` for each empty slot.
    pub fn summaries(&self) -> [Option<StateSummary>; STATE_SLOTS] {
        let files = self.store.list(&self.folder);
        std::array::from_fn(|slot| {
            let path = self.slot_path(slot, "replay");
            let file = files.iter().find(|file| self.path(&file.name) == path)?;
            let png = self.store.read(&self.slot_path(slot, "png"), MAX_PICTURE_BYTES);
            Some(StateSummary {
                age: file.age,
                ticks: self.read(&path).ok().map(|(replay, _)| replay.ticks()),
                picture: png.ok().flatten().and_then(|png| Image::from_png(&png).ok()),
            })
        })
    }

    /// A kill or a full disk leaves the old state or the new one, never with the other's picture.
    pub fn store(&self, slot: usize, state: &SavedState, picture: &Image) -> Result<()> {
        let path = self.slot_path(slot, "replay");
        let picture_path = self.slot_path(slot, "png");
        let _lock = self.store.lock(&path)?;
        let mut edits = Vec::new();
        // It may be a newer console's, or one that the player can mend.
        if self.store.read(&path, 0)?.is_some() && self.read(&path).is_err() {
            let to = next_numbered(self.store, &self.folder, "unreadable", "replay");
            edits.push(Edit::Copy { from: path.clone(), to });
        }
        let mut text = state.replay.to_string();
        if let Some(cartridge) = state.cart.as_ref().and_then(|cart| cart.cartridge.as_ref()) {
            let name = copy_name(hash(cartridge));
            let path = self.path(&name);
            let found = self.store.read(&path, cartridge.bytes().len() + 1).ok().flatten();
            if found.as_deref() != Some(cartridge.bytes()) {
                edits.push(Edit::Write { path, bytes: cartridge.bytes().into() });
            }
            text += &format!("{COPY_COMMENT}{name}\n");
        }
        edits.push(Edit::Remove { path: picture_path.clone() });
        edits.push(Edit::Write { path, bytes: text.into_bytes() });
        self.store.apply(&edits)?;
        drop(edits);

        // The state is saved by now, and is whole without either of these.
        let _ = self.store.apply(&[Edit::Write { path: picture_path, bytes: picture.to_png()? }]);
        let _ = self.remove_unused_copies();
        Ok(())
    }

    pub fn load(&self, slot: usize) -> Result<SavedState> {
        let (replay, copy) = self.read(&self.slot_path(slot, "replay"))?;
        let cart = copy.map(|name| self.load_copy(&self.path(&name))).transpose();
        let cart = cart.context("the state's copy of its cartridge cannot be used")?;
        Ok(SavedState { replay, cart })
    }

    /// The replay, and the name of its copy of a cartridge.
    fn read(&self, path: &str) -> Result<(Replay, Option<String>)> {
        let name = self.store.display(path);
        let bytes = self.read_bytes(path, MAX_STATE_BYTES)?;
        let replay = Replay::from_bytes(&bytes).map_err(|error| anyhow!("{name}, {error}"))?;
        let text = String::from_utf8_lossy(&bytes);
        let copy = text.lines().rev().find_map(|line| line.strip_prefix(COPY_COMMENT));
        Ok((replay, copy.filter(|name| is_copy_name(name)).map(Into::into)))
    }

    fn load_copy(&self, path: &str) -> Result<LoadedCart> {
        let bytes = self.read_bytes(path, FILE_BYTES as usize)?;
        let load = || LoadedCart::from_cartridge(Cartridge::from_bytes(bytes)?);
        load().with_context(|| self.store.display(path))
    }

    fn read_bytes(&self, path: &str, limit: usize) -> Result<Vec<u8>> {
        let name = self.store.display(path);
        let bytes = self.store.read(path, limit + 1)?;
        let bytes = bytes.with_context(|| format!("{name}: there is no such file"))?;
        ensure!(bytes.len() <= limit, "{name} is over the limit of {} MiB", limit >> 20);
        Ok(bytes)
    }

    /// Any replay here that mentions a copy is a use: a player may rename a state to keep it, and
    /// a newer console may name the copy in another way.
    fn remove_unused_copies(&self) -> Result<()> {
        let files = self.store.list(&self.folder);
        let names = || files.iter().map(|file| &*file.name);
        let mut unused: Vec<_> = names().filter(|name| is_copy_name(name)).collect();
        for state in names().filter(|name| name.ends_with(".replay")) {
            if !unused.is_empty() {
                let text = String::from_utf8(self.read_bytes(&self.path(state), MAX_STATE_BYTES)?)?;
                unused.retain(|name| !text.contains(name));
            }
        }
        let removals = unused.iter().map(|name| Edit::Remove { path: self.path(name) });
        self.store.apply(&removals.collect::<Vec<_>>())
    }

    fn slot_path(&self, slot: usize, ending: &str) -> String {
        self.path(&format!("{}.{ending}", slot + 1))
    }

    fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }
}

/// It only tells copies apart, so another console may use another hash.
fn hash(cartridge: &Cartridge) -> u64 {
    let digest = Sha256::digest(cartridge.bytes());
    digest[..8].iter().fold(0, |hash, &byte| hash << 8 | u64::from(byte))
}

fn copy_name(hash: u64) -> String {
    format!("{hash:016x}.cart")
}

fn is_copy_name(name: &str) -> bool {
    let hash = name.strip_suffix(".cart").and_then(|hash| u64::from_str_radix(hash, 16).ok());
    hash.is_some_and(|hash| copy_name(hash) == name)
}
