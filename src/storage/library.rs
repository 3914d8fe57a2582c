//! Finds carts: by the id of a bundled one, or by a path.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use dotori_cartridge::Cartridge;
use dotori_machine::Game;

use crate::{Bundled, pack};

/// A cart that is ready to play.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub game: Game,
    /// What it came from, unless it is bundled.
    pub cartridge: Option<Cartridge>,
}

impl Loaded {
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
}

impl Library {
    pub fn new(bundled: &'static [Bundled]) -> Self {
        Self { bundled }
    }

    pub fn bundled(&self) -> &'static [Bundled] {
        self.bundled
    }

    /// Loads what a `CART` argument names. An id wins over a path, which `./` can force.
    pub fn load(&self, cart: &Path) -> Result<Loaded> {
        if let Some(bundled) = self.bundled.iter().find(|known| cart.as_os_str() == known.id()) {
            return Ok(Loaded { game: bundled.load(), cartridge: None });
        }
        if cart.is_dir() {
            let loaded = Loaded::from_cartridge(pack::pack(cart)?);
            return loaded.with_context(|| cart.display().to_string());
        }
        if cart.try_exists().unwrap_or(true) {
            return Loaded::from_file(cart);
        }
        Err(self.unknown(cart))
    }

    fn unknown(&self, cart: &Path) -> anyhow::Error {
        let name = cart.to_string_lossy();
        let advice = match nearest(&name, self.bundled.iter().map(Bundled::id)) {
            Some(id) => format!("Did you mean `{id}`?"),
            None => "`dotori list` shows the carts that there are".into(),
        };
        anyhow!("there is no cart, file or folder called `{name}`. {advice}")
    }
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
