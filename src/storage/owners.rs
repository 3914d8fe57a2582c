//! Which game a save belongs to, when more than one has the same id.

use std::{fs, io, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use dotori_machine::Info;
use serde::{Deserialize, Serialize};

use super::{Home, Loaded, files_in, folder::lock_folder_of, write_aside};
use crate::Bundled;

const VERSION: u32 = 1;

/// A game that has been played under an id.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Owner {
    pub title: String,
    pub author: String,
    /// The name of its folders of saves and states.
    pub folder: String,
}

/// Where a cart's saves and states go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub folder: String,
    /// The game with stored progress that last used the id, if this one is new to it.
    pub rival: Option<Owner>,
}

#[derive(Deserialize, Serialize)]
struct OwnersFile {
    version: u32,
    /// The last one played is last.
    #[serde(default, rename = "game")]
    games: Vec<Owner>,
}

/// The games that have used a cartridge's id.
pub struct Owners<'a> {
    home: &'a Home,
    info: &'a Info,
    is_bundled_id: bool,
}

impl<'a> Owners<'a> {
    /// `None` for a bundled game or its own cartridge, whose folder is always named by its id.
    pub fn of(cart: &'a Loaded, bundled: &[Bundled], home: &'a Home) -> Option<Self> {
        let info = cart.game.info();
        let cartridge = cart.cartridge.as_ref()?;
        let namesake = bundled.iter().find(|game| game.id() == info.id);
        let is_own = namesake.is_some_and(|game| game.owns(cartridge));
        (!is_own).then_some(Self { home, info, is_bundled_id: namesake.is_some() })
    }

    /// The folder that the cart has, or else the one that keeps it apart from every other game.
    pub fn claim(&self) -> Result<Claim> {
        Ok(self.claim_among(&self.read()?))
    }

    /// A folder that follows from the title and author alone.
    pub fn separate_folder(&self) -> String {
        let Info { id, title, author, .. } = self.info;
        format!("{id}.{:08x}", crc32fast::hash(format!("{title}\n{author}").as_bytes()))
    }

    /// Notes that the cart is being played, and gives its folder. That is `shared` if the player
    /// has said that it is a new version of another game.
    pub fn remember(&self, shared: Option<&str>) -> Result<String> {
        if let Some(last) = self.read()?.pop().filter(|last| self.is(last)) {
            return Ok(last.folder);
        }
        let path = self.path();
        let _lock = lock_folder_of(&path)?;
        let mut games = self.read()?;
        let folder = shared.map_or_else(|| self.claim_among(&games).folder, Into::into);
        games.retain(|game| !self.is(game));
        let Info { title, author, .. } = self.info.clone();
        games.push(Owner { title, author, folder: folder.clone() });
        write_aside(&path, toml::to_string(&OwnersFile { version: VERSION, games })?.as_bytes())?;
        Ok(folder)
    }

    fn claim_among(&self, games: &[Owner]) -> Claim {
        if let Some(known) = games.iter().find(|game| self.is(game)) {
            return Claim { folder: known.folder.clone(), rival: None };
        }
        // The first game to come gets the id, with whatever 0.1 stored under it.
        if games.is_empty() && !self.is_bundled_id {
            return Claim { folder: self.info.id.clone(), rival: None };
        }
        let rival = games.iter().rfind(|game| self.has_progress(game)).cloned();
        Claim { folder: self.separate_folder(), rival }
    }

    fn is(&self, game: &Owner) -> bool {
        game.title == self.info.title && game.author == self.info.author
    }

    fn has_progress(&self, game: &Owner) -> bool {
        let folders = [self.home.saves(&game.folder), self.home.states(&game.folder)];
        folders.iter().flat_map(|folder| files_in(folder)).any(|file| !file.ends_with("lock"))
    }

    fn read(&self) -> Result<Vec<Owner>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let path = self.path();
        let name = path.display();
        let text = match fs::read_to_string(&path) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(Vec::new()),
            read => read.with_context(|| format!("cannot read {name}"))?,
        };
        let damaged = |error: toml::de::Error| {
            anyhow!("{name} is damaged ({}). Correct it, or delete it", error.message())
        };
        let table: toml::Table = text.parse().map_err(damaged)?;
        let version = table.get("version").and_then(toml::Value::as_integer).unwrap_or(0);
        ensure!(
            version <= VERSION.into(),
            "{name} is in format {version}, and this console reads up to {VERSION}. Update Dotori"
        );
        let mut games = table.try_into::<OwnersFile>().map_err(damaged)?.games;
        // A later console may bundle a game whose id a cartridge had first.
        games.retain(|game| self.may_use(&game.folder));
        Ok(games)
    }

    fn may_use(&self, folder: &str) -> bool {
        match folder.strip_prefix(&self.info.id) {
            Some("") => !self.is_bundled_id,
            Some(ending) => ending.strip_prefix('.').is_some_and(|hash| {
                hash.len() == 8 && hash.bytes().all(|it| it.is_ascii_hexdigit())
            }),
            None => false,
        }
    }

    fn path(&self) -> PathBuf {
        self.home.owners().join(format!("{}.toml", self.info.id))
    }
}
