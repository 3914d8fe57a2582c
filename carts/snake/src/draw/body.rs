//! The snake from the neck down.
//!
//! Each cell is one sprite, straight or bent. The snake seems to glide because each sprite comes
//! in fourteen frames, with the diamonds and the tip of the tail a pixel further on in each.

use dotori_sdk::prelude::*;

use super::{mood::Mood, skin, widgets};
use crate::{
    actor::{Actor, bend, exit, head_segment},
    assets,
    layout::{CELL, middle},
    rules::Body,
    theme::Theme,
};

/// The sheet has a block of rows for each of these kinds of segment.
const PLAIN: u32 = 0;
const BIG_BULGE: u32 = 1;
const SMALL_BULGE: u32 = 2;
const TAIL_TIP: u32 = 3;
const TAIL_CELLS: usize = 3;
/// A meal shrinks when it is this many segments from the head, and is gone at twice as many.
const BULGE_SEGMENTS: usize = 12;
/// The neck reaches this far past the middle of the head, so that no gap shows in a bend.
const NECK_OVERLAP: i32 = 2;

pub fn shadow(screen: &mut Screen, body: &Body, actor: &Actor, theme: Theme) {
    // There is no ground in the sky.
    if theme == Theme::Garden {
        screen.with_camera(-widgets::SHADOW_OFFSET, |screen| {
            pieces(screen, body, actor, |piece, _| piece.silhouette(widgets::SHADOW));
            let head = assets::head::SHEET.get(actor.angle as u32).anchor(Anchor::Center);
            screen.sprite(head.silhouette(widgets::SHADOW), actor.head);
        });
    }
}

pub fn draw(screen: &mut Screen, body: &Body, actor: &Actor, mood: Mood, theme: Theme) {
    pieces(screen, body, actor, |piece, index| piece.recolor(skin::of(index, mood, theme)));
}

fn pieces(screen: &mut Screen, body: &Body, actor: &Actor, tint: impl Fn(Sprite, u32) -> Sprite) {
    // The skin moves with the tail, so it stands still while the snake grows.
    let leaving = body.vacated().filter(|_| actor.glide < CELL);
    let slide = if leaving.is_some() { actor.glide as u32 } else { 0 };
    let count = body.segments().len() + usize::from(leaving.is_some());
    let (neck, depth) = head_segment(actor.glide);

    for (index, segment) in body.segments().iter().chain(&leaving).enumerate().skip(neck) {
        let from_tip = count - 1 - index;
        let bulges = segment.fed && index > 0 && from_tip >= TAIL_CELLS - 1;
        let block = match from_tip {
            _ if bulges && index < BULGE_SEGMENTS => BIG_BULGE,
            _ if bulges && index < 2 * BULGE_SEGMENTS => SMALL_BULGE,
            ..TAIL_CELLS => TAIL_TIP + from_tip as u32,
            _ => PLAIN,
        };
        let direction = segment.heading;
        let row =
            (block * 4 + direction as u32) * 3 + (bend(direction, exit(body, index)) + 1) as u32;
        let piece = tint(assets::body::SHEET.cell(slide, row), index as u32).anchor(Anchor::Center);
        let at = middle(segment.cell);
        if index == neck {
            let behind_head =
                piece.bounds(at + direction.step() * (depth + NECK_OVERLAP - CELL - 2));
            screen.with_clip(behind_head, |screen| screen.sprite(piece, at));
        } else {
            screen.sprite(piece, at);
        }
    }
}
