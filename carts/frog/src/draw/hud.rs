//! The status line in the sky, and the signs between levels.

use dotori_sdk::prelude::*;

use super::widgets::{CENTERED, HEADING, NIGHT, SMALL, TEXT, blink, drop_in, panel};
use crate::{
    assets::{icons, panels, words},
    play::{HURRY_TICKS, Play},
    rules::{CROSSING_TICKS, LEVEL_POINTS, LEVELS, LIVES, Phase, Run},
};

const TIMER: Rect = Rect::new(122, 3, 76, 5);
/// This sign covers the graveyard, which leaves the river in view for the first hop.
const LEVEL_SIGN: Rect = Rect::new(74, 47, 172, 44);
/// This sign covers the river, which leaves the homes and the last home's points in view.
const CLEARED_SIGN: Rect = Rect { y: 114, ..LEVEL_SIGN };

pub fn draw(screen: &mut Screen, play: &Play, best: u32) {
    let run = &play.run;
    for life in 0..LIVES {
        let icon = if life < run.lives { icons::LIFE } else { icons::LIFE_LOST };
        screen.sprite(icon, (2 + 12 * life as i32, 0));
    }
    screen.text(run.score, (44, 2), TEXT.color(Color::WHITE));
    timer(screen, run);
    screen.text(format_args!("Lv{}", run.level + 1), (226, 2), TEXT.color(Color::SILVER));
    let left = SCREEN.w - 3 - TEXT.measure(best).w;
    screen.sprite(icons::CROWN, (left - 13, 0));
    screen.text(best, (left, 2), TEXT.color(Color::GOLD));

    let to_go = drop_in(run.phase_ticks, 100);
    if play.is_new_level {
        let sign = LEVEL_SIGN.offset((0, -to_go));
        let level = &LEVELS[run.level];
        let top = panel(screen, panels::IRON, sign);
        screen.text(
            format_args!("LEVEL {} OF {}", run.level + 1, LEVELS.len()),
            top + (0, 7),
            SMALL,
        );
        screen.text(level.name, top + (0, 17), HEADING);
        screen.text(level.hint, top + (0, 29), CENTERED);
    } else if run.phase == Phase::Cleared {
        let top = panel(screen, panels::GOLD, CLEARED_SIGN.offset((0, to_go)));
        screen.sprite(words::ALL_HOME.anchor(Anchor::Top), top + (0, 4));
        let revives = run.lives < LIVES && run.level + 1 < LEVELS.len();
        let life = if revives { " and a life" } else { "" };
        screen.text(format_args!("+{LEVEL_POINTS}{life}"), top + (0, 31), CENTERED);
    }
}

fn timer(screen: &mut Screen, run: &Run) {
    let hurry = run.time_left <= HURRY_TICKS;
    let (body, shine) = match (hurry, blink(run.clock)) {
        (false, _) => (Color::GOLD, Color::YELLOW),
        (true, true) => (Color::RED, Color::PINK),
        (true, false) => (Color::PINK, Color::WHITE),
    };
    let width = (TIMER.w as u32 * run.time_left).div_ceil(CROSSING_TICKS) as i32;
    screen.fill_rect(TIMER.inset(-1), NIGHT);
    screen.fill_rect(TIMER, Color::SLATE);
    screen.fill_rect(Rect { w: width, ..TIMER }, body);
    screen.fill_rect(Rect { w: width, h: 2, ..TIMER }, shine);
    let rattle = i32::from(hurry && run.clock % 8 < 4);
    screen.sprite(icons::CLOCK, (TIMER.x - 14 + rattle, 0));
    let seconds = run.time_left.div_ceil(TICKS_PER_SECOND);
    screen.text(seconds, (TIMER.right() + 4, 2), TEXT.color(shine));
}
