//! What an attempt has changed in a level, and what is solid as a result.

use dotori_sdk::prelude::*;

use super::{Cell, HERO_SIZE, Level, TILE, grid::MAX_SLABS};

/// How long a slab holds after it is first stood on.
pub const CRUMBLE_TICKS: u8 = 40;

/// The changing parts of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    /// Ticks since the attempt began.
    pub ticks: u32,
    /// A bit for each acorn that has been taken.
    pub taken: u128,
    /// A bit for each beetle that has been bounced on.
    pub squashed: u32,
    /// For each slab, the ticks since it was first stood on, or 0.
    pub slab_ages: [u8; MAX_SLABS],
    /// Whether the key has been found.
    pub unlocked: bool,
    /// Whether moon blocks are solid, in place of sun blocks.
    pub moonlit: bool,
}

impl Stage {
    /// Whether this cell stops the hero from every side.
    #[inline]
    pub fn is_solid(&self, cell: Cell) -> bool {
        match cell {
            Cell::Block => true,
            Cell::Slab(slab) => self.slab_ages[usize::from(slab)] < CRUMBLE_TICKS,
            Cell::Gate => !self.unlocked,
            Cell::Sun => !self.moonlit,
            Cell::Moon => self.moonlit,
            _ => false,
        }
    }

    /// Whether the acorn with this number is still there.
    pub fn has_acorn(&self, acorn: u8) -> bool {
        self.taken >> acorn & 1 == 0
    }

    /// Whether the beetle with this number is still there.
    pub fn has_beetle(&self, beetle: usize) -> bool {
        self.squashed >> beetle & 1 == 0
    }
}

/// A level at one moment, as a box of the hero's size meets it.
///
/// Only the cells that a move enters can stop it, so a block that turns solid around the hero
/// always lets them out.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub level: &'a Level,
    pub stage: &'a Stage,
}

impl Terrain<'_> {
    /// Whether `test` holds for a cell that the box at `pos` enters by moving one pixel.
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

    /// Whether a move of one pixel is stopped.
    #[inline]
    pub fn blocks(self, pos: Point, step: Point) -> bool {
        if step.y > 0 {
            return self.supports(pos);
        }
        self.enters(pos, step, |cell| self.stage.is_solid(cell))
    }

    /// Whether the box at `pos` has something to stand on.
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

    /// Where the box ends up after going at most `most` pixels along `aside` and then one along
    /// `step`, by the shortest such detour that is free.
    pub fn detour(self, mut pos: Point, aside: Point, most: i32, step: Point) -> Option<Point> {
        for _ in 0..most {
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
