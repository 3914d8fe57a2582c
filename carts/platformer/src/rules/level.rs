//! A level as its text describes it.

use dotori_sdk::prelude::*;

use super::{Track, grid};

/// The side of a cell, in pixels.
pub const TILE: i32 = 10;
/// A beetle's box, in pixels.
const BEETLE: Size = Size::new(14, TILE);

/// What a cell holds at the start. The numbers count things of one kind through the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `0` or `.`
    Empty,
    /// `1`
    Block,
    /// `2`: one more jump.
    Acorn(u8),
    /// `3`
    Door,
    /// `=`: solid only from above.
    Plank,
    /// `^`
    Thorns,
    /// `v`
    HangingThorns,
    /// `w`
    Water,
    /// `S`
    Spring,
    /// `C`: falls soon after it is stood on.
    Slab(u8),
    /// `K`
    Key,
    /// `G`: solid until the key is found.
    Gate,
    /// `A`: solid after an even number of jumps.
    Sun,
    /// `B`: solid after an odd number of jumps.
    Moon,
    /// `~`
    Updraught,
}

/// The parts of a level that no attempt changes.
#[derive(Clone, Debug)]
pub struct Level {
    size: Size,
    cells: Vec<Cell>,
    /// The hero's top-left pixel at the start.
    pub start: Point,
    /// The moving blocks, `M`.
    pub lifts: Vec<Track>,
    /// The beetles, `b`.
    pub beetles: Vec<Track>,
    /// The pixels of each crumbling slab.
    pub slabs: Vec<Rect>,
}

impl Level {
    /// Reads a grid of characters.
    ///
    /// # Panics
    ///
    /// If the hero has no room. The build script refuses such a level.
    pub fn new(size: Size, symbol: impl Fn(i32, i32) -> char) -> Self {
        let grid = Rect::new(0, 0, size.w, size.h);
        let symbol = |x, y| if grid.contains((x, y)) { symbol(x, y) } else { '0' };
        let (x, y) = grid::start(size.w, size.h, symbol).expect("the hero has room to start");
        let start = Point::new(x, y - 1) * TILE;
        let (mut lifts, mut beetles, mut slabs) = (vec![], vec![], Vec::<Rect>::new());
        let mut acorns = 0;
        let cells = grid.points().map(|Point { x, y }| match symbol(x, y) {
            '1' => Cell::Block,
            '2' => {
                acorns += 1;
                Cell::Acorn(acorns - 1)
            }
            '3' => Cell::Door,
            '=' => Cell::Plank,
            '^' => Cell::Thorns,
            'v' => Cell::HangingThorns,
            'w' => Cell::Water,
            'S' => Cell::Spring,
            'K' => Cell::Key,
            'G' => Cell::Gate,
            'A' => Cell::Sun,
            'B' => Cell::Moon,
            '~' => Cell::Updraught,
            'C' => {
                if grid::starts_slab(x, y, symbol) {
                    slabs.push(Rect::new(x * TILE, y * TILE, 0, TILE));
                }
                let last = slabs.len() - 1;
                slabs[last].w += TILE;
                Cell::Slab(last as u8)
            }
            'M' if symbol(x - 1, y) != 'M' => {
                let width = (x..).take_while(|&x| symbol(x, y) == 'M').count() as i32;
                let home = Rect::new(x * TILE, y * TILE, width * TILE, TILE);
                lifts.push(Track::lift(home, travel(x, y, width, symbol)));
                Cell::Empty
            }
            'b' => {
                let home = Rect::anchored((x * TILE + TILE / 2, y * TILE), BEETLE, Anchor::Top);
                beetles.push(Track::patrol(home, travel(x, y, 1, symbol)));
                Cell::Empty
            }
            _ => Cell::Empty,
        });
        let cells = cells.collect();
        Self { size, cells, start, lifts, beetles, slabs }
    }

    /// Reads rows of text, a character a cell.
    pub fn from_text(text: &str) -> Self {
        let rows: Vec<_> = text.split_whitespace().map(str::as_bytes).collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let symbol = |x, y| rows[y as usize].get(x as usize).map_or('0', |&byte| char::from(byte));
        Self::new(Size::new(width as i32, rows.len() as i32), symbol)
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels that it covers.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.w * TILE, self.size.h * TILE)
    }

    /// The cell in this column and row. The sides and the bottom are walls, and the sky is open.
    #[inline]
    pub fn cell(&self, x: i32, y: i32) -> Cell {
        if x < 0 || x >= self.size.w || y >= self.size.h {
            Cell::Block
        } else if y < 0 {
            Cell::Empty
        } else {
            self.cells[(y * self.size.w + x) as usize]
        }
    }

    /// Every cell that shares a pixel with `area`, with its column and row.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = (Point, Cell)> {
        let span =
            |start: i32, len: i32| start.div_euclid(TILE)..(start + len - 1).div_euclid(TILE) + 1;
        span(area.y, area.h).flat_map(move |y| {
            span(area.x, area.w).map(move |x| (Point::new(x, y), self.cell(x, y)))
        })
    }
}

/// How far, in pixels, the line of `-` or `|` beside a thing `width` cells wide takes it.
fn travel(x: i32, y: i32, width: i32, symbol: impl Fn(i32, i32) -> char) -> Point {
    let ways = [(x + width - 1, 1, 0, '-'), (x, -1, 0, '-'), (x, 0, -1, '|'), (x, 0, 1, '|')];
    let lines = ways.map(|(x, dx, dy, mark)| {
        let length = (1..).take_while(|n| symbol(x + dx * n, y + dy * n) == mark).count();
        Point::new(dx, dy) * (length as i32 * TILE)
    });
    lines.into_iter().find(|&line| line != Point::ZERO).unwrap_or(Point::ZERO)
}
