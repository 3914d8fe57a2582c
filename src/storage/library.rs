//! Finds carts: by the id of a bundled one, or by a path.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use dotori_cartridge::Cartridge;
use dotori_machine::{Game, Info, Replay};

use super::{Home, files_in};
use crate::{Bundled, pack};

/// A cart that is ready to play.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub game: Game,
    /// What it came from, unless it is bundled.
    pub cartridge: Option<Cartridge>,
}

impl Loaded {
    pub fn bundled(cart: &Bundled) -> Self {
        Self { game: cart.load(), cartridge: None }
    }

    pub fn from_cartridge(cartridge: Cartridge) -> Result<Self> {
        Ok(Self { game: cartridge.game()?, cartridge: Some(cartridge) })
    }

    pub fn from_file(path: &Path) -> Result<Self> {
        let load = || Self::from_cartridge(Cartridge::open(path)?);
        load().with_context(|| path.display().to_string())
    }
}

/// The carts that this console knows.
#[derive(Clone, Debug)]
pub struct Library {
    bundled: &'static [Bundled],
    /// Where cartridges are installed.
    folder: Option<PathBuf>,
}

impl Library {
    pub fn new(bundled: &'static [Bundled], home: Option<&Home>) -> Self {
        Self { bundled, folder: home.map(Home::carts) }
    }

    pub fn bundled(&self) -> &'static [Bundled] {
        self.bundled
    }

    /// The files in the player's carts folder, but for hidden ones.
    pub fn installed(&self) -> Vec<PathBuf> {
        let mut files = self.folder.as_deref().map(files_in).unwrap_or_default();
        files.retain(|path| {
            !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
        });
        files
    }

    /// The bundled build that a replay was made with, or else the newest of that cart.
    pub fn bundled_build(&self, replay: &Replay) -> Option<Loaded> {
        let cart = self.bundled.iter().find(|cart| Some(cart.id()) == replay.cart_id())?;
        let made_it = |info: &Info| {
            replay.cart_version().is_some_and(|it| it.eq_ignore_ascii_case(&info.version))
        };
        let mut retired = cart.retired.iter().flat_map(|&file| Cartridge::from_bytes(file));
        let old = retired
            .find(|old| made_it(old.info()))
            .and_then(|old| Loaded::from_cartridge(old).ok());
        Some(old.unwrap_or_else(|| Loaded::bundled(cart)))
    }

    /// Loads `cart` to play a replay, in the version that made it if that is bundled.
    pub fn load_for(&self, cart: &Path, replay: Option<&Replay>) -> Result<Loaded> {
        let replay =
            replay.filter(|replay| replay.cart_id().is_some_and(|id| cart.as_os_str() == id));
        replay.and_then(|replay| self.bundled_build(replay)).map_or_else(|| self.load(cart), Ok)
    }

    /// Loads what a `CART` argument names: a bundled id, else a path, else an installed id.
    pub fn load(&self, cart: &Path) -> Result<Loaded> {
        if let Some(bundled) = self.bundled.iter().find(|known| cart.as_os_str() == known.id()) {
            return Ok(Loaded::bundled(bundled));
        }
        if cart.is_dir() {
            let loaded = Loaded::from_cartridge(pack::pack(cart)?);
            return loaded.with_context(|| cart.display().to_string());
        }
        if cart.try_exists().unwrap_or(true) {
            return Loaded::from_file(cart);
        }
        let mut ids: Vec<String> = self.bundled.iter().map(|known| known.id().into()).collect();
        for path in self.installed() {
            match Cartridge::open(&path) {
                Ok(found) if cart.as_os_str() == &*found.info().id => {
                    return Loaded::from_file(&path);
                }
                found => ids.extend(found.map(|found| found.info().id.clone())),
            }
        }
        Err(unknown(cart, &ids))
    }
}

fn unknown(cart: &Path, ids: &[String]) -> anyhow::Error {
    let name = cart.to_string_lossy();
    let advice = match nearest(&name, ids.iter().map(String::as_str)) {
        Some(id) => format!("Did you mean `{id}`?"),
        None => "`dotori list` shows the carts that there are".into(),
    };
    anyhow!("there is no cart, file or folder called `{name}`. {advice}")
}

/// The id that `name` is most likely a slip for.
fn nearest<'a>(name: &str, ids: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness = ids.map(|id| (strsim::jaro_winkler(&name, id), id));
    likeness.filter(|&(score, _)| score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_suggests_the_nearest_id_and_a_stranger_suggests_none() {
        let guess = |name| nearest(name, ["snake", "frog", "dino", "duel"].into_iter());
        assert_eq!(guess("snek"), Some("snake"));
        assert_eq!(guess("Frogger"), Some("frog"));
        assert_eq!(guess("dual"), Some("duel"));
        assert_eq!(guess("chess"), None);
    }
}
