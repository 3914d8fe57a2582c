//! The four directions on a grid.

use super::Point;

/// Up, down, left or right.
///
/// ```
/// # use dotori_sdk::{Direction, Point};
/// assert_eq!(Direction::Up.clockwise().step(), Point::new(1, 0));
/// assert_eq!(Direction::from_step((0, 1)), Some(Direction::Up.opposite()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards smaller `y`.
    Up,
    /// Towards larger `x`.
    Right,
    /// Towards larger `y`.
    Down,
    /// Towards smaller `x`.
    Left,
}

impl Direction {
    /// All four directions, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Returns the offset of one step in this direction.
    pub const fn step(self) -> Point {
        match self {
            Self::Up => Point::new(0, -1),
            Self::Right => Point::new(1, 0),
            Self::Down => Point::new(0, 1),
            Self::Left => Point::new(-1, 0),
        }
    }

    /// Returns the direction whose [`step`](Self::step) is this offset, if there is one.
    pub fn from_step(step: impl Into<Point>) -> Option<Self> {
        let step = step.into();
        Self::ALL.into_iter().find(|direction| direction.step() == step)
    }

    /// Returns the direction a quarter turn to the right.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// Returns the opposite direction.
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }

    /// Returns the direction a quarter turn to the left.
    #[must_use]
    pub const fn counterclockwise(self) -> Self {
        self.opposite().clockwise()
    }
}
