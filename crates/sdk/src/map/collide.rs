//! Collision between rectangles and tiles.

use alloc::vec::Vec;

use super::{Layer, Map, Tile, TileFlags};
use crate::{Point, Rect, WholePixels};

/// The result of [`Map::slide`]: where the rectangle ended up, and whether a tile stopped it.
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

/// Returns a rectangle's first pixel and the one past its last, as numbers too wide to overflow.
pub(super) fn edges(rect: Rect) -> ([i64; 2], [i64; 2]) {
    let [x, y, w, h] = [rect.x, rect.y, rect.w, rect.h].map(i64::from);
    ([x, y], [x + w, y + h])
}

/// Returns how far a rectangle can move along one axis. Stepping a pixel at a time would give the
/// same answer.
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
    /// Works like [`Map::touching`], but on this layer alone.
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

    /// Works like [`Map::take`], but on this layer alone.
    pub fn take(&mut self, rect: impl Into<Rect>, flags: TileFlags) -> Vec<(Point, Tile)> {
        let taken: Vec<_> = self.touching(rect, flags).collect();
        for &(cell, _) in &taken {
            self.set(cell, Tile::EMPTY);
        }
        taken
    }

    /// Works like [`Map::overlaps`], but on this layer alone.
    pub fn overlaps(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        self.touching(rect, flags).next().is_some()
    }

    /// Works like [`Map::slide`], but on this layer alone.
    pub fn slide(&self, rect: impl Into<Rect>, by: impl WholePixels, solid: TileFlags) -> Slide {
        slide(core::slice::from_ref(self), rect.into(), by.into(), solid)
    }
}

impl Map {
    /// Returns each tile that has one of `flags` and shares a pixel with `rect`, together with its
    /// cell.
    pub fn touching(
        &self,
        rect: impl Into<Rect>,
        flags: TileFlags,
    ) -> impl Iterator<Item = (Point, Tile)> {
        let rect = rect.into();
        self.layers().iter().flat_map(move |layer| layer.touching(rect, flags))
    }

    /// Removes the tiles that [`touching`](Self::touching) finds, each from its own layer, and
    /// returns them. Use it to pick up coins and keys.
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

    /// Returns whether `rect` shares a pixel with a tile that has one of `flags`, on any layer.
    ///
    /// A tile collides with its hit boxes if it has any, and otherwise with its whole cell.
    /// Nothing outside the map collides.
    pub fn overlaps(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        self.touching(rect, flags).next().is_some()
    }

    /// Moves `rect` horizontally and then vertically. Each move stops when the rectangle touches a
    /// tile that has one of the `solid` flags. It never passes through such a tile, however far it
    /// moves.
    ///
    /// A hit box that the rectangle already overlaps does not stop it, so it can always get out.
    /// You can use this for one-way platforms: include their flag only when the move goes down.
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
