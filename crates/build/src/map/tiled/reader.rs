//! The state that is shared while a map's tiles, objects and layers are read.

use std::collections::HashSet;

use super::{document::Element, external::ExternalFiles, tileset::Tileset};
use crate::map::{files::FileCache, model::Map};

/// A map part way through being read.
pub(super) struct Reader<'a, 'f, 'b> {
    pub map: Map,
    pub files: &'f mut FileCache<'b>,
    pub external: &'a ExternalFiles,
    pub tilesets: Vec<Tileset<'a>>,
    warned: HashSet<String>,
}

impl<'a, 'f, 'b> Reader<'a, 'f, 'b> {
    pub(super) fn new(map: Map, files: &'f mut FileCache<'b>, external: &'a ExternalFiles) -> Self {
        Self { map, files, external, tilesets: Vec::new(), warned: HashSet::new() }
    }

    /// Warns once a map of each `cause`, at the first element that has it.
    pub(super) fn warn(&mut self, cause: &str, at: Element, fix: &str) {
        if self.warned.insert(cause.into()) {
            self.files.bundle.warn(at.error(cause, fix).into_warning());
        }
    }
}
