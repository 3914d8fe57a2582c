//! Rectangles against tiles.

use alloc::vec::Vec;

use super::{Layer, Map, Tile, TileFlags};
use crate::{Point, Rect, WholePixels};

/// Where [`Map::slide`] left a rectangle, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The rectangle after its move.
    pub rect: Rect,
    /// Whether a tile cut short its move to the left or the right.
    pub blocked_x: bool,
    /// Whether a tile cut short its move up or down.
    pub blocked_y: bool,
}

/// A rectangle's first pixel and the one past its last, on each axis, with room not to overflow.
pub(super) fn edges(rect: Rect) -> ([i64; 2], [i64; 2]) {
    let [x, y, w, h] = [rect.x, rect.y, rect.w, rect.h].map(i64::from);
    ([x, y], [x + w, y + h])
}

/// How much of a move along one axis is free. Stepping a pixel at a time would give the same.
fn free_travel(layers: &[Layer], rect: Rect, axis: usize, by: i32, solid: TileFlags) -> i32 {
    if by == 0 || rect.is_empty() {
        return by;
    }
    let (start, end) = edges(rect);
    let mut swept_start = start;
    let mut swept_end = end;
    swept_start[axis] += i64::from(by.min(0));
    swept_end[axis] += i64::from(by.max(0));

    let across = 1 - axis;
    let mut free = i64::from(by).abs();
    for layer in layers {
        let near = layer.tiles_of(layer.cells_near(swept_start, swept_end));
        for (cell, tile) in near.filter(|(_, tile)| tile.has(solid)) {
            for (from, to) in tile.hitboxes(layer.cell_rect(cell)).map(edges) {
                let gap = if by > 0 { from[axis] - end[axis] } else { start[axis] - to[axis] };
                if gap >= 0 && from[across] < end[across] && start[across] < to[across] {
                    free = free.min(gap);
                }
            }
        }
    }
    (free * i64::from(by.signum())) as i32
}

fn slide(layers: &[Layer], rect: Rect, by: Point, solid: TileFlags) -> Slide {
    let dx = free_travel(layers, rect, 0, by.x, solid);
    let rect = Rect { x: rect.x.saturating_add(dx), ..rect };
    let dy = free_travel(layers, rect, 1, by.y, solid);
    let rect = Rect { y: rect.y.saturating_add(dy), ..rect };
    Slide { rect, blocked_x: dx != by.x, blocked_y: dy != by.y }
}

impl Layer {
    /// As [`Map::touching`], for this layer alone.
    pub fn touching(
        &self,
        rect: impl Into<Rect>,
        flags: TileFlags,
    ) -> impl Iterator<Item = (Point, Tile)> {
        let rect = rect.into();
        let (start, end) = edges(rect);
        self.tiles_of(self.cells_near(start, end)).filter(move |&(cell, tile)| {
            tile.has(flags) && tile.hitboxes(self.cell_rect(cell)).any(|part| part.overlaps(rect))
        })
    }

    /// As [`Map::take`], for this layer alone.
    pub fn take(&mut self, rect: impl Into<Rect>, flags: TileFlags) -> Vec<(Point, Tile)> {
        let taken: Vec<_> = self.touching(rect, flags).collect();
        for &(cell, _) in &taken {
            self.set(cell, Tile::EMPTY);
        }
        taken
    }

    /// As [`Map::overlaps`], for this layer alone.
    pub fn overlaps(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        self.touching(rect, flags).next().is_some()
    }

    /// As [`Map::slide`], for this layer alone.
    pub fn slide(&self, rect: impl Into<Rect>, by: impl WholePixels, solid: TileFlags) -> Slide {
        slide(core::slice::from_ref(self), rect.into(), by.into(), solid)
    }
}

impl Map {
    /// The cell and tile of every tile that has one of `flags` and shares a pixel with `rect`.
    pub fn touching(
        &self,
        rect: impl Into<Rect>,
        flags: TileFlags,
    ) -> impl Iterator<Item = (Point, Tile)> {
        let rect = rect.into();
        self.layers().iter().flat_map(move |layer| layer.touching(rect, flags))
    }

    /// Removes the tiles that [`touching`](Self::touching) finds, each from its own layer, and
    /// gives them: for coins and keys.
    ///
    /// ```
    /// # use dotori_sdk::{abi::sample, prelude::*};
    /// # let mut map = sample::MAP;
    /// # let food = sample::FOOD;
    /// let mouth = Rect::new(6, 2, 4, 4);
    /// assert_eq!(map.take(mouth, food).len(), 1);
    /// assert_eq!(map.take(mouth, food).len(), 0);
    /// ```
    pub fn take(&mut self, rect: impl Into<Rect>, flags: TileFlags) -> Vec<(Point, Tile)> {
        let rect = rect.into();
        self.layers_mut().iter_mut().flat_map(|layer| layer.take(rect, flags)).collect()
    }

    /// Whether `rect` shares a pixel with a tile that has one of `flags`, on any layer.
    ///
    /// A tile collides with its hit boxes if it has any, and otherwise with its whole cell.
    /// Nothing outside the map collides.
    pub fn overlaps(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        self.touching(rect, flags).next().is_some()
    }

    /// Moves `rect` across and then down, each until it touches a tile with one of the `solid`
    /// flags. It never passes through one, however far it moves.
    ///
    /// A hit box that it already overlaps does not stop it, so it can always get out. That also makes
    /// one-way platforms: add their flag only to moves that go down.
    ///
    /// ```
    /// # use dotori_sdk::{abi::sample, prelude::*};
    /// # let map = sample::MAP;
    /// # let solid = sample::SOLID;
    /// // The floor's top is at y = 16.
    /// let moved = map.slide((0, 0, 4, 6), (2, 100), solid);
    /// assert_eq!(moved.rect, Rect::new(2, 10, 4, 6));
    /// assert!(moved.blocked_y && !moved.blocked_x);
    /// ```
    pub fn slide(&self, rect: impl Into<Rect>, by: impl WholePixels, solid: TileFlags) -> Slide {
        slide(self.layers(), rect.into(), by.into(), solid)
    }
}
