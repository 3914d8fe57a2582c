//! Which folders may be built. A build runs the folder's `build.rs`, and whatever its Cargo and
//! rustup settings name, with all the user's rights. Opening what looks like a game must not.

use std::path::Path;

use anyhow::{Result, bail};

use crate::terminal::quoted_path;

const DANGER: &str = "Building it runs its code outside the sandbox";

/// Refuses a folder that could be taken for a cartridge, by its own name or by a link's.
pub fn check_name(folder: &Path) -> Result<()> {
    if is_named_like_cartridge(folder) {
        bail!(not_built(folder, "run"));
    }
    Ok(())
}

/// Says what a folder is, and how to build it on purpose with `dotori SUBCOMMAND`.
pub fn not_built(folder: &Path, subcommand: &str) -> String {
    let name = match folder.file_name() {
        Some(name) => name.display().to_string(),
        None => folder.canonicalize().unwrap_or_else(|_| folder.into()).display().to_string(),
    };
    if !folder.join("Cargo.toml").is_file() {
        return format!("{name} is a folder, not a cartridge. Open a cartridge that is in it");
    }
    let advice = match quoted_path(folder) {
        _ if is_named_like_cartridge(folder) => {
            format!("take the .cart or .png off its name, and in it type: dotori {subcommand} .")
        }
        Some(path) => format!("type: dotori {subcommand} {path}"),
        None => format!("go into it and type: dotori {subcommand} ."),
    };
    format!(
        "{name} is a folder of source code, not a cartridge. {DANGER}. If you trust it, {advice}"
    )
}

pub fn is_named_like_cartridge(folder: &Path) -> bool {
    let has_ending = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Dots, spaces and invisible characters after the ending are easily missed.
        let name = name.trim_end_matches(|character: char| !character.is_alphanumeric());
        name.ends_with(".cart") || name.ends_with(".png")
    };
    has_ending(folder) || folder.canonicalize().is_ok_and(|real| has_ending(&real))
}
