//! The static data that a build script writes for a cart's maps.

use super::{Layer, Object, Properties, Shape, Tile, TileFlags};
use crate::{Point, Rect, Size, Vec2};

/// Everything about a map that play cannot change, and its layers as they start.
#[derive(Debug)]
pub struct MapData {
    /// The file's name, without its extension.
    pub name: &'static str,
    /// Columns and rows.
    pub size: Size,
    /// A cell's size in pixels.
    pub tile_size: Size,
    /// From the back to the front. Never empty.
    pub layers: &'static [Layer],
    /// In the file's order.
    pub objects: &'static [Object],
    /// The map's own.
    pub properties: Properties,
}

/// A layer as it starts.
#[derive(Clone, Copy, Debug)]
pub struct LayerData {
    /// What its author called it.
    pub name: &'static str,
    /// Columns and rows.
    pub size: Size,
    /// A cell's size in pixels.
    pub tile_size: Size,
    /// Where its top-left corner is in the map, in pixels.
    pub offset: Point,
    /// Whether it is drawn with its map.
    pub visible: bool,
    /// How fast it scrolls, and where the view's centre is when it lines up with the map.
    pub parallax: Option<(Vec2, Point)>,
    /// Whether overlapping tiles are drawn from the right, and whether from the bottom.
    pub reversed: (bool, bool),
    /// The greatest [`TileTraits::reach`] of its tiles.
    pub reach: i32,
    /// The layer's own.
    pub properties: Properties,
    /// Every tile of the cart's maps. One table lets any tile be set in any map.
    pub tiles: &'static [Tile],
    /// The sprite that the pictures of `tiles` count from.
    pub first_sprite: u32,
    /// Row by row, one byte a cell or two, laid out as [`cell`](crate::abi::cell) says but
    /// counting through `tiles`. Cells past the end are empty.
    pub cells: &'static [u8],
    /// Whether a cell takes two bytes.
    pub wide: bool,
}

impl LayerData {
    /// What generated code and a cart's own layers start from.
    pub const BLANK: Self = Self {
        name: "",
        size: Size::new(0, 0),
        tile_size: Size::new(1, 1),
        offset: Point::ZERO,
        visible: true,
        parallax: None,
        reversed: (false, false),
        reach: 0,
        properties: Properties::NONE,
        tiles: &[],
        first_sprite: 0,
        cells: &[],
        wide: false,
    };
}

/// What many tiles have in common, kept apart so that a plain tile takes few bytes.
#[derive(Debug)]
pub struct TileTraits {
    /// Its name in a legend, or its class in Tiled.
    pub name: &'static str,
    /// Its character in a text map.
    pub symbol: Option<char>,
    /// Without [`TileFlags::ANY`].
    pub flags: TileFlags,
    /// Where its picture's bottom-left corner is from its cell's.
    pub offset: Point,
    /// The parts of its picture that collide, or of its cell if it has none. `None` is the cell.
    pub hitboxes: Option<&'static [Rect]>,
    /// Sprites and their ticks, if it is animated.
    pub frames: &'static [(u32, u32)],
    /// The tile's own.
    pub properties: Properties,
}

impl TileTraits {
    /// A tile that is only a picture.
    pub const PLAIN: Self = Self {
        name: "",
        symbol: None,
        flags: TileFlags::NONE,
        offset: Point::ZERO,
        hitboxes: None,
        frames: &[],
        properties: Properties::NONE,
    };

    /// 0 if a picture of this size, as turned, is exactly its cell. Otherwise a number of pixels
    /// around the cell that holds all of it.
    pub const fn reach(picture: Size, offset: Point, cell: Size) -> i32 {
        let fits = picture.w == cell.w && picture.h == cell.h && offset.x == 0 && offset.y == 0;
        if fits || picture.w == 0 {
            return 0;
        }
        let longest = if picture.w > picture.h { picture.w } else { picture.h };
        longest + offset.x.abs() + offset.y.abs()
    }
}

/// All of an object but its place and number, shared by objects that are alike.
#[derive(Debug)]
pub struct ObjectTraits {
    /// What its author called it.
    pub name: &'static str,
    /// What kind of thing it is.
    pub class: &'static str,
    /// The name of its layer.
    pub layer: &'static str,
    /// Whether it and its layer are shown in the editor.
    pub visible: bool,
    /// Degrees clockwise.
    pub rotation: i32,
    /// Its outline.
    pub shape: Shape,
    /// Its picture and flags.
    pub tile: Tile,
    /// Its own, its template's and its tile's.
    pub properties: Properties,
}
