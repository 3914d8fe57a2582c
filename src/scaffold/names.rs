//! The names that a new cart takes from its folder's.

use std::hash::{BuildHasher, RandomState};

use dotori_sdk::abi::Package;

/// Rust's keywords, and what Cargo or the template already means something by.
const RESERVED_NAMES: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dotori-build dotori-machine dotori-sdk dyn else enum examples extern false final \
    fn for gen if impl in incremental let loop macro match mod move mut override play priv \
    proc-macro pub ref return self static std struct super test trait true try type typeof unsafe \
    unsized use virtual where while yield";

pub(super) struct Names {
    /// The package's name in Cargo, such as `moth-lamp`.
    pub package: String,
    /// The name of the save, such as `moth-lamp-3fa29c01`. Strangers' games must not share it.
    pub id: String,
    /// The name that players see, such as `Moth Lamp`.
    pub title: String,
}

impl Names {
    pub(super) fn from_folder(name: &str) -> Self {
        let plain: String = name.to_ascii_lowercase().chars().take(40).collect();
        let words =
            plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut package = words.collect::<Vec<_>>().join("-");
        let starts_with_letter = package.starts_with(|c: char| c.is_ascii_lowercase());
        if !starts_with_letter || RESERVED_NAMES.split(' ').any(|reserved| reserved == package) {
            package = format!("game-{package}").trim_end_matches('-').into();
        }

        let words = name.split(|c: char| "-_".contains(c) || c.is_whitespace() || c.is_control());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).map(capitalized).collect();
        let title = if words.is_empty() { "Game".into() } else { words.join(" ") };
        let suffix = RandomState::new().hash_one(name) as u32;
        Self {
            id: format!("{package}-{suffix:08x}"),
            package,
            title: title.chars().take(Package::MAX_NAME_CHARS).collect(),
        }
    }
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use dotori_sdk::abi::is_id;

    use super::*;

    #[test]
    fn any_folder_gives_a_package_a_title_and_a_valid_id() {
        for (folder, package, title) in [
            ("my-game", "my-game", "My Game"),
            ("Moth & lamp", "moth-lamp", "Moth & Lamp"),
            ("2048", "game-2048", "2048"),
            ("loop", "game-loop", "Loop"),
            ("도토리", "game", "도토리"),
            ("__", "game", "Game"),
        ] {
            let names = Names::from_folder(folder);
            assert_eq!((&*names.package, &*names.title), (package, title));
            assert!(is_id(&names.id), "{}", names.id);
        }
        assert!(is_id(&Names::from_folder(&"9".repeat(200)).id));
    }

    #[test]
    fn two_games_of_one_name_have_different_ids() {
        assert_ne!(Names::from_folder("snake").id, Names::from_folder("snake").id);
    }
}
