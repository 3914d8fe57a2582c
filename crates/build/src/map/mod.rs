//! Tile maps, from text grids, CSV and Tiled.

mod check;
mod code;
mod csv;
mod files;
mod grid;
mod legend;
mod model;
mod picture;
#[cfg(test)]
mod tests;
mod text;
mod tiled;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

pub use check::MapObject;
pub use model::Map;

use self::{code::Statics, files::FileCache};
use crate::{
    Error,
    bundle::Bundle,
    code::{Item, Module},
    kind::{Asset, Kind, extension},
    name,
    picture::Picture,
    scan,
    source::quoted,
};

/// A build script's own check.
pub(crate) type Check = Box<dyn Fn(&Map) -> Result<(), Error>>;

/// What a cart's maps add to its `assets` module.
#[derive(Default)]
pub(crate) struct Imported {
    /// Each item is paired with the file that it is named after. Some of the files are made up.
    pub items: Vec<(PathBuf, Item)>,
    /// Code for the top of the module.
    pub statics: String,
    pub errors: Vec<Error>,
}

/// Imports the maps among `assets`, which are in the folder `root`.
///
/// This comes before any other sprite is added, so that all tiles are numbered in a row.
pub(crate) fn import(
    root: &Path,
    assets: &[Asset],
    checks: &[Check],
    bundle: &mut Bundle,
) -> Imported {
    let mut files = FileCache::new(Some(root), bundle);
    let mut names = Symbols::default();
    let mut imported = Imported::default();
    for asset in assets {
        if !is_map(asset, files.bundle) {
            continue;
        }
        let added = read(asset, &mut files).and_then(|map| {
            for check in checks {
                check(&map)?;
            }
            names.add(&map, files.bundle)
        });
        match added {
            Ok(code) => imported.items.push((asset.path.clone(), Item::sdk("Map", code))),
            // A fault in a legend or tileset is met again by each map that shares it.
            Err(error) if imported.errors.contains(&error) => {}
            Err(error) => imported.errors.push(error),
        }
    }
    if !imported.items.is_empty() {
        imported.statics = names.statics.to_code();
        imported.items.extend(names.into_items(root));
    }
    imported
}

/// Draws the map's visible tile layers.
pub(crate) fn preview(asset: &Asset, bundle: &mut Bundle) -> Result<Picture, Error> {
    picture::draw(&read(asset, &mut FileCache::new(None, bundle))?)
}

fn read(asset: &Asset, files: &mut FileCache) -> Result<Map, Error> {
    match extension(&asset.path).as_str() {
        _ if asset.kind == Kind::Tiled => tiled::read(&asset.path, files),
        "csv" | "tsv" => csv::read(asset, files),
        _ => text::read(asset, files),
    }
}

/// Notes and data share extensions with maps, and are passed over.
fn is_map(asset: &Asset, bundle: &mut Bundle) -> bool {
    const NOTES: [&str; 6] = ["readme", "licence", "license", "credits", "notes", "todo"];
    match extension(&asset.path).as_str() {
        "txt" if asset.sidecar.is_none() => {
            let is_note = NOTES.contains(&scan::stem(&asset.path).to_lowercase().as_str());
            let has_legend = legend::find(asset).is_some();
            if !has_legend
                && grid::read_text(&asset.path).is_ok_and(|text| text::looks_like_a_grid(&text))
            {
                bundle.warn(text::no_legend(asset).into_warning());
            }
            has_legend && !is_note
        }
        "json" => tiled::is_json_map(&asset.path),
        _ => asset.kind.is_map(),
    }
}

/// Everything about the maps so far that code can name.
#[derive(Default)]
struct Symbols {
    statics: Statics,
    /// Each folder's maps, with their names.
    folders: BTreeMap<PathBuf, Vec<(String, String)>>,
    /// Each object class, keyed by the name of its constant.
    classes: BTreeMap<String, String>,
    /// The code of each named tile, keyed by the names of its module and its constant.
    tiles: BTreeMap<String, BTreeMap<String, String>>,
}

impl Symbols {
    /// Adds a map and its names, and returns an expression for it.
    fn add(&mut self, map: &Map, bundle: &mut Bundle) -> Result<String, Error> {
        let (code, numbers) = self.statics.add(map, bundle)?;
        let placed = map.objects.iter().map(|object| &object.class);
        let classes: BTreeSet<_> = map.classes.iter().chain(placed).collect();
        for class in classes.into_iter().filter(|class| !class.is_empty()) {
            let first = self.classes.entry(name::constant(class)).or_insert_with(|| class.clone());
            if first != class {
                let cause =
                    format!("the classes {} and {} are too alike", quoted(first), quoted(class));
                return Err(Error::new(&map.path, cause, "Spell them the same, or rename one"));
            }
        }
        for (set, name, cell) in &map.named {
            let tiles = self.tiles.entry(name::module(set)).or_default();
            let tile = numbers.tile(*cell);
            if *tiles.entry(name::constant(name)).or_insert_with(|| tile.clone()) != tile {
                let cause = format!(
                    "{} in {} already names another tile, which keeps the name",
                    quoted(name),
                    quoted(set)
                );
                bundle.warn(Error::new(&map.path, cause, "Rename one of them").into_warning());
            }
        }
        let folder = map.path.parent().unwrap_or(&map.path);
        self.folders.entry(folder.into()).or_default().push((scan::stem(&map.path), code.clone()));
        Ok(code)
    }

    fn into_items(self, root: &Path) -> Vec<(PathBuf, Item)> {
        /// The names are already distinct identifiers, so adding them cannot fail.
        fn module(items: impl Iterator<Item = (String, Item)>) -> Item {
            let mut module = Module::default();
            for (name, item) in items {
                _ = module.add(name.trim_start_matches("r#"), "the cart's maps", item);
            }
            Item::Module(module)
        }
        let flags = self.statics.flags.into_iter().map(|(name, bit)| {
            (name, Item::sdk("TileFlags", format!("::dotori_sdk::TileFlags::__new(1 << {bit})")))
        });
        let classes = self.classes.into_iter();
        let classes = classes
            .map(|(name, class)| (name, Item::Constant("&str".into(), format!("{class:?}"))));
        let tiles = self.tiles.into_iter().map(|(set, tiles)| {
            (set, module(tiles.into_iter().map(|(name, tile)| (name, Item::sdk("Tile", tile)))))
        });
        let mut items = vec![
            (root.join("tile_flags"), module(flags)),
            (root.join("object_classes"), module(classes)),
            (root.join("named_tiles"), module(tiles)),
        ];
        for (folder, mut maps) in self.folders {
            maps.sort_by_cached_key(|(name, _)| natural_order(name));
            let list: String = maps.into_iter().map(|(_, code)| code + ", ").collect();
            let item = Item::Constant("&[::dotori_sdk::Map]".into(), format!("&[{list}]"));
            items.push((folder.join("maps"), item));
        }
        items
    }
}

/// Returns a key that sorts names as people do: `level 2` before `Level 10`.
fn natural_order(name: &str) -> Vec<(bool, usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        if run[0].is_ascii_digit() {
            let digits: Vec<_> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (false, digits.len(), digits)
        } else {
            (true, 0, run.to_vec())
        }
    };
    runs.map(key).collect()
}
