//! Points out a cart whose id another has too. The id names the save, and the cart in a command.

use std::{collections::BTreeMap, path::Path};

use dotori_desktop::library::{Installed, Library, newest};
use dotori_machine::Info;

const FIX: &str = "Give it an `id` of its own under [package.metadata.dotori]";

/// Warnings for the author who has packed `folder`.
pub fn of_packed(info: &Info, folder: &Path, library: &Library) -> Vec<String> {
    let id = &info.id;
    if let Some(bundled) = library.find_bundled(id) {
        if is_bundled_source(folder, id) {
            return Vec::new();
        }
        let title = bundled.info().title;
        return vec![format!("the id `{id}` is that of the bundled game {title}. {FIX}")];
    }
    let mut others = library.readable();
    others.retain(|other| other.info.id == *id && !other.is_same_game(info));
    let describe = |Installed { path, info }: &Installed| {
        format!("the id `{id}` is also that of {}, in {}. {FIX}", info.title, path.display())
    };
    others.iter().map(describe).collect()
}

/// Whether the folder is `carts/ID` in a copy of Dotori's own sources.
fn is_bundled_source(folder: &Path, id: &str) -> bool {
    let folder = folder.canonicalize().unwrap_or_default();
    let has_sdk = |root: &Path| root.join("crates/sdk/Cargo.toml").is_file();
    folder.ends_with(Path::new("carts").join(id)) && folder.ancestors().nth(2).is_some_and(has_sdk)
}

/// Warnings for the player who has these cartridges, one for each id that is shared.
pub fn of_installed(installed: &[Installed], library: &Library) -> Vec<String> {
    let mut by_id: BTreeMap<&str, Vec<&Installed>> = BTreeMap::new();
    for cart in installed {
        by_id.entry(&cart.info.id).or_default().push(cart);
    }
    let mut warnings = Vec::new();
    for (id, carts) in by_id {
        let files: Vec<_> = carts.iter().map(|cart| cart.path.display().to_string()).collect();
        let files = files.join(", ");
        if let Some(bundled) = library.find_bundled(id) {
            let title = bundled.info().title;
            warnings.push(format!(
                "the id `{id}` of {files} is that of the bundled game {title}, which \
                 `dotori run {id}` plays. To play a cartridge, give its file"
            ));
        } else if let Some(played) = newest(carts.iter().copied()).filter(|_| carts.len() > 1) {
            let is_one_game = carts.iter().all(|cart| cart.is_same_game(&played.info));
            let what = if is_one_game { "versions of one game" } else { "different games" };
            warnings.push(format!(
                "the id `{id}` is shared by {what}: {files}. `dotori run {id}` plays {}",
                played.path.display()
            ));
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use std::fs;

    use dotori_cartridge::Cartridge;

    use super::*;
    use crate::BUNDLED;
    use dotori_desktop::disk::Home;

    #[test]
    fn only_a_bundled_games_own_folder_may_have_its_id() {
        let library = Library::new(BUNDLED, None);
        let carts = Path::new(env!("CARGO_MANIFEST_DIR")).join("carts");
        for cart in BUNDLED {
            assert_eq!(of_packed(&cart.info(), &carts.join(cart.id()), &library), [""; 0]);
        }
        let elsewhere = tempfile::tempdir().unwrap();
        let copy = elsewhere.path().join("carts/dino");
        fs::create_dir_all(&copy).unwrap();
        for folder in [copy, carts.join("snake")] {
            assert_eq!(
                of_packed(&Info::new("dino", "Dino"), &folder, &library),
                [format!("the id `dino` is that of the bundled game Dino. {FIX}")]
            );
        }
    }

    #[test]
    fn an_installed_game_with_the_same_id_is_named_unless_it_is_the_same_game() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let moth = Info::new("moth", "Moth");
        fs::create_dir(home.carts()).unwrap();
        let file = home.carts().join("moth.cart");
        fs::write(&file, Cartridge::new(&moth, b"code", &[]).unwrap().bytes()).unwrap();
        let library = Library::new(BUNDLED, Some(&home));
        assert_eq!(of_packed(&moth, folder.path(), &library), [""; 0]);
        assert_eq!(
            of_packed(&Info::new("moth", "Lamp"), folder.path(), &library),
            [format!("the id `moth` is also that of Moth, in {}. {FIX}", file.display())]
        );
    }
}
