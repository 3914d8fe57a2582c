//! The files of `template/`, filled in for a new cart.

use anyhow::Result;

use super::{
    names::Names,
    sdk::{Sdk, quoted},
};

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/template/", $name)))),*]
    };
}

pub(super) const TEMPLATE: &[(&str, &[u8])] = embed!(
    "Cargo.toml.in",
    "README.md",
    "build.rs",
    "clippy.toml",
    "demo.replay",
    "gitignore",
    "rustfmt.toml",
    "src/lib.rs",
    "src/draw.rs",
    "assets/acorn.png",
    "assets/sounds.sfx",
    "assets/squirrel.png",
    "assets/squirrel.toml",
    "tests/play.rs",
    "tests/snapshots/first_catch.png"
);

/// What the manifest has from here on belongs only in the root of a workspace.
const WORKSPACE_PART: &str = "\n# This keeps the game apart";

/// A new cart's files, by their names in its folder.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Files {
    /// The files that make the cart. Its manifest is that of a workspace's member.
    pub required: Vec<(&'static str, Vec<u8>)>,
    /// The files that a repository may have already.
    pub optional: Vec<(&'static str, Vec<u8>)>,
    /// The manifest of a cart that is a workspace of its own.
    pub root_manifest: String,
}

pub(super) fn fill(template: &[(&'static str, &[u8])], names: &Names, sdk: &Sdk) -> Result<Files> {
    let Names { package, id, title } = names;
    let mut files = Files::default();
    for &(name, bytes) in template {
        if name.ends_with(".png") {
            files.required.push((name, bytes.into()));
            continue;
        }
        // The console may have been built from a copy with the line endings of Windows.
        let text = str::from_utf8(bytes)?.replace("\r\n", "\n");
        match name {
            "Cargo.toml.in" => {
                // The user's own words go in last, lest they hold a placeholder.
                files.root_manifest = text
                    .replace("my-game", package)
                    .replace("{id}", id)
                    .replace("{sdk}", &sdk.dependency("sdk")?)
                    .replace("{build}", &sdk.dependency("build")?)
                    .replace("{machine}", &sdk.dependency("machine")?)
                    .replace("{title}", &quoted(title));
                let as_member = files.root_manifest.split(WORKSPACE_PART).next();
                files.required.push(("Cargo.toml", as_member.unwrap_or_default().into()));
            }
            "tests/play.rs" => {
                let library = package.replace('-', "_");
                files.required.push((name, text.replace("my_game", &library).into()));
            }
            "demo.replay" => files.required.push((name, text.replace("my-game", id).into())),
            "README.md" => files.optional.push((name, text.replace("{title}", title).into())),
            "gitignore" => files.optional.push((".gitignore", text.into())),
            _ => files.required.push((name, text.into())),
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_with_crlf_gives_the_same_cart() {
        let with_crlf = |bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(text) => text.lines().map(|line| format!("{line}\r\n")).collect::<String>().into(),
            Err(_) => bytes.to_vec(),
        };
        let converted: Vec<_> = TEMPLATE.iter().map(|&(name, it)| (name, with_crlf(it))).collect();
        let converted: Vec<_> = converted.iter().map(|(name, it)| (*name, &it[..])).collect();
        let names = Names::from_folder("moth");
        let files = fill(&converted, &names, &Sdk::Registry).unwrap();
        assert_eq!(files, fill(TEMPLATE, &names, &Sdk::Registry).unwrap());

        let (_, as_member) = files.required.iter().find(|file| file.0 == "Cargo.toml").unwrap();
        assert!(!str::from_utf8(as_member).unwrap().contains("[workspace]"));
        assert!(files.root_manifest.contains("\n[workspace]\n"));
    }
}
