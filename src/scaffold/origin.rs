//! Finds the repository that `cargo install --git` built this console from.
//!
//! Cargo builds in a checkout that it may delete later, so a cart must not depend on that folder.

use std::{env, fs, path::Path};

/// A commit of a repository.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub url: String,
    pub commit: String,
}

impl Origin {
    /// Looks in the list of installed packages that Cargo keeps above its `bin` folder.
    pub(super) fn of(source_dir: &Path) -> Option<Self> {
        let program = env::current_exe().ok()?.canonicalize().ok()?;
        let list = fs::read_to_string(program.parent()?.with_file_name(".crates.toml")).ok()?;
        Self::in_list(&list, source_dir.file_name()?.to_str()?)
    }

    /// A checkout is named for its commit, which tells this build from one that replaced it.
    fn in_list(list: &str, checkout: &str) -> Option<Self> {
        let list: toml::Table = list.parse().ok()?;
        let package = concat!("dotori ", env!("CARGO_PKG_VERSION"), " (git+");
        let source = list.get("v1")?.as_table()?.keys().find_map(|it| it.strip_prefix(package))?;
        let (url, commit) = source.strip_suffix(')')?.rsplit_once('#')?;
        let url = url.split_once('?').map_or(url, |(url, _branch)| url);
        commit
            .starts_with(checkout)
            .then(|| Self { url: without_credentials(url), commit: commit.into() })
    }
}

/// A web address may hold a password or a token, and a manifest gets shared.
fn without_credentials(url: &str) -> String {
    let Some((scheme @ ("http" | "https"), rest)) = url.split_once("://") else {
        return url.into();
    };
    let host = rest.split('/').next().unwrap_or_default();
    format!("{scheme}://{}", &rest[host.rfind('@').map_or(0, |at| at + 1)..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(source: &str) -> Option<Origin> {
        let version = env!("CARGO_PKG_VERSION");
        let other = r#""bat 1.0.0 (git+https://example.org/bat#abc1234ff)" = ["bat"]"#;
        Origin::in_list(&format!("[v1]\n{other}\n'dotori {version} ({source})' = []"), "abc1234")
    }

    #[test]
    fn the_url_loses_its_branch_and_its_password() {
        for (installed, url) in [
            ("file:///src/d", "file:///src/d"),
            ("https://example.org/@a/d?tag=v1", "https://example.org/@a/d"),
            ("https://me:secret@example.org/d", "https://example.org/d"),
            ("ssh://git@example.org/d", "ssh://git@example.org/d"),
        ] {
            let expected = Origin { url: url.into(), commit: "abc1234de".into() };
            assert_eq!(origin(&format!("git+{installed}#abc1234de")), Some(expected));
        }
    }

    #[test]
    fn another_commit_or_kind_of_source_is_not_this_build() {
        assert_eq!(origin("git+https://example.org/d#0001234de"), None);
        assert_eq!(origin("path+file:///src/abc1234"), None);
        assert_eq!(Origin::in_list("[torn", "abc1234"), None);
    }
}
