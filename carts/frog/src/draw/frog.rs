//! The frog in play, and each of its deaths as seen on the field.

use dotori_sdk::prelude::*;

use super::{
    graveyard::SHADOW,
    widgets::{CENTERED, NIGHT, blink, sway},
};
use crate::{
    assets::{frog, icons, owl, splash},
    layout::frog_feet,
    play::{HURRY_TICKS, Play},
    rules::{Death, HOP_TICKS, Phase, RIVER},
};

const HOP_HEIGHT: f32 = 5.0;
/// Pixels of squash on each tick after a landing.
const SQUASH: [i32; 6] = [4, 4, 2, 2, 0, -2];
/// A frog that is drifting towards an edge this near is warned.
const EDGE_WARNING_PIXELS: i32 = 36;
/// The time that the owl takes to dive and grab the frog.
const SWOOP_TICKS: u32 = 24;
const UNDEAD: Recolor = Recolor::new(&[
    (color!(0x24803f), color!(0x3e5078)),
    (color!(0x52be3e), color!(0x5c8aa0)),
    (color!(0x9ee646), color!(0x8cc4bc)),
    (color!(0xe2ff8c), color!(0xc4ecd8)),
]);

pub fn draw(screen: &mut Screen, play: &Play) {
    let at = frog_feet(&play.run);
    match play.run.phase {
        Phase::Ready | Phase::Crossing => alive(screen, play, at),
        Phase::Dead(_) if play.freeze > 0 => stand(screen, frog::SHOCK, at),
        Phase::Dead(death) => dying(screen, death, play.run.phase_ticks.min(600), at),
        Phase::Home | Phase::Cleared | Phase::Won => {}
    }
}

/// Draws the frog standing at `feet`. The sheet leaves two rows under the feet, for a hop's
/// trailing legs.
fn stand(screen: &mut Screen, sprite: Sprite, feet: Point) {
    screen.sprite(sprite.anchor(Anchor::Bottom), feet + (0, 3));
}

fn alive(screen: &mut Screen, play: &Play, at: Point) {
    let run = &play.run;
    let hero = &play.run.frog;
    let sprite = match (hero.hop, hero.facing) {
        (Some(_), Direction::Up) => frog::HOP_UP,
        (Some(_), _) => frog::HOP_DOWN,
        (None, Direction::Up) => frog::BACK,
        (None, Direction::Down) => frog::FRONT.at(run.clock),
        (None, direction) if play.stride > 0 => {
            frog::WALK.at(play.stride).flip_x(direction == Direction::Left)
        }
        (None, direction) => frog::SIDE.flip_x(direction == Direction::Left),
    };
    let flown = hero.hop.map_or(0.0, |hop| math::progress(hop.ticks, HOP_TICKS));
    let lift = (math::arc(flown) * HOP_HEIGHT) as i32;
    let squash = SQUASH.get(play.since_landing as usize).filter(|_| hero.hop.is_none());
    let squash = squash.copied().unwrap_or(0);
    let size = sprite.size();
    screen.fill_ellipse((at.x - 7, at.y - 2, 14, 5), SHADOW);
    stand(screen, sprite.stretch(size.w + squash, size.h - squash), at - (0, lift));

    let current = if RIVER.contains(&hero.lane) { run.lane(hero.lane).speed } else { 0 };
    let near_edge = (current < 0 && at.x < EDGE_WARNING_PIXELS)
        || (current > 0 && at.x > SCREEN.w - EDGE_WARNING_PIXELS);
    if run.phase == Phase::Ready {
        let above = at + (0, sway(run.clock, 40, 1) - 12);
        screen.sprite(icons::POINTER.anchor(Anchor::Bottom), above);
    } else if near_edge && blink(run.clock) {
        screen.sprite(icons::WARNING.anchor(Anchor::Bottom), at - (0, 14));
    } else if run.time_left <= HURRY_TICKS && !near_edge {
        // The countdown goes over the frog, because the player is watching it and not the timer.
        let seconds = run.time_left.div_ceil(TICKS_PER_SECOND);
        let color = if blink(run.clock) { Color::WHITE } else { Color::PINK };
        screen.text(seconds, at - (0, 24 + lift), CENTERED.color(color).outline(NIGHT));
    }
}

fn dying(screen: &mut Screen, death: Death, ticks: u32, at: Point) {
    let age = ticks as i32;
    match death {
        Death::Drowned => {
            if ticks < splash::BURST.duration() {
                let burst = splash::BURST.once(ticks).anchor(Anchor::Bottom);
                screen.sprite(burst, at + (0, 4));
            }
            let above_water = Rect::new(0, 0, SCREEN.w, at.y - 2);
            screen.with_clip(above_water, |screen| stand(screen, frog::SHOCK, at + (0, age / 3)));
            if (30..70).contains(&ticks) {
                let bubble = at + (sway(ticks, 24, 2), 6 - age / 3);
                screen.sprite(icons::BUBBLE.anchor(Anchor::Center), bubble);
            }
        }
        Death::Swept => {
            // It leaps back into view for a moment, to show where it went.
            let inward = if at.x < SCREEN.w / 2 { 1 } else { -1 };
            let leap = math::arc(math::progress(ticks, 44));
            let x = at.x + inward * ((leap * 22.0) as i32 - age / 4);
            stand(
                screen,
                frog::SHOCK.turn(-inward * age / 8),
                Point::new(x, at.y - (leap * 14.0) as i32),
            );
        }
        Death::Caught(_) => {
            let sprite = match ticks {
                ..24 if ticks % 8 < 4 => frog::SHOCK,
                ..24 => frog::SHOCK.recolor(UNDEAD),
                _ => frog::DANCE.at(ticks).recolor(UNDEAD),
            };
            stand(screen, sprite, at);
        }
        Death::Late => {
            let from_grab = age - SWOOP_TICKS as i32;
            let direction = if at.x < SCREEN.w / 2 { 1 } else { -1 };
            let path = Point::new(direction * from_grab * 3, -from_grab * from_grab / 5);
            stand(screen, frog::SHOCK, if from_grab > 0 { at + path } else { at });
            screen.sprite(owl::FLAP.at(ticks).anchor(Anchor::Bottom), at + path - (0, 8));
        }
    }
}
