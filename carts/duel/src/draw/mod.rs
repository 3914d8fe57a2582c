//! Everything on the screen.

mod fighters;
mod hud;
mod menus;
mod results;
mod stage;
mod training;
mod widgets;

use dotori_sdk::prelude::*;

pub use fighters::pose;
pub use results::advice;

use crate::{Duel, effects::Effects, rules::Round, scenes::Scene};

const FADE_IN_TICKS: u32 = 10;
const DARK: Rgb = Rgb::hex(0x1a1626);

pub fn game(screen: &mut Screen, duel: &Duel) {
    let effects = &duel.effects;
    stage::draw(screen, effects);
    match &duel.scene {
        Scene::Title(title) => menus::title(screen, title, &duel.record),
        Scene::Select(select) => menus::select(screen, select, &duel.record),
        Scene::Contest(contest) => {
            results::spotlight(screen, contest, effects.camera());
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

fn fight(screen: &mut Screen, round: &Round, effects: &Effects) {
    screen.with_camera(effects.camera(), |screen| {
        fighters::draw(screen, round, effects);
        effects.particles.draw(screen);
        for spark in &effects.sparks {
            let sprite = spark.animation.once(spark.age).flip_x(spark.flipped);
            screen.sprite(sprite.anchor(Anchor::Center), spark.at);
        }
    });
}
