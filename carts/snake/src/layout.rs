//! Where cells are on the screen.

use dotori_sdk::prelude::*;

use crate::rules::Board;

/// The side of a cell, in pixels.
pub const CELL: i32 = 14;
const BOARD_TOP: i32 = 33;

/// Returns the pixels that a board covers.
pub fn field(board: &Board) -> Rect {
    let cells = board.area();
    Rect::anchored((SCREEN.w / 2, BOARD_TOP), (cells.w * CELL, cells.h * CELL), Anchor::Top)
}

/// Returns the middle of a cell, from the board's top-left corner.
pub fn middle(cell: Point) -> Point {
    cell * CELL + (CELL / 2, CELL / 2)
}
