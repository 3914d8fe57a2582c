//! A map as every format is read into it, before it becomes code or a picture.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use dotori_sdk::{Point, Rect, Rgb, Size, abi::cell};

use crate::picture::Picture;

pub(super) const FLIP_X: u16 = 1 << cell::FLAGS_SHIFT;
pub(super) const FLIP_Y: u16 = 2 << cell::FLAGS_SHIFT;
pub(super) const TRANSPOSE: u16 = 4 << cell::FLAGS_SHIFT;
pub(super) const MAX_TILES: usize = cell::INDEX as usize;
const MAX_OBJECTS: usize = 65_535;
const MAX_INHERITED_BYTES: usize = 128 << 20;

/// A line and a column, both counted from 1.
pub(super) type Position = (usize, usize);

/// An imported map, as a build script's own check sees it: see [`Builder::check_maps`].
///
/// [`Builder::check_maps`]: crate::Builder::check_maps
#[derive(Debug, Default)]
pub struct Map {
    pub(super) path: PathBuf,
    pub(super) size: Size,
    pub(super) tile_size: Size,
    /// What the cells of its layers and objects count through, from 1.
    pub(super) tiles: Vec<Tile>,
    pub(super) layers: Vec<Layer>,
    pub(super) objects: Vec<Object>,
    pub(super) properties: Properties,
    /// Whether overlapping tiles are drawn from the right, and whether from the bottom.
    pub(super) reversed: (bool, bool),
    /// Tiles that code can name, as set, name and cell.
    pub(super) named: Vec<(String, String, u16)>,
    /// The flags and classes that its legend or tilesets have, even if it uses none of them.
    pub(super) flags: BTreeSet<String>,
    pub(super) classes: BTreeSet<String>,
    /// Where each cell of a text or CSV map was written, and as what character.
    pub(super) cell_sources: Vec<(Position, Option<char>)>,
    /// The file of a Tiled map, for placing errors.
    pub(super) text: String,
    /// See [`Map::spend`].
    pub(super) inherited_bytes: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tile {
    pub number: Option<u32>,
    pub name: String,
    pub symbol: Option<char>,
    pub flags: Vec<String>,
    pub offset: Point,
    pub hitboxes: Option<Vec<Rect>>,
    /// Pictures of one size, with their ticks. A tile with none is not drawn.
    pub frames: Vec<(Arc<TileImage>, u32)>,
    pub properties: Properties,
}

/// A tile's picture, and the file that it was cut from.
#[derive(Debug)]
pub(super) struct TileImage {
    pub file: Arc<Path>,
    pub picture: Picture,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub name: String,
    pub offset: Point,
    pub hidden: bool,
    pub parallax: Option<([f32; 2], Point)>,
    pub properties: Properties,
    /// There is one value for each of the map's cells, row by row, laid out as [`cell`] says.
    pub cells: Vec<u16>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub layer: String,
    pub rect: Rect,
    pub rotation: i32,
    pub hidden: bool,
    pub shape: Shape,
    pub cell: u16,
    pub properties: Properties,
    /// Where it is in the map's `text`.
    pub offset: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Shape {
    #[default]
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    Text(String),
}

pub(super) type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Bool(bool),
    Int(i32),
    /// The number is always finite.
    Float(f32),
    Text(String),
    Color(Rgb, u8),
    Object(u32),
    Table(Properties),
    List(Vec<Value>),
}

impl Map {
    pub(super) fn tile(&self, cell: u16) -> Option<&Tile> {
        self.tiles.get(usize::from(cell & cell::INDEX).checked_sub(1)?)
    }

    /// Adds a tile and gives its cell. On failure it returns the cause, for the caller to place in
    /// the file.
    pub(super) fn add_tile(&mut self, tile: Tile) -> Result<u16, String> {
        if self.tiles.len() == MAX_TILES {
            return Err(format!("the map uses more different tiles than the limit of {MAX_TILES}"));
        }
        self.spend(estimated_bytes(&tile.properties))?;
        self.tiles.push(tile);
        Ok(self.tiles.len() as u16)
    }

    /// Adds an object. On failure it returns the cause, for the caller to place in the file.
    pub(super) fn add_object(&mut self, object: Object) -> Result<(), String> {
        if self.objects.len() == MAX_OBJECTS {
            return Err(format!("the map has more objects than the limit of {MAX_OBJECTS}"));
        }
        let shape = match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => points.len() * 64,
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        let names = object.name.len() + object.class.len() + object.layer.len();
        self.spend(shape + names + estimated_bytes(&object.properties))?;
        self.objects.push(object);
        Ok(())
    }

    /// Counts memory that grows faster than the file does: what a template, a group, a tileset or a
    /// legend says is copied to everything that inherits it. On failure it returns the cause, for
    /// the caller to place in the file.
    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.inherited_bytes = self.inherited_bytes.saturating_add(bytes);
        if self.inherited_bytes > MAX_INHERITED_BYTES {
            return Err(format!(
                "the map's properties and shapes pass the limit of {MAX_INHERITED_BYTES} bytes"
            ));
        }
        Ok(())
    }
}

impl Tile {
    /// Returns the size of its picture when it is turned as `cell` says, or zero if it has none.
    pub(super) fn picture_size(&self, cell: u16) -> Size {
        let Some((image, _)) = self.frames.first() else { return Size::default() };
        let w = image.picture.w as i32;
        let h = image.picture.h as i32;
        if cell & TRANSPOSE == 0 { Size::new(w, h) } else { Size::new(h, w) }
    }
}

/// Estimates the bytes that a copy of `properties` takes.
pub(super) fn estimated_bytes(properties: &Properties) -> usize {
    const ENTRY_BYTES: usize = 200;
    fn value_bytes(value: &Value) -> usize {
        ENTRY_BYTES
            + match value {
                Value::Text(text) => text.len(),
                Value::Table(table) => estimated_bytes(table),
                Value::List(values) => values.iter().map(value_bytes).sum(),
                _ => 0,
            }
    }
    properties.iter().map(|(name, value)| name.len() + value_bytes(value)).sum()
}

/// Splits one of Tiled's tile ids into a cell's flag bits and the id without them.
pub(super) fn split_gid(gid: u32) -> (u16, u32) {
    let bit = |bit: u32, flag: u16| if gid >> bit & 1 == 1 { flag } else { 0 };
    // The fourth bit turns hexagons, and Tiled asks that other maps clear it.
    (bit(31, FLIP_X) | bit(30, FLIP_Y) | bit(29, TRANSPOSE), gid & 0x0fff_ffff)
}
