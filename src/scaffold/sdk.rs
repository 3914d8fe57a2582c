//! Where a new cart finds Dotori's crates.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use dotori_desktop::terminal;

use super::origin::Origin;

/// The folder that this program was compiled in, which may be gone.
const SOURCE_DIR: &str = env!("CARGO_MANIFEST_DIR");

/// A copy of Dotori's crates.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Sdk {
    Folder(PathBuf),
    /// Whatever a repository's main branch holds.
    Git(String),
    /// The very commit that this console was installed from.
    Commit(Origin),
    /// The published crates of this console's version.
    Registry,
}

impl Sdk {
    /// Returns what `--sdk` names, or else the sources that this program was built from.
    pub(super) fn find(given: Option<&str>) -> Result<Self> {
        let Some(given) = given else { return Self::own() };
        if given.contains("://") {
            return Ok(Self::Git(given.into()));
        }
        // Cargo does not take git's short form for SSH.
        if let Some((host, path)) = given.split_once(':').filter(|(host, _)| host.contains('@')) {
            return Ok(Self::Git(format!("ssh://{host}/{path}")));
        }
        let folder = Path::new(given);
        let repository = Self::in_folder(folder).or_else(|| Self::in_folder(&folder.join("../..")));
        repository.with_context(|| {
            format!("{given} has no crates/sdk in it. Give --sdk the folder of Dotori's sources")
        })
    }

    fn own() -> Result<Self> {
        if option_env!("DOTORI_BUILT_FROM_PACKAGE").is_some() {
            return Ok(Self::Registry);
        }
        let folder = Path::new(SOURCE_DIR);
        if let Some(origin) = Origin::of(folder) {
            return Ok(Self::Commit(origin));
        }
        let advice = "Give --sdk the folder or git URL of a copy";
        let sdk = Self::in_folder(folder).with_context(|| {
            format!("the sources that this console was built from are gone. {advice}")
        })?;
        // Cargo leaves this mark in its own checkouts.
        if folder.join(".cargo-ok").exists() {
            terminal::warn(format_args!(
                "the cart depends on {SOURCE_DIR}, which Cargo may delete. {advice} that will last"
            ));
        }
        Ok(sdk)
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        if !folder.join("crates/sdk/Cargo.toml").is_file() {
            return None;
        }
        folder.canonicalize().ok().map(Self::Folder)
    }

    /// Returns a dependency on `crates/NAME`, in TOML.
    pub(super) fn dependency(&self, name: &str) -> Result<String> {
        Ok(match self {
            Self::Git(url) => format!("{{ git = {} }}", quoted(url)),
            Self::Commit(Origin { url, commit }) => {
                format!("{{ git = {}, rev = {} }}", quoted(url), quoted(commit))
            }
            Self::Registry => quoted(env!("CARGO_PKG_VERSION")),
            Self::Folder(folder) => {
                let path = folder.join("crates").join(name);
                let Some(path) = path.to_str() else {
                    bail!(
                        "Cargo cannot use {}, whose name is not Unicode. Move it",
                        path.display()
                    );
                };
                format!("{{ path = {} }}", quoted(path.trim_start_matches(r"\\?\")))
            }
        })
    }

    /// Returns the versions of other crates that this copy was tested with.
    pub(super) fn lock_file(&self) -> Option<Vec<u8>> {
        let folder = match self {
            Self::Folder(folder) => folder,
            Self::Commit(_) | Self::Registry => Path::new(SOURCE_DIR),
            Self::Git(_) => return None,
        };
        std::fs::read(folder.join("Cargo.lock")).ok()
    }
}

pub(super) fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_of_git_url_become_git_dependencies() {
        let dependency = |given| Sdk::find(Some(given)).unwrap().dependency("sdk").unwrap();
        assert_eq!(dependency("https://example.org/d"), r#"{ git = "https://example.org/d" }"#);
        assert_eq!(dependency("git@example.org:a/d"), r#"{ git = "ssh://git@example.org/a/d" }"#);
    }

    #[test]
    fn an_installed_console_pins_its_own_commit_or_version() {
        let origin = Origin { url: "https://example.org/d".into(), commit: "abc".into() };
        let pinned = r#"{ git = "https://example.org/d", rev = "abc" }"#;
        assert_eq!(Sdk::Commit(origin).dependency("sdk").unwrap(), pinned);
        let version = concat!('"', env!("CARGO_PKG_VERSION"), '"');
        assert_eq!(Sdk::Registry.dependency("sdk").unwrap(), version);
    }

    #[test]
    fn the_sdk_crate_stands_for_its_repository() {
        let sdk = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/sdk");
        assert_eq!(Sdk::find(Some(sdk)).unwrap(), Sdk::find(None).unwrap());
    }
}
