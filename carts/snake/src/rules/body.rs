//! The snake itself: where it lies, where it is told to go, and how it grows.

use dotori_sdk::prelude::*;

const START_LENGTH: i32 = 3;
/// Enough for a U-turn and a dodge, and few enough that a fumble is soon over.
const MAX_TURNS: usize = 3;

/// One cell of the snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Its column and row.
    pub cell: Point,
    /// The way that the head was going when it came in.
    pub heading: Direction,
    /// Whether something was swallowed here.
    pub fed: bool,
}

/// The snake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// Head first.
    segments: VecDeque<Segment>,
    /// The cell that the tail left on the last step, unless it stayed to grow.
    vacated: Option<Segment>,
    turns: VecDeque<Direction>,
    /// Segments eaten for, and not yet grown.
    pending_growth: u32,
}

impl Default for Body {
    /// Three long in the top-left corner, heading right.
    fn default() -> Self {
        Self::along((0..START_LENGTH).map(|x| Point::new(x, 0)))
    }
}

impl Body {
    /// A snake that lies on `path`, from its tail to its head.
    ///
    /// # Panics
    ///
    /// If the path has a gap, or fewer than two cells.
    pub fn along(path: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let path: Vec<Point> = path.into_iter().map(Into::into).collect();
        assert!(path.len() >= 2, "a snake needs a head and a tail");
        let segment = |index: usize| {
            let to = index.max(1);
            let heading = Direction::from_step(path[to] - path[to - 1]);
            let heading = heading.expect("each cell of a snake touches the one before");
            Segment { cell: path[index], heading, fed: false }
        };
        let segments = (0..path.len()).rev().map(segment).collect();
        Self { segments, vacated: None, turns: VecDeque::new(), pending_growth: 0 }
    }

    /// Its segments, head first.
    pub fn segments(&self) -> &VecDeque<Segment> {
        &self.segments
    }

    /// The first segment.
    pub fn head(&self) -> Segment {
        self.segments[0]
    }

    /// Whether it lies on `cell`.
    pub fn covers(&self, cell: Point) -> bool {
        self.segments.iter().any(|segment| segment.cell == cell)
    }

    /// The way that the next step goes.
    pub fn next_heading(&self) -> Direction {
        self.turns.front().copied().unwrap_or(self.head().heading)
    }

    /// The cell that the next step enters.
    pub fn next_cell(&self) -> Point {
        self.head().cell + self.next_heading().step()
    }

    pub(crate) fn vacated(&self) -> Option<Segment> {
        self.vacated
    }

    /// Whether the next step takes the tail out of `cell`.
    pub(crate) fn is_leaving(&self, cell: Point) -> bool {
        self.pending_growth == 0 && self.segments.back().is_some_and(|tail| tail.cell == cell)
    }

    /// Queues a turn, and says whether it was one: going on or reversing is not.
    pub(crate) fn steer(&mut self, direction: Direction) -> bool {
        let last = self.turns.back().copied().unwrap_or(self.head().heading);
        let turns =
            direction != last && direction != last.opposite() && self.turns.len() < MAX_TURNS;
        if turns {
            self.turns.push_back(direction);
        }
        turns
    }

    /// Moves one cell, swallowing a meal that is worth some segments if there is one.
    pub(crate) fn advance(&mut self, meal: Option<u32>) {
        let cell = self.next_cell();
        let heading = self.next_heading();
        self.turns.pop_front();
        self.segments.push_front(Segment { cell, heading, fed: meal.is_some() });
        self.pending_growth += meal.unwrap_or(0);
        self.vacated = if self.pending_growth > 0 { None } else { self.segments.pop_back() };
        self.pending_growth = self.pending_growth.saturating_sub(1);
    }
}
