//! Rectangles, and the nine points by which a thing can be placed.

use super::{Point, Size};

/// The pixels from `(x, y)` up to, but not including, `(x + w, y + h)`.
///
/// A rectangle whose width or height is not positive is empty. Anything that takes a rectangle
/// also takes an `(x, y, w, h)` tuple.
///
/// ```
/// # use dotori_sdk::Rect;
/// let door = Rect::new(10, 0, 4, 8);
/// assert!(door.overlaps((13, 7, 5, 5)));
/// assert!(!door.overlaps((14, 0, 5, 5)), "touching is not overlapping");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// Creates a rectangle from its top-left corner and its size.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// Creates a rectangle of this size, placed so that its `anchor` is at `at`.
    ///
    /// ```
    /// # use dotori_sdk::{Anchor, Rect};
    /// assert_eq!(Rect::anchored((50, 100), (10, 20), Anchor::Bottom), Rect::new(45, 80, 10, 20));
    /// ```
    pub fn anchored(at: impl Into<Point>, size: impl Into<Size>, anchor: Anchor) -> Self {
        let size = size.into();
        let corner = anchor.corner(at.into(), size);
        Self::new(corner.x, corner.y, size.w, size.h)
    }

    /// Returns the top-left corner.
    #[doc(alias("top_left", "position", "origin"))]
    pub const fn pos(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Returns width and height.
    pub const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    /// Returns the first column past the right edge.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// Returns the first row past the bottom edge.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// Returns the centre.
    pub const fn center(self) -> Point {
        self.point(Anchor::Center)
    }

    /// Returns the point that `anchor` names: a corner, the middle of an edge, or the centre.
    pub const fn point(self, anchor: Anchor) -> Point {
        let offset = anchor.offset(self.size());
        self.pos().saturating_offset(offset.x, offset.y)
    }

    /// Returns whether the rectangle contains no pixels.
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Returns whether the pixel at `point` is inside the rectangle.
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        self.overlaps((point.x, point.y, 1, 1))
    }

    /// Returns whether the two rectangles share a pixel.
    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        self.intersection(other).is_some()
    }

    /// Returns the area that the two rectangles share, if there is any.
    pub fn intersection(self, other: impl Into<Self>) -> Option<Self> {
        fn shared(a: i32, a_len: i32, b: i32, b_len: i32) -> Option<(i32, i32)> {
            let start = a.max(b);
            let end = (i64::from(a) + i64::from(a_len)).min(i64::from(b) + i64::from(b_len));
            let len = end - i64::from(start);
            (len > 0).then_some((start, len as i32))
        }
        let other = other.into();
        let (x, w) = shared(self.x, self.w, other.x, other.w)?;
        let (y, h) = shared(self.y, self.h, other.y, other.h)?;
        Some(Self { x, y, w, h })
    }

    /// Returns the rectangle moved by an offset.
    #[must_use]
    pub fn offset(self, by: impl Into<Point>) -> Self {
        let by = by.into();
        Self::new(self.x + by.x, self.y + by.y, self.w, self.h)
    }

    /// Returns the rectangle with each edge moved inwards by `by` pixels. A negative `by` moves the
    /// edges outwards.
    #[must_use]
    pub const fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)
    }

    /// Returns the rectangle mirrored about `x = 0`, if `flip` is true. Use it for the hit box of a
    /// character who faces the other way.
    #[must_use]
    pub const fn flip_x(self, flip: bool) -> Self {
        if flip { Self::new(-self.x - self.w, self.y, self.w, self.h) } else { self }
    }

    /// Returns the pixel of the rectangle that is nearest to `point`. An empty rectangle gives its
    /// top-left corner.
    pub fn clamp(self, point: impl Into<Point>) -> Point {
        point
            .into()
            .clamp(self.pos(), Point::new(self.right(), self.bottom()).saturating_offset(-1, -1))
    }

    /// Returns the rectangle moved by the least distance that puts it inside `bounds`. If it is too
    /// large to fit, it is lined up with their left or top edge.
    ///
    /// ```
    /// # use dotori_sdk::{Rect, SCREEN};
    /// let kept = |x, y, w| Rect::new(x, y, w, 10).kept_inside(SCREEN);
    /// assert_eq!(kept(7, 9, 16), Rect::new(7, 9, 16, 10));
    /// assert_eq!(kept(315, -4, 16), Rect::new(304, 0, 16, 10));
    /// assert_eq!(kept(50, 171, 400), Rect::new(0, 170, 400, 10));
    /// ```
    #[must_use]
    #[doc(alias("clamp_inside", "clamp_to"))]
    pub fn kept_inside(self, bounds: impl Into<Self>) -> Self {
        let bounds = bounds.into();
        let x = self.x.min(bounds.right().saturating_sub(self.w)).max(bounds.x);
        let y = self.y.min(bounds.bottom().saturating_sub(self.h)).max(bounds.y);
        Self { x, y, ..self }
    }

    /// Returns every point in the rectangle, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

impl From<(i32, i32, i32, i32)> for Rect {
    #[inline]
    fn from((x, y, w, h): (i32, i32, i32, i32)) -> Self {
        Self { x, y, w, h }
    }
}

impl From<(Point, Size)> for Rect {
    #[inline]
    fn from((pos, size): (Point, Size)) -> Self {
        Self::new(pos.x, pos.y, size.w, size.h)
    }
}

/// The point of a box by which it is placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    #[inline]
    const fn offset(self, size: Size) -> Point {
        const fn along(halves: u8, length: i32) -> i32 {
            match halves {
                0 => 0,
                1 => length / 2,
                _ => length,
            }
        }
        Point::new(along(self as u8 % 3, size.w), along(self as u8 / 3, size.h))
    }

    /// Returns the top-left corner of a box of this size whose anchor is at `at`.
    #[inline]
    pub(crate) const fn corner(self, at: Point, size: Size) -> Point {
        let offset = self.offset(size);
        Point::new(at.x.saturating_sub(offset.x), at.y.saturating_sub(offset.y))
    }
}
