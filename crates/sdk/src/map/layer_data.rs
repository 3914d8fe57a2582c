//! The static data that a build script writes for one layer of a map.

use super::{Properties, Tile};
use crate::{Point, Size, Vec2};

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
    /// The greatest [`reach`](super::TileTraits::reach) of its tiles.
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
