//! Everything on the screen.

mod fighters;
mod hud;
mod menus;
mod results;
mod stage;
mod training;

use dotori_sdk::prelude::*;

pub use fighters::pose;
pub use results::advice;

use crate::{
    Duel, assets,
    effects::Effects,
    rules::{PIXEL, Round, Strength},
    scenes::Scene,
};

/// The row on which the fighters stand.
pub const FLOOR: i32 = 166;
const MIDDLE: i32 = SCREEN.w / 2;
/// The line of text under their feet.
const STRIP: Rect = Rect::new(0, 169, SCREEN.w, 11);
const FADE_IN_TICKS: u32 = 10;
const DARK: Rgb = Rgb::hex(0x1a1626);

const DUSK: Color = color!(0x51447a);
const PLAIN: TextStyle = TextStyle::new(Color::CREAM);
const CENTRED: TextStyle = PLAIN.align(Align::Center);
const SMALL: TextStyle = PLAIN.font(Font::SMALL);

pub fn game(screen: &mut Screen, duel: &Duel) {
    let effects = &duel.effects;
    stage::draw(screen, effects);
    match &duel.scene {
        Scene::Title(title) => menus::title(screen, title, &duel.record),
        Scene::Select(select) => menus::select(screen, select, &duel.record),
        Scene::Contest(contest) => {
            results::spotlight(screen, contest, camera(effects));
            hud::contest(screen, contest, effects);
            fight(screen, &contest.bout.round, effects);
            results::draw(screen, contest, &duel.record);
        }
        Scene::Training(practice) => {
            training::behind(screen, practice, effects);
            fight(screen, &practice.round, effects);
            training::in_front(screen, practice, effects);
        }
    }
    if duel.scene.round().is_some() && effects.age < FADE_IN_TICKS {
        screen.fade(DARK, 1.0 - math::progress(effects.age, FADE_IN_TICKS));
    }
}

/// A point of the arena as a pixel, with the arena's centre still at `x = 0`.
pub fn to_pixels(point: Point) -> Point {
    point / PIXEL + (0, FLOOR)
}

fn camera(effects: &Effects) -> Point {
    effects.shake.offset() + (effects.scroll - MIDDLE, 0)
}

fn fight(screen: &mut Screen, round: &Round, effects: &Effects) {
    screen.with_camera(camera(effects), |screen| {
        fighters::draw(screen, round, effects);
        effects.particles.draw(screen);
        for spark in &effects.sparks {
            let sprite = spark.animation.once(spark.age).flip_x(spark.flipped);
            screen.sprite(sprite.anchor(Anchor::Center), spark.at);
        }
    });
}

/// One picture of an animation, by its place and not by time.
fn frame(animation: Animation, index: usize) -> Sprite {
    animation.frames().nth(index).map_or(animation.at(0), |(sprite, _)| sprite)
}

fn panel(screen: &mut Screen, area: impl Into<Rect>) {
    screen.nine_slice(assets::hud::FRAME, 3, area);
}

/// A line of a menu, lit and pointed at if it is the chosen one.
fn menu_line(screen: &mut Screen, text: &str, y: i32, width: i32, chosen: bool) {
    if chosen {
        let left = MIDDLE - width / 2;
        let nudge = (screen.tick() / 16 % 2) as i32;
        screen.fill_rect((left, y - 2, width, 11), Color::WINE);
        screen.sprite(assets::hud::ACORN, (left + 2 + nudge, y - 2));
    }
    screen.text(
        text,
        (MIDDLE, y),
        CENTRED.color(if chosen { Color::YELLOW } else { Color::SILVER }),
    );
}

fn strength_name(strength: Strength) -> &'static str {
    match strength {
        Strength::Novice => "Novice",
        Strength::Adept => "Adept",
        Strength::Master => "Master",
    }
}
