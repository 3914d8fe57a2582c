//! A map's visible tile layers as one picture.

use dotori_sdk::{Point, Rect, Size, abi::CONSOLE_PALETTE};

use super::model::{FLIP_X, FLIP_Y, Map, TRANSPOSE};
use crate::{Error, picture::Picture};

/// This is 8192×8192, which is the largest map at 8 pixels a cell.
const MAX_PIXELS: i64 = 64 << 20;
/// Layers and oversized tiles can cover each pixel many times.
const MAX_PIXELS_DRAWN: i64 = 4 * MAX_PIXELS;

pub(super) fn draw(map: &Map) -> Result<Picture, Error> {
    // Layers that are offset widen the picture, as they do in Tiled's own export.
    let offsets = || map.layers.iter().map(|layer| layer.offset).chain([Point::ZERO]);
    let span = |axis: fn(Point) -> i32, length: i32| {
        let (low, high) =
            offsets().map(axis).fold((0, 0), |(low, high), n| (n.min(low), n.max(high)));
        (low, length + high - low)
    };
    let (left, w) = span(|offset| offset.x, map.size.w * map.tile_size.w);
    let (top, h) = span(|offset| offset.y, map.size.h * map.tile_size.h);
    let canvas = Rect::new(left, top, w, h);

    let area = |rect: Rect| i64::from(rect.w) * i64::from(rect.h);
    let too_large = |cause| Err(Error::new(&map.path, cause, "Look at it in the game"));
    if area(canvas) > MAX_PIXELS {
        return too_large(format!("a picture of {w}×{h} passes the limit of {MAX_PIXELS} pixels"));
    }
    let drawn: i64 =
        placed_cells(map).filter_map(|(_, rect)| canvas.intersection(rect)).map(area).sum();
    if drawn > MAX_PIXELS_DRAWN {
        return too_large(format!(
            "its tiles have {drawn} pixels; a picture's limit is {MAX_PIXELS_DRAWN}"
        ));
    }
    let mut picture =
        Picture { w: w as u32, h: h as u32, pixels: vec![None; area(canvas) as usize] };
    for (cell, rect) in placed_cells(map) {
        blit(&mut picture, map, cell, rect.offset((-left, -top)));
    }
    Ok(picture)
}

/// Returns each cell to draw and the pixels that it covers, from the back to the front.
fn placed_cells(map: &Map) -> impl Iterator<Item = (u16, Rect)> {
    let Size { w, h } = map.size;
    let size = map.tile_size;
    let tiles = map.layers.iter().filter(|layer| !layer.hidden).flat_map(move |layer| {
        Rect::new(0, 0, w, h).points().map(move |Point { x, y }| {
            let x = if map.reversed.0 { w - 1 - x } else { x };
            let y = if map.reversed.1 { h - 1 - y } else { y };
            (layer.cells[(y * w + x) as usize], layer.offset + (x * size.w, y * size.h))
        })
    });
    // A text map's objects stand in its cells, so it would look wrong without them.
    let objects = map.objects.iter().filter(|_| !map.cell_sources.is_empty());
    let objects = objects.map(|object| (object.cell, object.rect.pos()));
    tiles.chain(objects).filter_map(move |(cell, corner)| {
        let tile = map.tile(cell)?;
        let picture = if tile.frames.is_empty() { size } else { tile.picture_size(cell) };
        Some((cell, (corner + tile.offset + (0, size.h - picture.h), picture).into()))
    })
}

fn blit(picture: &mut Picture, map: &Map, cell: u16, rect: Rect) {
    let canvas = Rect::new(0, 0, picture.w as i32, picture.h as i32);
    let (Some(tile), Some(shown)) = (map.tile(cell), canvas.intersection(rect)) else { return };
    let image = tile.frames.first().map(|(image, _)| &image.picture);
    // A tile with no picture shows as a block, in a colour that its neighbours in the legend lack.
    let index =
        tile.number.map_or(usize::from(cell & !(FLIP_X | FLIP_Y | TRANSPOSE)), |n| n as usize);
    let block = Some(CONSOLE_PALETTE[index % 31 * 7 % 31 + 1].1);
    for Point { x, y } in shown.points() {
        let u = if cell & FLIP_X == 0 { x - rect.x } else { rect.right() - 1 - x };
        let v = if cell & FLIP_Y == 0 { y - rect.y } else { rect.bottom() - 1 - y };
        let (u, v) = if cell & TRANSPOSE == 0 { (u, v) } else { (v, u) };
        let pixel = match (image, &tile.hitboxes) {
            (Some(image), _) => image.get(u as u32, v as u32),
            (None, Some(boxes)) => block.filter(|_| boxes.iter().any(|part| part.contains((u, v)))),
            (None, None) => block,
        };
        if pixel.is_some() {
            picture.pixels[(y * canvas.w + x) as usize] = pixel;
        }
    }
}
