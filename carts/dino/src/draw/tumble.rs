//! The crash animation. The game freezes, the dinosaur bounces back, and its hat lands on the
//! obstacle.

use dotori_sdk::prelude::*;

use super::actors::{self, HAT_OFFSET};
use crate::{
    assets::{dino, icons},
    play::Play,
    rules::{Crash, FEET},
};

const FREEZE_TICKS: u32 = 8;
const BOUNCE_TICKS: u32 = 22;
const HAT_TICKS: u32 = 36;
/// The dinosaur comes to rest with the obstacle this far to the right of its feet.
const CLEARANCE: i32 = 30;

fn progress(play: &Play, ticks: u32) -> f32 {
    math::progress(play.crash_age.saturating_sub(FREEZE_TICKS), ticks)
}

/// Returns how far the bounce has carried the view back along the trail.
pub fn recoil(play: &Play) -> i32 {
    let whole = play.run.crash.map_or(0, |crash| FEET.x + CLEARANCE - crash.obstacle.x);
    (whole as f32 * math::ease_out(progress(play, BOUNCE_TICKS))) as i32
}

pub fn draw(screen: &mut Screen, play: &Play, crash: Crash) {
    let from = play.run.runner.feet();
    let bounce = progress(play, BOUNCE_TICKS);
    if bounce < 1.0 {
        actors::body(screen, dino::STRUCK, point_on_arc(from, FEET, 14.0, bounce));
    } else {
        actors::body(screen, dino::DAZED.at(play.crash_age), FEET);
        for star in 0..3 {
            let angle = math::TAU * ((play.crash_age % 60 + star * 20) as f32 / 60.0);
            let at = Vec2::new(13.0 * math::cos(angle), 3.0 * math::sin(angle)).round();
            screen.sprite(icons::STAR.anchor(Anchor::Center), FEET + (3, -36) + at);
        }
    }

    let flight = progress(play, HAT_TICKS);
    let seat = actors::hat_position(crash.obstacle) + (recoil(play), 0);
    let hat = actors::hat(play.hat).rotate((360.0 * flight) as i32);
    screen.sprite(hat, point_on_arc(from + HAT_OFFSET, seat, 34.0, flight));
    if play.crash_age < FREEZE_TICKS {
        screen.sprite(icons::BANG.anchor(Anchor::Center), crash.at);
    }
}

/// Returns the point of a thrown thing's arc, for a `progress` from 0 to 1.
fn point_on_arc(from: Point, to: Point, height: f32, progress: f32) -> Point {
    (Vec2::from(from).lerp(to.into(), progress) - Vec2::new(0.0, height * math::arc(progress)))
        .round()
}
