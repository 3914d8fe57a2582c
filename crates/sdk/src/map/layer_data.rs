//! The static data that a build script writes for one layer of a map.

use super::{Properties, Tile};
use crate::{Point, Size, Vec2};

/// A layer as it is before play changes it.
#[derive(Clone, Copy, Debug)]
pub struct LayerData {
    /// The name that the layer has in its file.
    pub name: &'static str,
    /// The number of columns and rows.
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
    /// The greatest [`reach`](super::TileTraits::reach) of its tiles.
    pub reach: i32,
    /// The layer's custom properties.
    pub properties: Properties,
    /// Every tile of the cart's maps. All maps share this table, so any tile can be set in any map.
    pub tiles: &'static [Tile],
    /// The sprite id that the pictures of `tiles` are counted from.
    pub first_sprite: u32,
    /// The cells, row by row, in one or two bytes each. They are laid out as
    /// [`cell`](crate::abi::cell) says, but they index `tiles`. Cells past the end are empty.
    pub cells: &'static [u8],
    /// Whether a cell takes two bytes.
    pub wide: bool,
}

impl LayerData {
    /// The empty layer that generated code and a cart's own layers start from.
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
