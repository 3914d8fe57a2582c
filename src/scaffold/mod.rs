//! Starts a new cart from the game in `template/`.

mod names;
mod origin;
mod sdk;

use std::{fs, io, path::Path};

use anyhow::{Result, ensure};

use self::{
    names::Names,
    sdk::{Sdk, quoted},
};
use crate::{pack::tools, storage::cannot_write};

macro_rules! template {
    ($include:ident, $name:literal) => {
        $include!(concat!(env!("CARGO_MANIFEST_DIR"), "/template/", $name))
    };
    ($($name:literal),*) => {
        [$(($name, template!(include_bytes, $name) as &[u8])),*]
    };
}

/// The files that are the same in every new cart.
const COPIED: [(&str, &[u8]); 10] = template!(
    "build.rs",
    "clippy.toml",
    "rustfmt.toml",
    "src/lib.rs",
    "src/draw.rs",
    "assets/acorn.png",
    "assets/sounds.sfx",
    "assets/squirrel.png",
    "assets/squirrel.toml",
    "tests/snapshots/first_catch.png"
);

/// What the manifest has from here on belongs only in the root of a workspace.
const WORKSPACE_PART: &str = "\n# This keeps the game apart";

/// Writes a cart into `folder`, which must hold none of its files, and gives its title.
pub fn create(folder: &Path, sdk: Option<&str>) -> Result<String> {
    let sdk = Sdk::find(sdk)?;
    let full = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let names = Names::from_folder(&full.file_name().unwrap_or_default().to_string_lossy());
    let Names { package, id, title } = &names;

    // The user's own words go in last, lest they hold a placeholder.
    let manifest = template!(include_str, "Cargo.toml.in")
        .replace("my-game", package)
        .replace("{id}", id)
        .replace("{sdk}", &sdk.dependency("sdk")?)
        .replace("{build}", &sdk.dependency("build")?)
        .replace("{machine}", &sdk.dependency("machine")?)
        .replace("{title}", &quoted(title));
    let as_member = manifest.split(WORKSPACE_PART).next().unwrap_or_default();
    let tests =
        template!(include_str, "tests/play.rs").replace("my_game", &package.replace('-', "_"));
    let demo = template!(include_str, "demo.replay").replace("my-game", id);
    let readme = template!(include_str, "README.md").replace("{title}", title);
    let written = [("Cargo.toml", as_member), ("tests/play.rs", &tests), ("demo.replay", &demo)];
    let files = [&COPIED[..], &written.map(|(name, text)| (name, text.as_bytes()))].concat();

    for (name, _) in &files {
        let path = folder.join(name);
        let advice = "Choose a new folder, or an empty one";
        ensure!(path.symlink_metadata().is_err(), "{} is there already. {advice}", path.display());
    }
    files.iter().try_for_each(|(name, bytes)| write(&folder.join(name), bytes))?;

    // A repository that has just been made may have some of these, and keeps them.
    let mut extras = vec![("README.md", readme.into_bytes())];
    extras.push((".gitignore", template!(include_str, "gitignore").into()));
    if !is_workspace_member(folder) {
        write(&folder.join("Cargo.toml"), manifest.as_bytes())?;
        extras.extend(sdk.lock_file().map(|lock| ("Cargo.lock", lock)));
    }
    for (name, bytes) in extras {
        if folder.join(name).symlink_metadata().is_err() {
            write(&folder.join(name), &bytes)?;
        }
    }
    Ok(names.title)
}

/// Whether a workspace above has the folder as a member. A root of its own would break that one.
fn is_workspace_member(folder: &Path) -> bool {
    let ask = ["locate-project", "--workspace", "--message-format=plain"];
    let root = tools::output(tools::cargo(folder).args(ask)).ok();
    let root = root.and_then(|root| Path::new(root.trim_end()).canonicalize().ok());
    root.is_some_and(|root| folder.join("Cargo.toml").canonicalize().is_ok_and(|own| own != root))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)
    };
    write().map_err(|cause| cannot_write(path, &cause))
}
