//! Draws the game. Nothing here changes the game.

mod board;
mod body;
mod face;
mod garden;
mod hud;
mod mood;
mod night;
mod notice;
mod screens;
mod skin;
mod widgets;

use dotori_sdk::prelude::*;

use self::mood::Mood;
pub use self::screens::{ending, title};
use crate::{layout, play::Play, profile::Profile, rules::Phase, theme::Theme};

pub fn play(screen: &mut Screen, play: &Play, profile: &Profile) {
    let run = &play.run;
    let theme = profile.theme();
    let field = layout::field(run.board());
    match theme {
        Theme::Garden => garden::board_backdrop(screen, run.mode),
        Theme::Night => night::board_backdrop(screen, field),
    }
    // The scenery is no larger than the screen, so only what is on the board shakes.
    let camera = play.shake.offset() - field.pos();
    screen.with_camera(camera, |screen| {
        let mood = Mood::of(run);
        body::shadow(screen, &run.body, &play.actor, theme);
        board::walls(screen, run.board(), theme);
        board::food(screen, run, play.apple_age, theme);
        body::draw(screen, &run.body, &play.actor, mood, theme);
        face::draw(screen, &play.actor, mood, theme);
    });
    if let Phase::Cleared | Phase::Won = run.phase {
        widgets::confetti(screen, run.phase_ticks.saturating_mul(2));
    }
    hud::signs(screen, run, profile);
    screen.with_camera(camera, |screen| {
        play.particles.draw(screen);
        play.popups.draw(screen);
    });
    notice::draw(screen, play, theme);
}
