//! Nests the modules of a cart's assets as their folders nest.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{
    Error,
    code::{Item, Module},
    scan,
};

/// A folder's items, and the folders inside it.
#[derive(Default)]
pub(crate) struct ModuleTree {
    pub module: Module,
    folders: BTreeMap<PathBuf, ModuleTree>,
}

impl ModuleTree {
    pub(crate) fn add(&mut self, root: &Path, file: &Path, item: Item) -> Result<(), Error> {
        let inside = file.parent().and_then(|parent| parent.strip_prefix(root).ok());
        let mut tree = self;
        for folder in inside.unwrap_or(Path::new("")) {
            tree = tree.folders.entry(folder.into()).or_default();
        }
        let origin = format!("`{}`", scan::file_name(file));
        let added = tree.module.add(&scan::stem(file), &origin, item);
        added.map_err(|cause| Error::new(file, cause, "Rename one of them"))
    }

    pub(crate) fn into_module(mut self, path: &Path) -> Result<Module, Error> {
        for (folder, tree) in self.folders {
            let name = scan::file_name(&folder);
            let path = path.join(folder);
            let item = Item::Module(tree.into_module(&path)?);
            let added = self.module.add(&name, &format!("the folder `{name}`"), item);
            added.map_err(|cause| Error::new(path, cause, "Rename one of them"))?;
        }
        Ok(self.module)
    }
}
