//! A level dressed for the screen: auto-tiled ground, and plants and stones scattered over it.

use alloc::sync::Arc;

use dotori_sdk::prelude::*;

use super::backdrop::art;
use crate::{
    assets,
    course::Look,
    rules::{Cell, Level, TILE},
};

/// The ground's texture repeats after this many cells. Its sheet has the whole texture for each
/// mix of open sides (across) and each depth below the surface (down).
const TEXTURE: Size = Size::new(6, 3);
const DEPTHS: i32 = 4;

/// The rows of a sheet of props.
#[derive(Clone, Copy)]
enum Prop {
    Small,
    Large,
    Hanging,
    Buried,
}

/// A level and its dressing. Clones share the lists, so snapshots of the game stay small.
#[derive(Clone, Debug)]
pub struct Scenery {
    pub(crate) level: Arc<Level>,
    pub(crate) look: Look,
    /// The cells that are neither ground, water nor wind, from left to right.
    pub(crate) things: Arc<[(Point, Cell)]>,
    /// The pixels of each upright strip of water or wind.
    pub(crate) strips: Arc<[(Rect, Cell)]>,
    /// The middle of each door's sill.
    pub(crate) doors: Arc<[Point]>,
    ground: Layer,
    /// Sprites with the cells that they belong to, from left to right.
    props: Arc<[(Point, Sprite)]>,
    buried: Arc<[(Point, Sprite)]>,
    oak: bool,
}

impl Scenery {
    pub(crate) fn new(level: Level, look: Look) -> Self {
        let (size, sheet) = (level.size(), art(look).props);
        let (mut things, mut strips, mut doors) = (vec![], Vec::<(Rect, Cell)>::new(), vec![]);
        let (mut props, mut buried) = (vec![], vec![]);
        // Its own numbers, so that a level looks the same in every run.
        let mut rng = Rng::new(size.w as u64);
        for (x, y) in (0..size.w).flat_map(|x| (0..size.h).map(move |y| (x, y))) {
            let at = Point::new(x, y);
            match level.cell(x, y) {
                Cell::Empty => {}
                Cell::Block => {
                    let Some(prop) = choose_prop(&level, at, &mut rng) else { continue };
                    let sprite = sheet.cell(rng.range(0..6) as u32, prop as u32);
                    match prop {
                        Prop::Small | Prop::Large => {
                            props.push((at, sprite.anchor(Anchor::Bottom)))
                        }
                        Prop::Hanging => {
                            props.push((Point::new(x, y + 1), sprite.anchor(Anchor::Top)))
                        }
                        Prop::Buried => buried.push((at, sprite.anchor(Anchor::Center))),
                    }
                }
                cell @ (Cell::Water | Cell::Updraught) => match strips.last_mut() {
                    Some((strip, _)) if level.cell(x, y - 1) == cell => strip.h += TILE,
                    _ => strips.push((Rect::new(x * TILE, y * TILE, TILE, TILE), cell)),
                },
                // A block of door cells is one door.
                Cell::Door
                    if [level.cell(x - 1, y), level.cell(x, y + 1)].contains(&Cell::Door) => {}
                Cell::Door => doors.push(Point::new(x * TILE + TILE / 2, (y + 1) * TILE)),
                cell => things.push((at, cell)),
            }
        }
        Self {
            ground: auto_tile(&level, art(look).ground),
            level: level.into(),
            look,
            things: things.into(),
            strips: strips.into(),
            doors: doors.into(),
            props: props.into(),
            buried: buried.into(),
            oak: false,
        }
    }

    /// The same, with the Great Oak behind its door.
    pub(crate) fn under_the_oak(self) -> Self {
        Self { oak: true, ..self }
    }

    pub(super) fn draw_props(&self, screen: &mut Screen) {
        if let Some(&door) = self.doors.first().filter(|_| self.oak) {
            screen.sprite(assets::OAK.anchor(Anchor::Bottom), door);
        }
        draw_all(screen, &self.props);
    }

    pub(super) fn draw_ground(&self, screen: &mut Screen) {
        screen.layer(&self.ground, (0, 0));
        draw_all(screen, &self.buried);
    }
}

/// The part of a list in order of columns that could reach into the view.
pub(super) fn in_view<T>(view: Rect, list: &[(Point, T)]) -> &[(Point, T)] {
    const REACH: i32 = 2;
    let before = |x: i32| list.partition_point(|(cell, _)| cell.x < x);
    &list[before(view.x / TILE - REACH)..before(view.right() / TILE + REACH + 1)]
}

fn draw_all(screen: &mut Screen, props: &[(Point, Sprite)]) {
    for &(cell, sprite) in in_view(screen.view(), props) {
        screen.sprite(sprite, cell * TILE + Point::new(TILE / 2, 0));
    }
}

fn auto_tile(level: &Level, sheet: Sheet) -> Layer {
    // The wall at a narrow level's right end is drawn out to the edge of the screen.
    let size = Size::new(level.size().w.max(SCREEN.w / TILE), level.size().h);
    let open = |x, y: i32| level.cell(x, y.max(0)) != Cell::Block;
    let mut layer = Layer::new(sheet, size);
    for Point { x, y } in Rect::from((Point::ZERO, size)).points().filter(|at| !open(at.x, at.y)) {
        let [left, right, under] = [open(x - 1, y), open(x + 1, y), open(x, y + 1)].map(i32::from);
        let depth = (0..DEPTHS - 1).find(|depth| open(x, y - 1 - depth)).unwrap_or(DEPTHS - 1);
        let column = (left + 2 * right + 4 * under) * TEXTURE.w + x % TEXTURE.w;
        let row = depth * TEXTURE.h + y % TEXTURE.h;
        layer.set((x, y), Tile::new(row as u32 * sheet.columns() + column as u32));
    }
    layer
}

/// Large props keep clear of ledges' ends, and of anything that the player must see.
fn choose_prop(level: &Level, at: Point, rng: &mut Rng) -> Option<Prop> {
    let all = |area: (i32, i32, i32, i32), wanted: Cell| {
        let mut cells = Rect::from(area).offset(at).points();
        cells.all(|cell| level.cell(cell.x, cell.y) == wanted)
    };
    let (roll, turn) = (rng.range(0..100), (at.x + at.y) % 3 == 0);
    if at.y > 0 && all((0, -1, 1, 1), Cell::Empty) {
        let roomy = || all((-1, 0, 3, 1), Cell::Block) && all((-2, -4, 5, 4), Cell::Empty);
        if turn && roll < 60 && roomy() {
            return Some(Prop::Large);
        }
        if roll < 45 && all((-1, 0, 3, 1), Cell::Block) {
            return Some(Prop::Small);
        }
    }
    if roll >= 55 && all((0, 1, 1, 2), Cell::Empty) {
        return Some(Prop::Hanging);
    }
    let spaced = at.x % 4 == 0 && at.y % 2 == 0;
    (spaced && roll < 22 && all((-1, -3, 3, 5), Cell::Block)).then_some(Prop::Buried)
}
