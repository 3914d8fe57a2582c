//! Things placed on a map: where the hero starts, coins, doors, patrol routes.

use super::{Properties, Tile};
use crate::{Point, Rect, Sprite};

/// A thing placed on a map. The console does not draw objects: a cart makes its own values of them.
///
/// ```
/// # use dotori_sdk::{abi::sample, prelude::*};
/// # let level = sample::MAP;
/// let coins: Vec<Point> = level.objects_of("coin").map(Object::pos).collect();
/// assert_eq!(coins, [Point::new(16, 8)]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Object {
    id: u32,
    rect: Rect,
    traits: &'static ObjectTraits,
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

/// An object's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Its whole rectangle.
    Rect,
    /// The ellipse inside its rectangle.
    Ellipse,
    /// Its rectangle, with the short sides rounded.
    Capsule,
    /// A position with no size.
    Point,
    /// Corners, as offsets from [`Object::pos`].
    Polygon(&'static [Point]),
    /// A path that is not closed, as offsets from [`Object::pos`].
    Polyline(&'static [Point]),
    /// Words to write in its rectangle.
    Text(&'static str),
}

impl Object {
    #[doc(hidden)]
    pub const fn __new(id: u32, [x, y, w, h]: [i32; 4], traits: &'static ObjectTraits) -> Self {
        Self { id, rect: Rect::new(x, y, w, h), traits }
    }

    /// Its number in Tiled. A text map's objects count from 1 in reading order.
    pub const fn id(self) -> u32 {
        self.id
    }

    /// What its author called it, if anything.
    pub const fn name(self) -> &'static str {
        self.traits.name
    }

    /// What kind of thing it is: one of `assets::object_classes`, or `""`.
    pub const fn class(self) -> &'static str {
        self.traits.class
    }

    /// The name of the layer that it is on.
    pub const fn layer(self) -> &'static str {
        self.traits.layer
    }

    /// Its box in the map's pixels, before any rotation. In a text map, its cell.
    pub const fn rect(self) -> Rect {
        self.rect
    }

    /// The top-left corner of its box.
    pub const fn pos(self) -> Point {
        self.rect.pos()
    }

    /// Degrees clockwise about [`pos`](Self::pos).
    pub const fn rotation(self) -> i32 {
        self.traits.rotation
    }

    /// Whether it and its layer were shown in the editor.
    pub const fn is_visible(self) -> bool {
        self.traits.visible
    }

    /// Its outline.
    pub const fn shape(self) -> Shape {
        self.traits.shape
    }

    /// The tile that it was made from, or [`Tile::EMPTY`].
    pub const fn tile(self) -> Tile {
        self.traits.tile
    }

    /// Its tile's picture, flipped as it was placed and stretched to its box.
    pub fn sprite(self) -> Option<Sprite> {
        let sprite = self.tile().sprite()?;
        let Rect { w, h, .. } = self.rect;
        Some(if sprite.size() == self.rect.size() { sprite } else { sprite.stretch(w, h) })
    }

    /// Its own properties, over those of its template and its tile.
    pub const fn properties(self) -> Properties {
        self.traits.properties
    }
}
