//! Whole-pixel positions and sizes.

use super::vector_ops;

/// A position or an offset in whole pixels, or in cells of a grid.
///
/// Anything that takes a point also takes an `(x, y)` tuple, and a tuple can be added to one.
///
/// ```
/// # use dotori_sdk::Point;
/// assert_eq!(Point::new(2, 3) * 10 + (1, -1), Point::new(21, 29));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Distance to the right.
    pub x: i32,
    /// Distance downwards.
    pub y: i32,
}

vector_ops!(Point, i32);
vector_ops!(Point, Add add AddAssign add_assign, |a, b: (i32, i32)| a.x + b.0, a.y + b.1);
vector_ops!(Point, Sub sub SubAssign sub_assign, |a, b: (i32, i32)| a.x - b.0, a.y - b.1);

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// A point from its coordinates.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// How many steps along the axes lead to `other`.
    pub fn manhattan_distance(self, other: impl Into<Self>) -> i32 {
        let other = other.into();
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Drawing never fails, so its own offsets stop at the ends of the number line.
    #[inline]
    pub(crate) const fn nudged(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Size {
    /// A size from its width and height.
    #[inline]
    pub const fn new(w: i32, h: i32) -> Self {
        Self { w, h }
    }
}

impl From<(i32, i32)> for Size {
    #[inline]
    fn from((w, h): (i32, i32)) -> Self {
        Self { w, h }
    }
}
