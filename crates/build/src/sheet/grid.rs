//! How a sheet is cut into cells.

use crate::picture::Picture;

/// Cells in rows and columns. Each pair is across, then down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub cell: [u32; 2],
    margin: [u32; 2],
    spacing: [u32; 2],
    pub columns: u32,
    pub rows: u32,
}

impl Grid {
    /// As many whole cells as fit `picture`, or `None` if not even one does.
    pub(super) fn fit(
        picture: &Picture,
        cell: [u32; 2],
        margin: [u32; 2],
        spacing: [u32; 2],
    ) -> Option<Self> {
        let count = |axis: usize, length: u32| {
            let beyond_first = length.checked_sub(margin[axis] + cell[axis])?;
            Some(1 + beyond_first / (cell[axis] + spacing[axis]))
        };
        let (columns, rows) = (count(0, picture.w)?, count(1, picture.h)?);
        Some(Self { cell, margin, spacing, columns, rows })
    }

    pub(super) fn count(self) -> u32 {
        self.columns * self.rows
    }

    pub(super) fn cut(self, picture: &Picture, cell: u32) -> Picture {
        let (x, y) = (self.start(0, cell % self.columns), self.start(1, cell / self.columns));
        picture.crop(x, y, self.cell[0], self.cell[1])
    }

    /// Whether anything is drawn in a part-cell at the right or bottom, beyond the margin.
    pub(super) fn leaves_out_art(self, picture: &Picture) -> bool {
        let (right, bottom) = (self.start(0, self.columns), self.start(1, self.rows));
        let (w, h) = (picture.w - self.margin[0], picture.h - self.margin[1]);
        (0..h).any(|y| (if y < bottom { right } else { 0 }..w).any(|x| picture.get(x, y).is_some()))
    }

    fn start(self, axis: usize, index: u32) -> u32 {
        self.margin[axis] + index * (self.cell[axis] + self.spacing[axis])
    }
}
