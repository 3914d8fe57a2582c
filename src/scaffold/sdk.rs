//! Where a new cart finds Dotori's crates.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// A copy of Dotori's repository.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Sdk {
    Folder(PathBuf),
    Git(String),
}

impl Sdk {
    /// What `--sdk` names, or else the sources that this program was built from.
    pub(super) fn find(given: Option<&str>) -> Result<Self> {
        let Some(given) = given else {
            return Self::in_folder(env!("CARGO_MANIFEST_DIR").as_ref()).context(
                "the sources that this console was built from are gone. Give --sdk the folder \
                 or git URL of a copy",
            );
        };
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

    fn in_folder(folder: &Path) -> Option<Self> {
        let found = folder.join("crates/sdk/Cargo.toml").is_file();
        found.then(|| folder.canonicalize().ok().map(Self::Folder))?
    }

    /// A dependency on `crates/NAME`, in TOML.
    pub(super) fn dependency(&self, name: &str) -> Result<String> {
        Ok(match self {
            Self::Git(url) => format!("{{ git = {} }}", quoted(url)),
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

    /// The versions of other crates that this copy was tested with.
    pub(super) fn lock_file(&self) -> Option<Vec<u8>> {
        let Self::Folder(folder) = self else { return None };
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
    fn the_sdk_crate_stands_for_its_repository() {
        let sdk = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/sdk");
        assert_eq!(Sdk::find(Some(sdk)).unwrap(), Sdk::find(None).unwrap());
    }
}
