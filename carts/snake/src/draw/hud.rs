//! The signs above the board, and the notices that come over it.

use dotori_sdk::prelude::*;

use super::widgets::{self, CENTERED, HEADING, SMALL, TEXT, gilded_panel, panel, tally};
use crate::{
    assets::icons,
    layout,
    play::{LOCK_OUT_TICKS, Play},
    profile::Profile,
    rules::{Crash, Phase, Run},
    theme::Theme,
};

const SCORE_SIGN: Rect = Rect::new(20, 2, 50, 17);
const LEVEL_SIGN: Rect = Rect::new(104, 2, 112, 17);
const BEST_SIGN: Rect = Rect::new(245, 2, 50, 17);
/// From the top of a sign to the top of its text.
const PADDING: i32 = 5;
const NOTICE_WIDTH: i32 = 128;
const OPENING_TICKS: u32 = 10;

pub fn signs(screen: &mut Screen, run: &Run, profile: &Profile) {
    let theme = profile.theme();
    for sign in [SCORE_SIGN, LEVEL_SIGN, BEST_SIGN] {
        panel(screen, sign, theme);
    }
    let line = |sign: Rect| sign.point(Anchor::Top) + (0, PADDING);
    tally(screen, icons::STAR, run.score, line(SCORE_SIGN));
    tally(screen, icons::BEST, profile.best(run.mode), line(BEST_SIGN));
    if run.streak.count > 1 {
        let tag = Rect::new(SCORE_SIGN.right() - 2, SCORE_SIGN.y, 22, SCORE_SIGN.h);
        gilded_panel(screen, tag, theme);
        screen.text(format_args!("×{}", run.streak.count), line(tag), HEADING);
    }

    let top = line(LEVEL_SIGN);
    let Some(quota) = run.mode.quota(run.level) else {
        let (length, area) = (run.body.segments().len(), run.board().area());
        return screen.text(format_args!("Length {length}/{}", area.w * area.h), top, CENTERED);
    };
    screen.text(format_args!("Lv{}", run.level + 1), (LEVEL_SIGN.x + 6, top.y), TEXT);
    tally(screen, icons::APPLE, format_args!("{}/{quota}", run.eaten), top);
    for life in 0..run.mode.lives() {
        let heart = if life < run.lives { icons::HEART } else { icons::LOST_HEART };
        screen.sprite(heart, (LEVEL_SIGN.right() - 30 + 8 * life as i32, top.y - 1));
    }
}

pub fn notice(screen: &mut Screen, play: &Play, theme: Theme) {
    let run = &play.run;
    let (head, ticks) = (run.body.head().cell, run.phase_ticks);
    let open = |screen: &mut Screen, clear_of: Point, height: i32, delay: u32| {
        let area = place(run, clear_of, height);
        let opened = math::progress(ticks.checked_sub(delay)?, OPENING_TICKS);
        let h = math::lerp(8.0, height as f32, math::overshoot(opened)) as i32;
        panel(screen, Rect::anchored(area.center(), (area.w, h), Anchor::Center), theme);
        (opened >= 0.5).then_some(area)
    };
    let line = |area: Rect, y: i32| area.point(Anchor::Top) + (0, y);

    match run.phase {
        Phase::Ready => {
            let Some(area) = open(screen, run.apple.unwrap_or(head), 44, 0) else { return };
            screen.text(run.board().name, line(area, 7), HEADING);
            match run.mode.quota(run.level).map(|quota| quota.saturating_sub(run.eaten)) {
                Some(1) => screen.text("One more apple", line(area, 19), SMALL),
                Some(left) => screen.text(format_args!("Eat {left} apples"), line(area, 19), SMALL),
                None => screen.text("Fill the board", line(area, 19), SMALL),
            }
            screen.text("←↑→↓ Go   Ⓐ Hurry", line(area, 29), CENTERED.color(Color::WHITE));
        }
        Phase::Crashed(crash) if run.is_over() => {
            let Some(area) = open(screen, head, 58, LOCK_OUT_TICKS) else { return };
            screen.text("Game over", line(area, 7), HEADING);
            let cause = if crash == Crash::Wall { "You hit a wall" } else { "You bit yourself" };
            screen.text(cause, line(area, 20), SMALL);
            widgets::result(screen, run.score, play.is_record, area);
        }
        Phase::Crashed(crash) => {
            let Some(area) = open(screen, head, 30, 20) else { return };
            screen.text(
                if crash == Crash::Wall { "Bonk!" } else { "Ouch!" },
                line(area, 7),
                HEADING,
            );
            match run.lives {
                1 => screen.text("Last life", line(area, 19), SMALL),
                left => screen.text(format_args!("{left} lives left"), line(area, 19), SMALL),
            }
        }
        Phase::Cleared => {
            let Some(area) = open(screen, head, 33, 15) else { return };
            screen.text(format_args!("Level {} clear!", run.level + 1), line(area, 7), HEADING);
            screen.text(format_args!("+{}", run.level_points()), line(area, 19), CENTERED);
        }
        Phase::Moving | Phase::Won => {}
    }
}

/// A notice goes in the half of the board that does not hold the cell that matters.
fn place(run: &Run, clear_of: Point, height: i32) -> Rect {
    let field = layout::field(run.board());
    let low = clear_of.y < run.board().area().h / 2;
    let centre = field.center() + (0, if low { 38 } else { -31 });
    Rect::anchored(centre, (NOTICE_WIDTH, height), Anchor::Center)
}
