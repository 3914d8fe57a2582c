//! A level's ground, and what grows on it.

use dotori_sdk::prelude::*;

use crate::{assets, scenery::Scenery};

/// Draws what grows behind the ground.
pub fn props(screen: &mut Screen, scenery: &Scenery) {
    if scenery.oak
        && let Some(&door) = scenery.doors.first()
    {
        screen.sprite(assets::OAK.anchor(Anchor::Bottom), door);
    }
    for section in scenery.sections_in(screen.view()) {
        for &(sprite, at) in &section.props {
            screen.sprite(sprite, at);
        }
    }
}

/// Draws the ground's tiles, and the things that are buried in them.
pub fn tiles(screen: &mut Screen, scenery: &Scenery) {
    for section in scenery.sections_in(screen.view()) {
        screen.layer(&section.tiles, section.corner);
        for &(sprite, at) in &section.buried {
            screen.sprite(sprite, at);
        }
    }
}
