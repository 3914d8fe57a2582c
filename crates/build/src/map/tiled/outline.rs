//! The shapes of objects, and a tile's collision shapes as boxes of whole pixels.

use dotori_sdk::{Rect, Size, math};

use super::document::{self, Element, SAVE_AGAIN, pixel};
use crate::{Error, source::quoted};

/// The number of corners in a quarter of an ellipse. At tile sizes the error is a small part of a
/// pixel.
const ARC_STEPS: u32 = 16;
const MAX_POINTS: usize = 65_535;

pub(super) type Pair = [f64; 2];

/// Returns the child of `object` that says what shape it is, if it is not a rectangle.
pub(super) fn shape(object: Element<'_>) -> Option<Element<'_>> {
    const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];
    object.children().find(|child| SHAPES.contains(&child.node.name.as_str()))
}

/// Returns the corners of a polygon or a polyline.
pub(super) fn points(shape: Element) -> Result<Vec<Pair>, Error> {
    let point = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some([document::number(x)?, document::number(y)?])
    };
    let make_error = |word| shape.error(format!("{} is not a point", quoted(word)), SAVE_AGAIN);
    let words = shape.text("points").split_whitespace();
    if words.clone().nth(MAX_POINTS).is_some() {
        let cause = format!("the shape has more points than the limit of {MAX_POINTS}");
        return Err(shape.error(cause, "Simplify it"));
    }
    words.map(|word| point(word).ok_or_else(|| make_error(word))).collect()
}

/// Rotates a point clockwise on the screen. The result is the same on every machine.
pub(super) fn rotated([x, y]: Pair, degrees: f64) -> Pair {
    let [sin, cos] = match degrees.rem_euclid(360.0) {
        0.0 => [0.0, 1.0],
        90.0 => [1.0, 0.0],
        180.0 => [0.0, -1.0],
        270.0 => [-1.0, 0.0],
        other => [math::sin, math::cos].map(|of| of(other.to_radians() as f32).into()),
    };
    [x * cos - y * sin, x * sin + y * cos]
}

/// Returns the corners of the area that a collision object covers, or `None` if it is a point or a
/// line.
pub(super) fn corners(object: Element) -> Result<Option<Vec<Pair>>, Error> {
    let [x, y] = object.pair(["x", "y"], 0.0)?;
    let [w, h] = object.pair(["width", "height"], 0.0)?;
    let rounded = |[rx, ry]: Pair| {
        let centers = [[w - rx, h - ry], [rx, h - ry], [rx, ry], [w - rx, ry]];
        let arcs = centers.into_iter().zip(0..).flat_map(|([x, y], quarter)| {
            (0..=ARC_STEPS).map(move |step| {
                let degrees = f64::from(quarter * ARC_STEPS + step) * 90.0 / f64::from(ARC_STEPS);
                let [cos, sin] = rotated([1.0, 0.0], degrees);
                [x + rx * cos, y + ry * sin]
            })
        });
        arcs.collect()
    };
    let corners = match shape(object).map(|shape| (shape.node.name.as_str(), shape)) {
        None if w > 0.0 && h > 0.0 => vec![[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]],
        Some(("polygon", shape)) => points(shape)?,
        Some(("ellipse", _)) => rounded([w / 2.0, h / 2.0]),
        Some(("capsule", _)) => rounded([w.min(h) / 2.0; 2]),
        _ => return Ok(None),
    };
    let degrees = object.number("rotation")?.unwrap_or(0.0);
    let turned = corners.into_iter().map(|corner| rotated(corner, degrees));
    Ok(Some(turned.map(|[dx, dy]| [x + dx, y + dy]).collect()))
}

/// Returns the pixels of a tile of this size whose centres are inside the polygon. Rows that are
/// alike share their boxes.
pub(super) fn boxes(corners: &[Pair], size: Size) -> Vec<Rect> {
    let mut boxes = Vec::<Rect>::new();
    let mut above = Vec::new();
    for y in 0..size.h {
        let middle = f64::from(y) + 0.5;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut crossings: Vec<_> = edges
            .filter(|(a, b)| (a[1] < middle) != (b[1] < middle))
            .map(|(a, b)| a[0] + (middle - a[1]) * (b[0] - a[0]) / (b[1] - a[1]))
            .map(|x| pixel(x).clamp(0, size.w))
            .collect();
        crossings.sort_unstable();
        let spans = crossings.as_chunks().0.iter().copied();
        let spans: Vec<_> = spans.filter(|[left, right]| left < right).collect();
        if spans == above {
            for last in boxes.iter_mut().rev().take(spans.len()) {
                last.h += 1;
            }
        } else {
            boxes.extend(spans.iter().map(|&[left, right]| Rect::new(left, y, right - left, 1)));
        }
        above = spans;
    }
    boxes
}
