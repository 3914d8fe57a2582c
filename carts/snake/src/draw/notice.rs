//! The messages that show while the snake is still: before a start, after a crash and after a
//! level.

use dotori_sdk::prelude::*;

use super::widgets::{self, CENTERED, HEADING, SMALL, TEXT, highlighted_panel, panel};
use crate::{
    ending::LOCK_OUT_TICKS,
    layout,
    play::Play,
    rules::{Crash, Mode, Phase, Run},
    theme::Theme,
};

/// The ribbon goes between the signs and the board, so that it hides none of the walls ahead.
const RIBBON: Rect = Rect::new(20, 17, 280, 16);
const CARD_WIDTH: i32 = 128;
const OPENING_TICKS: u32 = 10;
/// A card waits for this long, so that the player first sees what happened.
const CARD_DELAY_TICKS: u32 = 20;

pub fn draw(screen: &mut Screen, play: &Play, theme: Theme) {
    let run = &play.run;
    let open = |screen: &mut Screen, height: i32, delay: u32| {
        let area = clear_of_head(run, height);
        let opened = math::progress(run.phase_ticks.checked_sub(delay)?, OPENING_TICKS);
        let h = math::lerp(8.0, height as f32, math::overshoot(opened)) as i32;
        panel(screen, Rect::anchored(area.center(), (area.w, h), Anchor::Center), theme);
        (opened >= 0.5).then_some(area)
    };
    let line = |area: Rect, y: i32| area.point(Anchor::Top) + (0, y);

    match run.phase {
        Phase::Ready => ribbon(screen, run, theme),
        Phase::Crashed(crash) if run.is_over() => {
            let Some(area) = open(screen, 58, LOCK_OUT_TICKS) else { return };
            screen.text("Game over", line(area, 7), HEADING);
            let cause = if crash == Crash::Wall { "You hit a wall" } else { "You bit yourself" };
            screen.text(cause, line(area, 20), SMALL);
            widgets::result(screen, run.score, play.is_record, area);
        }
        Phase::Crashed(crash) => {
            let Some(area) = open(screen, 30, CARD_DELAY_TICKS) else { return };
            let cry = if crash == Crash::Wall { "Bonk!" } else { "Ouch!" };
            screen.text(cry, line(area, 7), HEADING);
            match run.lives {
                1 => screen.text("Last life", line(area, 19), SMALL),
                left => screen.text(format_args!("{left} lives left"), line(area, 19), SMALL),
            }
        }
        Phase::Cleared | Phase::Won if run.mode == Mode::Arcade => {
            let height = if run.is_over() { 44 } else { 33 };
            let Some(area) = open(screen, height, CARD_DELAY_TICKS) else { return };
            screen.text(format_args!("Level {} clear!", run.level + 1), line(area, 7), HEADING);
            screen.text(format_args!("+{}", run.level_points()), line(area, 19), CENTERED);
            if run.is_over() {
                let points = run.life_points();
                screen.text(format_args!("Lives left +{points}"), line(area, 30), CENTERED);
            }
        }
        Phase::Moving | Phase::Cleared | Phase::Won => {}
    }
}

/// Draws the level's name, its task and the controls, on a strip that unrolls.
fn ribbon(screen: &mut Screen, run: &Run, theme: Theme) {
    let unrolled = math::ease_out(math::progress(run.phase_ticks, OPENING_TICKS));
    let width = math::lerp(8.0, RIBBON.w as f32, unrolled) as i32;
    let area = Rect::anchored(RIBBON.center(), (width, RIBBON.h), Anchor::Center);
    highlighted_panel(screen, area, theme);
    screen.with_clip(area.inset(3), |screen| {
        let y = RIBBON.y + 4;
        screen.text(run.board().name, (RIBBON.x + 7, y), TEXT.color(Color::YELLOW));
        let task = (RIBBON.center().x - 7, y + 1);
        match run.mode.quota(run.level).map(|quota| quota.saturating_sub(run.eaten)) {
            Some(1) => screen.text("One more apple", task, SMALL),
            Some(left) => screen.text(format_args!("Eat {left} apples"), task, SMALL),
            None => screen.text("Fill the board", task, SMALL),
        }
        let style = TEXT.color(Color::WHITE).align(Align::Right);
        screen.text("←↑→↓ Go   Ⓐ Hurry", (RIBBON.right() - 7, y), style);
    });
}

/// Returns the area for a card, in the half of the board that does not hold the head.
fn clear_of_head(run: &Run, height: i32) -> Rect {
    let field = layout::field(run.board());
    let low = run.body.head().cell.y < run.board().area().h / 2;
    let center = field.center() + (0, if low { 38 } else { -31 });
    Rect::anchored(center, (CARD_WIDTH, height), Anchor::Center)
}
