//! One grid of tiles, which copies a row only when play changes it.

use alloc::{sync::Arc, vec, vec::Vec};

use super::{LayerData, Properties, Tile};
use crate::{
    Point, Rect, Sheet, Size,
    abi::{cell, limits::MAP_SIDE},
};

/// A grid of tiles. It can be part of a [`Map`](super::Map), or a cart can make its own.
///
/// Cloning a layer copies no cells, and changing a layer copies only the row that changes.
///
/// ```
/// # use dotori_sdk::{abi::sample, prelude::*};
/// # let grass = sample::SHEET;
/// let mut ground = Layer::new(grass, (40, 23));
/// ground.fill((0, 20, 40, 3), Tile::new(1));
/// ground.set((0, 19), Tile::new(4).flip_x(true));
/// assert_eq!(ground.tiles().count(), 121);
/// ```
#[derive(Clone, Debug)]
pub struct Layer {
    pub(super) data: LayerData,
    /// The sheet that the cells index, if they do not index `data.tiles`.
    sheet: Option<Sheet>,
    /// The rows that differ from `data.cells`.
    edits: Option<Arc<Vec<Row>>>,
}

type Row = Option<Arc<[u16]>>;

impl Layer {
    /// Creates an empty layer of `size` cells whose tiles come from a sprite sheet. Make those
    /// tiles with [`Tile::new`].
    ///
    /// # Panics
    ///
    /// Panics if a side is negative or over 1,024.
    pub fn new(sheet: Sheet, size: impl Into<Size>) -> Self {
        let tile_size = sheet.cell_size();
        let first_sprite = sheet.first();
        let data = LayerData { tile_size, first_sprite, ..LayerData::BLANK };
        Self { data, sheet: Some(sheet), edits: None }.blank(size)
    }

    /// Creates an empty layer of `size` cells that accepts the same tiles as this one. Use it to
    /// generate a world from tiles that have flags.
    ///
    /// # Panics
    ///
    /// Panics if a side is negative or over 1,024.
    #[must_use]
    pub fn blank(&self, size: impl Into<Size>) -> Self {
        let size @ Size { w, h } = size.into();
        let fits = [w, h].iter().all(|side| (0..=MAP_SIDE as i32).contains(side));
        assert!(fits, "a layer of {w}×{h} cells was asked for; the limit is 1024×1024");
        let LayerData { tile_size, tiles, first_sprite, .. } = self.data;
        let data = LayerData { size, tile_size, tiles, first_sprite, ..LayerData::BLANK };
        Self { data, sheet: self.sheet, edits: None }
    }

    #[doc(hidden)]
    pub const fn __new(data: LayerData) -> Self {
        Self { data, sheet: None, edits: None }
    }

    /// Returns the name that the layer has in its file.
    pub const fn name(&self) -> &'static str {
        self.data.name
    }

    /// Returns the number of columns and rows.
    pub const fn size(&self) -> Size {
        self.data.size
    }

    /// Returns a cell's size in pixels.
    pub const fn tile_size(&self) -> Size {
        self.data.tile_size
    }

    /// Returns the area that the layer covers in pixels, including its offset from Tiled.
    pub const fn bounds(&self) -> Rect {
        let LayerData { size, tile_size, offset, .. } = self.data;
        Rect::new(offset.x, offset.y, size.w * tile_size.w, size.h * tile_size.h)
    }

    /// Returns the layer's custom properties. They override those of any groups that it is in.
    pub const fn properties(&self) -> Properties {
        self.data.properties
    }

    /// Returns whether [`Screen::map`](crate::Screen::map) draws the layer. A hidden layer still
    /// collides.
    pub const fn is_visible(&self) -> bool {
        self.data.visible
    }

    /// Shows or hides the layer.
    pub fn set_visible(&mut self, visible: bool) {
        self.data.visible = visible;
    }

    /// Returns the cell that contains this pixel. The cell may be outside the layer.
    pub fn cell_at(&self, pixel: impl Into<Point>) -> Point {
        let LayerData { tile_size, offset, .. } = self.data;
        let pixel = pixel.into().saturating_offset(-offset.x, -offset.y);
        Point::new(pixel.x.div_euclid(tile_size.w), pixel.y.div_euclid(tile_size.h))
    }

    /// Returns the pixels that this cell covers.
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        let cell = cell.into();
        let LayerData { tile_size: size, offset, .. } = self.data;
        (
            offset.saturating_offset(cell.x.saturating_mul(size.w), cell.y.saturating_mul(size.h)),
            size,
        )
            .into()
    }

    /// Returns the tile in this cell. Cells outside the layer are empty.
    #[inline]
    pub fn get(&self, cell: impl Into<Point>) -> Tile {
        let cell = cell.into();
        if self.contains(cell) { self.tile(self.stored(cell.x, cell.y)) } else { Tile::EMPTY }
    }

    /// Puts a tile in this cell. If the cell is outside the layer, nothing happens.
    ///
    /// # Panics
    ///
    /// Panics if the tile is from a map and the layer is from a sheet, or the other way round. It
    /// also panics if the sheet has no such cell.
    pub fn set(&mut self, cell: impl Into<Point>, tile: Tile) {
        let cell = cell.into();
        self.prepare_for(tile);
        if self.contains(cell) && self.stored(cell.x, cell.y) != tile.cell {
            self.row_mut(cell.y)[cell.x as usize] = tile.cell;
        }
    }

    /// Puts a tile in every cell of `cells` that is inside the layer.
    ///
    /// # Panics
    ///
    /// Panics in the same cases as [`set`](Self::set).
    pub fn fill(&mut self, cells: impl Into<Rect>, tile: Tile) {
        self.prepare_for(tile);
        let Size { w, h } = self.size();
        let Some(area) = Rect::new(0, 0, w, h).intersection(cells) else { return };
        for y in area.y..area.bottom() {
            if (area.x..area.right()).all(|x| self.stored(x, y) == tile.cell) {
                continue;
            }
            self.row_mut(y)[area.x as usize..area.right() as usize].fill(tile.cell);
        }
    }

    /// Calls `tile_at` for each of `cells` that is inside the layer, row by row, and puts the tile
    /// that it returns in that cell. This takes much less fuel than calling [`set`](Self::set) for
    /// each cell.
    ///
    /// ```
    /// # use dotori_sdk::{abi::sample, prelude::*};
    /// # let squares = sample::SHEET;
    /// let mut board = Layer::new(squares, (8, 8));
    /// board.fill_with((0, 0, 8, 8), |cell| Tile::new((cell.x + cell.y) as u32 % 2));
    /// assert_eq!(board.get((7, 0)), Tile::new(1));
    /// ```
    ///
    /// # Panics
    ///
    /// Panics in the same cases as [`set`](Self::set).
    pub fn fill_with(&mut self, cells: impl Into<Rect>, mut tile_at: impl FnMut(Point) -> Tile) {
        let Some(area) = Rect::from((Point::ZERO, self.size())).intersection(cells) else { return };
        let mut new_cells = vec![0; area.w as usize];
        let of_sheet = self.sheet.is_some();
        // This has a bit for each stored value, because preparing for a tile costs far more than
        // storing it.
        let mut prepared = [0_u32; (1 << u16::BITS) / 32];
        for y in area.y..area.bottom() {
            for (x, stored) in (area.x..area.right()).zip(&mut new_cells) {
                let tile = tile_at(Point::new(x, y));
                let word = usize::from(tile.cell / 32);
                let bit = 1 << (tile.cell % 32);
                if !tile.is_empty() && (prepared[word] & bit == 0 || tile.of_sheet != of_sheet) {
                    self.prepare_for(tile);
                    prepared[word] |= bit;
                }
                *stored = tile.cell;
            }
            if (area.x..area.right()).zip(&new_cells).any(|(x, &cell)| self.stored(x, y) != cell) {
                self.row_mut(y)[area.x as usize..area.right() as usize].copy_from_slice(&new_cells);
            }
        }
    }

    /// Returns every cell that is not empty, with its tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, Tile)> {
        self.tiles_of((Point::ZERO, self.size()).into())
    }

    /// Returns the tiles in `cells`, which is inside the layer.
    pub(super) fn tiles_of(&self, cells: Rect) -> impl Iterator<Item = (Point, Tile)> {
        cells.points().filter_map(|cell| {
            let stored = self.stored(cell.x, cell.y);
            (stored != 0).then(|| (cell, self.tile(stored)))
        })
    }

    /// Returns the cells whose tiles could reach into the pixels from `start` up to `end`.
    pub(super) fn cells_near(&self, start: [i64; 2], end: [i64; 2]) -> Rect {
        let LayerData { size, tile_size, offset, reach, .. } = self.data;
        let span = |axis: usize, origin: i32, side: i32, count: i32| {
            let cell = |pixel: i64| (pixel - i64::from(origin)).div_euclid(side.into());
            let first = cell(start[axis] - i64::from(reach)).clamp(0, count.into());
            let past = (cell(end[axis] - 1 + i64::from(reach)) + 1).clamp(first, count.into());
            (first as i32, (past - first) as i32)
        };
        let (x, w) = span(0, offset.x, tile_size.w, size.w);
        let (y, h) = span(1, offset.y, tile_size.h, size.h);
        Rect::new(x, y, w, h)
    }

    /// Writes the cells of one row, from column `x` on, in the blitter's format.
    #[inline]
    pub(super) fn write_row(&self, x: usize, y: usize, ticks: u32, out: &mut [[u8; 2]]) {
        let LayerData { size, cells, wide, tiles, first_sprite, .. } = self.data;
        let start = y * size.w as usize + x;
        if let Some(row) = self.edits.as_ref().and_then(|rows| rows[y].as_ref()) {
            for (out, cell) in out.iter_mut().zip(&row[x..]) {
                *out = cell.to_le_bytes();
            }
        } else {
            // The empty cells that end a layer are not stored.
            out.fill([0; 2]);
            if wide {
                let rest = cells.as_chunks().0.get(start..).unwrap_or_default();
                let count = rest.len().min(out.len());
                out[..count].copy_from_slice(&rest[..count]);
            } else {
                let rest = cells.get(start..).unwrap_or_default();
                for (out, &cell) in out.iter_mut().zip(rest) {
                    *out = [cell, 0];
                }
            }
        }
        if self.sheet.is_some() {
            return;
        }
        for out in out.iter_mut().filter(|out| **out != [0; 2]) {
            let stored = u16::from_le_bytes(*out);
            let sprite = tiles[usize::from(stored & cell::INDEX) - 1].sprite_id(ticks);
            let drawn =
                sprite.map_or(0, |id| (id - first_sprite + 1) as u16 | stored & !cell::INDEX);
            *out = drawn.to_le_bytes();
        }
    }

    /// Returns a row for changing, after copying it if a clone shares it.
    fn row_mut(&mut self, y: i32) -> &mut [u16] {
        if self.unshared_row(y).is_none() {
            self.copy_row(y);
        }
        self.unshared_row(y).expect("the row has been copied")
    }

    #[inline]
    fn unshared_row(&mut self, y: i32) -> Option<&mut [u16]> {
        Arc::get_mut(Arc::get_mut(self.edits.as_mut()?)?[y as usize].as_mut()?)
    }

    // Fuel is charged before a block runs, so if this were inlined, changes that copy nothing would
    // pay for it too.
    #[inline(never)]
    fn copy_row(&mut self, y: i32) {
        let Size { w, h } = self.size();
        let Self { data, edits, .. } = self;
        let rows = Arc::make_mut(edits.get_or_insert_with(|| vec![None; h as usize].into()));
        let row = &mut rows[y as usize];
        Arc::make_mut(
            row.get_or_insert_with(|| (0..w).map(|x| initial_cell(data, x, y)).collect()),
        );
    }

    fn contains(&self, cell: Point) -> bool {
        (0..self.data.size.w).contains(&cell.x) && (0..self.data.size.h).contains(&cell.y)
    }

    #[inline]
    fn stored(&self, x: i32, y: i32) -> u16 {
        match self.edits.as_ref().and_then(|rows| rows[y as usize].as_ref()) {
            Some(row) => row[x as usize],
            None => initial_cell(&self.data, x, y),
        }
    }

    #[inline]
    fn tile(&self, stored: u16) -> Tile {
        let Some(index) = (stored & cell::INDEX).checked_sub(1) else { return Tile::EMPTY };
        let tile = match self.sheet {
            Some(sheet) => Tile::new(index.into())
                .with_picture(sheet.first() + u32::from(index), sheet.cell_size()),
            None => self.data.tiles[usize::from(index)],
        };
        tile.__turned_as(stored)
    }

    /// Checks that a tile can be stored here, and makes room for its picture.
    #[inline(never)]
    fn prepare_for(&mut self, tile: Tile) {
        let count = u32::from(tile.cell & cell::INDEX);
        match self.sheet {
            _ if tile.is_empty() => return,
            Some(sheet) => {
                assert!(tile.of_sheet, "a layer made from a sheet takes tiles from `Tile::new`");
                let number = count - 1;
                let cells = sheet.count();
                assert!(number < cells, "tile {number} was set, but the sheet has {cells} cells");
            }
            None => assert!(
                !tile.of_sheet,
                "a map takes its tiles from `assets` or from its cells, not from `Tile::new`"
            ),
        }
        self.data.reach = self.data.reach.max(self.tile(tile.cell).reach(self.tile_size()));
    }
}

#[inline]
fn initial_cell(data: &LayerData, x: i32, y: i32) -> u16 {
    let index = (y * data.size.w + x) as usize;
    match data.wide {
        true => data.cells.as_chunks().0.get(index).map_or(0, |&pair| u16::from_le_bytes(pair)),
        false => data.cells.get(index).map_or(0, |&byte| byte.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_clone_shares_every_row_but_the_one_that_changed() {
        let mut before = Layer::new(Sheet::__new(0, 4, 2, 8, 8), (4, 3));
        before.fill((0, 0, 4, 3), Tile::new(0));
        let mut after = before.clone();
        after.set((1, 1), Tile::new(3));
        after.set((1, 2), Tile::new(0));
        after.fill_with((0, 0, 4, 1), |_| Tile::new(0));

        let row = |layer: &Layer, y: usize| layer.edits.as_ref().unwrap()[y].clone().unwrap();
        let shared = [0, 1, 2].map(|y| Arc::ptr_eq(&row(&before, y), &row(&after, y)));
        assert_eq!(shared, [true, false, true]);
        assert_eq!([before.get((1, 1)), after.get((1, 1))], [Tile::new(0), Tile::new(3)]);
    }
}
