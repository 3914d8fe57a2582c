//! Lines, rectangles, circles, ellipses and triangles.
//!
//! Each visible row or step is worked out from the shape's equation, so a shape looks the same
//! wherever it is and however it is clipped, and its size costs nothing.

use super::target::{Area, Ink, Target};

type Spot = (i64, i64);

impl Target<'_> {
    pub(super) fn fill_rect(&mut self, area: Area, ink: Ink) {
        if let Some(shown) = self.claim(area) {
            self.fill(shown, ink);
        }
    }

    pub(super) fn rect(&mut self, area: Area, ink: Ink) {
        if self.claim_outline(area).is_some() {
            self.fill(Area { bottom: area.top + 1, ..area }, ink);
            self.fill(Area { top: area.bottom - 1, ..area }, ink);
            self.fill(Area { right: area.left + 1, ..area }, ink);
            self.fill(Area { left: area.right - 1, ..area }, ink);
        }
    }

    pub(super) fn line(&mut self, from: Spot, to: Spot, ink: Ink) {
        let Some(shown) = self.claim_outline(around(&[from, to])) else { return };
        // Steps go along the longer axis, in the same direction whichever end was given first.
        let steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let turned = |(x, y): Spot| if steep { (y, x) } else { (x, y) };
        let (start, end) = (turned(from).min(turned(to)), turned(from).max(turned(to)));
        let steps = if steep { shown.rows() } else { shown.columns() };

        let (run, rise) = (2 * (end.0 - start.0).max(1), 2 * (end.1 - start.1));
        let first = i128::from(steps.start - start.0) * i128::from(rise) + i128::from(run / 2);
        let mut across = start.1 + first.div_euclid(run.into()) as i64;
        let mut error = first.rem_euclid(run.into()) as i64;
        for along in steps {
            let (x, y) = turned((along, across));
            self.dot(x, y, ink);
            error += rise;
            let carry = i64::from(error >= run) - i64::from(error < 0);
            (across, error) = (across + carry, error - carry * run);
        }
    }

    pub(super) fn circle(&mut self, (x, y): Spot, radius: i64, filled: bool, ink: Ink) {
        let area = Area::new(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1);
        let reach = (radius * radius + radius - 1).max(0);
        let inset = |row: i64| radius - (reach - (row - radius).pow(2)).isqrt();
        self.round(area, inset, filled, ink);
    }

    pub(super) fn ellipse(&mut self, area: Area, filled: bool, ink: Ink) {
        let (w, h) = (area.w(), area.h());
        let inset = |row: i64| {
            // In half pixels from the centre, a pixel is inside if (dx/w)² + (dy/h)² ≤ 1.
            let room = (h * h - (2 * row + 1 - h).pow(2)) as u128;
            let dx = ((room * (w * w) as u128 / (h * h) as u128) as u64).isqrt() as i64;
            // A thin ellipse keeps its middle, so that it always reaches the ends of its box.
            ((w - dx) / 2).min((w - 1) / 2)
        };
        self.round(area, inset, filled, ink);
    }

    /// A symmetric shape, given how far each row of `area` starts from its left edge.
    #[inline(always)]
    fn round(&mut self, area: Area, inset: impl Fn(i64) -> i64, filled: bool, ink: Ink) {
        let shown = if filled { self.claim(area) } else { self.claim_outline(area) };
        let Some(shown) = shown else { return };
        let inset = |y| if area.rows().contains(&y) { inset(y - area.top) } else { area.w() };
        let (mut above, mut here) = (inset(shown.top - 1), inset(shown.top));
        for y in shown.rows() {
            let below = inset(y + 1);
            let row =
                Area { left: area.left + here, top: y, right: area.right - here, bottom: y + 1 };
            // The outline is each pixel that has a neighbour outside the shape.
            let edge = (above.max(below) - here).max(1);
            if filled || 2 * edge >= row.w() {
                self.fill(row, ink);
            } else {
                self.fill(Area { right: row.left + edge, ..row }, ink);
                self.fill(Area { left: row.right - edge, ..row }, ink);
            }
            (above, here) = (here, below);
        }
    }

    pub(super) fn fill_triangle(&mut self, corners: [Spot; 3], ink: Ink) {
        let Some(shown) = self.claim(around(&corners)) else { return };
        let [a, b, c] = corners;
        let sides = [(a, b), (b, c), (c, a)];
        for y in shown.rows() {
            let (mut left, mut right) = (i64::MAX, i64::MIN);
            for (p, q) in sides {
                let (upper, lower) = if p.1 < q.1 { (p, q) } else { (q, p) };
                if upper.1 < lower.1 && (upper.1..=lower.1).contains(&y) {
                    let moved = i128::from(y - upper.1) * i128::from(lower.0 - upper.0);
                    let height = i128::from(lower.1 - upper.1);
                    let floor = upper.0 + moved.div_euclid(height) as i64;
                    left = left.min(floor + i64::from(moved % height != 0));
                    right = right.max(floor + 1);
                }
            }
            self.fill(Area { left, top: y, right, bottom: y + 1 }, ink);
        }
        for (from, to) in sides {
            self.line(from, to, ink);
        }
    }
}

/// The smallest box that holds every spot.
fn around(spots: &[Spot]) -> Area {
    let nothing = Area { left: i64::MAX, top: i64::MAX, right: i64::MIN, bottom: i64::MIN };
    spots.iter().fold(nothing, |area, &(x, y)| Area {
        left: area.left.min(x),
        top: area.top.min(y),
        right: area.right.max(x + 1),
        bottom: area.bottom.max(y + 1),
    })
}
