//! Starts a new cart from the game in `template/`.

mod names;
mod origin;
mod sdk;
mod template;

use std::{fs, io, path::Path};

use anyhow::{Result, ensure};
use dotori_desktop::disk::cannot_write;

use self::{names::Names, sdk::Sdk, template::TEMPLATE};
use crate::pack::{self, tools};

/// Writes a cart into `folder`, which must hold none of its files, and gives its title.
pub fn create(folder: &Path, sdk: Option<&str>) -> Result<String> {
    ensure!(
        !pack::is_named_like_cartridge(folder),
        "{} is named like a cartridge, so it would never be built. Leave off the .cart or .png",
        folder.display()
    );
    let sdk = Sdk::find(sdk)?;
    let full = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let names = Names::from_folder(&full.file_name().unwrap_or_default().to_string_lossy());
    let mut files = template::fill(TEMPLATE, &names, &sdk)?;

    for (name, _) in &files.required {
        let path = folder.join(name);
        let advice = "Choose a new folder, or an empty one";
        ensure!(path.symlink_metadata().is_err(), "{} is there already. {advice}", path.display());
    }
    for (name, bytes) in &files.required {
        write(&folder.join(name), bytes)?;
    }

    if !is_workspace_member(folder) {
        write(&folder.join("Cargo.toml"), files.root_manifest.as_bytes())?;
        if let Some(lock) = sdk.lock_file() {
            files.optional.push(("Cargo.lock", lock));
        }
    }
    for (name, bytes) in files.optional {
        if folder.join(name).symlink_metadata().is_err() {
            write(&folder.join(name), &bytes)?;
        }
    }
    Ok(names.title)
}

/// Returns whether a workspace above has the folder as a member. A root of its own would break that
/// one.
fn is_workspace_member(folder: &Path) -> bool {
    let arguments = ["locate-project", "--workspace", "--message-format=plain"];
    let root = tools::output(tools::cargo(folder).args(arguments)).ok();
    let root = root.and_then(|root| Path::new(root.trim_end()).canonicalize().ok());
    root.is_some_and(|root| folder.join("Cargo.toml").canonicalize().is_ok_and(|own| own != root))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        fs::write(path, bytes)
    };
    write().map_err(|cause| cannot_write(path, &cause))
}
