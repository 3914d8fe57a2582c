//! A level sorted into lists for drawing.

mod art;
mod ground;

use alloc::sync::Arc;
use core::ops::Range;

use dotori_sdk::prelude::*;

pub use self::art::art;
use self::ground::{SECTION_COLUMNS, Section};
use crate::{
    course::{self, Look},
    rules::{Cell, Level, TILE, cell_box},
};

/// No picture reaches further than this many columns from its cell.
const REACH: i32 = 2;

/// A level and its ground. Clones share the lists, so snapshots of the game stay small.
#[derive(Clone, Debug)]
pub struct Scenery {
    pub(crate) level: Arc<Level>,
    pub(crate) look: Look,
    /// The cells that are neither ground, water nor wind, from left to right.
    pub(crate) things: Arc<[(Point, Cell)]>,
    /// The pixels of each upright strip of water or wind.
    pub(crate) strips: Arc<[(Rect, Cell)]>,
    /// The middle of each door's sill.
    pub(crate) doors: Arc<[Point]>,
    /// The ground, from left to right. Tiling a whole level would take most of a cartridge's
    /// allowance for one tick, so each section waits until the camera nears it.
    sections: Vec<Option<Arc<Section>>>,
    /// Whether the Great Oak stands behind the first door.
    pub(crate) oak: bool,
}

impl Scenery {
    /// Creates the backdrop of a menu, which never scrolls.
    pub(crate) fn still(map: &Map, look: Look) -> Self {
        let mut scenery = Self::new(course::read(map), look);
        scenery.reveal(0);
        scenery
    }

    /// Creates a level's scenery. It has no ground until that is [revealed](Self::reveal).
    pub(crate) fn new(level: Level, look: Look) -> Self {
        let size = level.size();
        let mut found = Vec::new();
        for x in 0..size.w {
            found.extend(
                (0..size.h)
                    .filter(|&y| !matches!(level.cell(x, y), Cell::Empty | Cell::Block))
                    .map(|y| (x, y)),
            );
        }
        let mut things = vec![];
        let mut strips = Vec::<(Rect, Cell)>::new();
        let mut doors = vec![];
        for (x, y) in found {
            match level.cell(x, y) {
                cell @ (Cell::Water | Cell::Updraught) => match strips.last_mut() {
                    Some((strip, _)) if level.cell(x, y - 1) == cell => strip.h += TILE,
                    _ => strips.push((cell_box((x, y)), cell)),
                },
                // A block of door cells is one door.
                Cell::Door
                    if [level.cell(x - 1, y), level.cell(x, y + 1)].contains(&Cell::Door) => {}
                Cell::Door => doors.push(cell_box((x, y)).point(Anchor::Bottom)),
                cell => things.push((Point::new(x, y), cell)),
            }
        }
        // The wall at a narrow level's right end is drawn out to the edge of the screen.
        let columns = size.w.max(SCREEN.w / TILE);
        Self {
            level: level.into(),
            look,
            things: things.into(),
            strips: strips.into(),
            doors: doors.into(),
            sections: vec![None; (columns / SECTION_COLUMNS + 1) as usize],
            oak: false,
        }
    }

    /// Tiles the ground for a view whose left edge is at this pixel.
    pub(crate) fn reveal(&mut self, left: i32) {
        for number in self.sections_near(left) {
            let tile =
                || Section::new(&self.level, self.look, number as i32 * SECTION_COLUMNS).into();
            self.sections[number].get_or_insert_with(tile);
        }
    }

    fn sections_near(&self, left: i32) -> Range<usize> {
        let number = |column: i32| (column / SECTION_COLUMNS).max(0) as usize;
        let last = number((left + SCREEN.w) / TILE + REACH);
        number(left / TILE - REACH)..self.sections.len().min(last + 1)
    }

    /// Returns the revealed sections that could reach into the view.
    pub(crate) fn sections_in(&self, view: Rect) -> impl Iterator<Item = &Arc<Section>> {
        self.sections[self.sections_near(view.x)].iter().flatten()
    }

    /// Returns the same scenery, with the Great Oak behind its door.
    pub(crate) fn under_the_oak(self) -> Self {
        Self { oak: true, ..self }
    }

    /// Returns the things that could reach into the view.
    pub(crate) fn things_in(&self, view: Rect) -> &[(Point, Cell)] {
        let before = |x: i32| self.things.partition_point(|(cell, _)| cell.x < x);
        &self.things[before(view.x / TILE - REACH)..before(view.right() / TILE + REACH + 1)]
    }
}
