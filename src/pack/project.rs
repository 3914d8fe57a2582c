//! What Cargo knows about a cart's folder.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::tools;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
    build_directory: Option<PathBuf>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Package {
    pub id: String,
    pub version: String,
    pub description: Option<String>,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    name: String,
    /// `None` for one that is linked into the cart.
    kind: Option<String>,
    path: Option<PathBuf>,
}

/// A cart's package, and the folders that its build reads and writes.
pub(super) struct Project {
    pub folder: PathBuf,
    pub package: Package,
    pub workspace: PathBuf,
    pub target: PathBuf,
    /// Where Cargo keeps what is not a final product, if it says.
    build: Option<PathBuf>,
    /// The name of each crate that the cart links by path, however indirectly.
    pub local_crates: BTreeMap<PathBuf, String>,
}

impl Project {
    pub(super) fn find(folder: &Path) -> Result<Self> {
        if !folder.join("Cargo.toml").is_file() {
            bail!("it is not a folder with a Cargo.toml in it. `dotori new` starts a cart");
        }
        let Metadata { mut packages, workspace_root, target_directory, build_directory } =
            metadata(folder)?;
        let package = package_in(&packages, folder)
            .context("it is a workspace with no package of its own. Give the folder of one cart")?;
        if !package.dependencies.iter().any(|dependency| dependency.name == "dotori-sdk") {
            bail!("it is not a cart: it does not depend on dotori-sdk. `dotori new` starts one");
        }

        let mut local_crates = BTreeMap::new();
        let mut waiting = package.dependencies.clone();
        while let Some(Dependency { name, kind, path }) = waiting.pop() {
            let Some(path) = path.filter(|_| kind.is_none()) else { continue };
            if local_crates.insert(path.clone(), name).is_some() {
                continue;
            }
            // Cargo has a good error for a dependency that is missing, when it comes to build.
            if package_in(&packages, &path).is_none() {
                packages.extend(metadata(&path).map(|found| found.packages).unwrap_or_default());
            }
            waiting.extend(package_in(&packages, &path).into_iter().flat_map(|it| it.dependencies));
        }
        Ok(Self {
            folder: folder.into(),
            package,
            workspace: workspace_root,
            target: target_directory,
            build: build_directory,
            local_crates,
        })
    }

    /// Whether a file is one that builds write.
    pub(super) fn is_generated(&self, path: &Path) -> bool {
        // The profile's folders are named, since the one above them may hold the cart too.
        let is_under = |root: &PathBuf| {
            path.starts_with(root.join("dotori")) || path.starts_with(root.join(tools::TARGET))
        };
        is_under(&self.target) || self.build.as_ref().is_some_and(is_under)
    }
}

/// Without dependencies, this needs no network and no lock.
fn metadata(folder: &Path) -> Result<Metadata> {
    let arguments = ["metadata", "--no-deps", "--format-version=1", "--color=never"];
    let json = tools::output(tools::cargo(folder).args(arguments))?;
    serde_json::from_str(&json).context("cannot understand what `cargo metadata` printed")
}

fn package_in(packages: &[Package], folder: &Path) -> Option<Package> {
    let manifest = folder.join("Cargo.toml").canonicalize().ok()?;
    let is_it =
        |package: &&Package| package.manifest_path.canonicalize().is_ok_and(|it| it == manifest);
    packages.iter().find(is_it).cloned()
}
