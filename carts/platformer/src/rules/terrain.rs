//! Collision tests between the hero's box and a level.

use dotori_sdk::prelude::*;

use super::{Cell, Level, Stage, TILE};

/// The side of the hero's box, in pixels.
pub const HERO_SIZE: i32 = 2 * TILE;

/// A level at one moment, for testing a box of the hero's size against.
///
/// Only the cells that a move enters can stop it, so a block that turns solid around the hero
/// always lets them out.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub level: &'a Level,
    pub stage: &'a Stage,
}

impl Terrain<'_> {
    /// Returns whether `test` holds for a cell that the box at `pos` enters by moving one pixel.
    #[inline]
    pub fn enters(self, pos: Point, step: Point, test: impl Fn(Cell) -> bool) -> bool {
        let edge = match (step.x, step.y) {
            (0, _) if pos.y % TILE != 0 => return false,
            (_, 0) if pos.x % TILE != 0 => return false,
            (1, _) => Rect::new(pos.x + HERO_SIZE, pos.y, 1, HERO_SIZE),
            (-1, _) => Rect::new(pos.x - 1, pos.y, 1, HERO_SIZE),
            (_, 1) => Rect::new(pos.x, pos.y + HERO_SIZE, HERO_SIZE, 1),
            _ => Rect::new(pos.x, pos.y - 1, HERO_SIZE, 1),
        };
        self.level.cells_in(edge).any(|(_, cell)| test(cell))
    }

    /// Returns whether a move of one pixel is stopped.
    #[inline]
    pub fn blocks(self, pos: Point, step: Point) -> bool {
        if step.y > 0 {
            return self.supports(pos);
        }
        self.enters(pos, step, |cell| self.stage.is_solid(cell))
    }

    /// Returns whether the box at `pos` has something to stand on.
    #[inline]
    pub fn supports(self, pos: Point) -> bool {
        let firm = |cell| cell == Cell::Plank || self.stage.is_solid(cell);
        let soles = Rect::new(pos.x, pos.y + HERO_SIZE, HERO_SIZE, 1);
        self.enters(pos, Point::new(0, 1), firm)
            || self.level.lifts.iter().any(|lift| {
                let lift = lift.at(self.stage.ticks);
                lift.y == soles.y && lift.overlaps(soles)
            })
    }

    /// Tries to get past a corner by moving up to `max_pixels` along `aside` and then one pixel
    /// along `step`. Returns the end of the shortest such path that is free.
    pub fn slide_past_corner(
        self,
        mut pos: Point,
        aside: Point,
        max_pixels: i32,
        step: Point,
    ) -> Option<Point> {
        for _ in 0..max_pixels {
            if self.blocks(pos, aside) {
                break;
            }
            pos += aside;
            if !self.blocks(pos, step) {
                return Some(pos + step);
            }
        }
        None
    }
}
