//! What text and CSV maps share: a legend, one layer, and cells that know where they were written.

use std::{fmt::Display, path::Path};

use dotori_sdk::{Point, Rect, Size, abi::limits::MAP_SIDE};

use super::{
    legend::{CellDef, Legend},
    model::{Layer, Map, Object, Position},
};
use crate::{
    Error, scan,
    source::{self, quoted},
};

pub(super) const MAX_SIDE: usize = MAP_SIDE as usize;
/// This allows eight bytes for each cell of the largest map.
const MAX_BYTES: u64 = 8 << 20;

/// Reads the text of a map file, which is refused unread if it is over `max` bytes.
pub(super) fn read_up_to(path: &Path, max: u64) -> Result<String, Error> {
    source::check_size(path, max, "Split the map")?;
    source::read_text(path)
}

pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    read_up_to(path, MAX_BYTES)
}

impl Map {
    pub(super) fn error_at_position(
        &self,
        at: Position,
        cause: impl Display,
        fix: impl Display,
    ) -> Error {
        Error::new(&self.path, cause, fix).at(at.0, at.1)
    }

    /// Makes room for the cells that [`Map::push_cell`] will add. `first` is where they start.
    pub(super) fn start_grid(&mut self, w: usize, h: usize, first: Position) -> Result<(), Error> {
        if w == 0 || h == 0 {
            return Err(self.error_at_position(
                first,
                "the map has no cells",
                "Write its rows, or delete it",
            ));
        }
        if w.max(h) > MAX_SIDE {
            let cause = format!("the map is {w}×{h} cells; the limit is {MAP_SIDE}×{MAP_SIDE}");
            return Err(self.error_at_position(first, cause, "Split it"));
        }
        self.size = Size::new(w as i32, h as i32);
        self.layers = vec![Layer { name: "tiles".into(), ..Layer::default() }];
        Ok(())
    }

    /// Adds the next cell.
    pub(super) fn push_cell(
        &mut self,
        def: &CellDef,
        position: Position,
        symbol: Option<char>,
    ) -> Result<(), Error> {
        if let Some(object) = &def.object {
            let index = self.cell_sources.len() as i32;
            let tile = self.tile_size;
            let corner = Point::new(index % self.size.w * tile.w, index / self.size.w * tile.h);
            let id = self.objects.len() as u32 + 1;
            let rect = Rect::from((corner, tile));
            let added = self.add_object(Object { id, rect, ..object.clone() });
            added.map_err(|cause| {
                self.error_at_position(position, cause, "Make some of them tiles")
            })?;
        }
        self.layers[0].cells.push(def.cell);
        self.cell_sources.push((position, symbol));
        Ok(())
    }

    /// Returns the error for a cell that the legend does not explain.
    pub(super) fn not_in_legend(&self, position: Position, what: &str, legend: &Legend) -> Error {
        let name = legend.path.as_deref().map(scan::file_name).unwrap_or_default();
        let keys: Vec<_> = legend.defs.keys().take(40).map(|key| quoted(key)).collect();
        let fix = if keys.is_empty() {
            format!("Add it under [legend] in `{name}`")
        } else {
            format!("Use one of {}, or add it to `{name}`", keys.join(" "))
        };
        self.error_at_position(position, format!("{what} is not in the legend"), fix)
    }
}
