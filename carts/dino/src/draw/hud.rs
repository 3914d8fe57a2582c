//! The score, the news and the result.

use dotori_sdk::prelude::*;

use crate::{
    assets::{digits, icons},
    play::{LOCK_OUT_TICKS, Notice, Play},
    profile::HATS,
    rules::{Crash, FEET, Flight, Kind, POINT_DISTANCE, pixels_across},
};

pub const TEXT: TextStyle = TextStyle::new(Color::WHITE).outline(Color::INK);
pub const CENTERED: TextStyle = TEXT.align(Align::Center);

const GILT: Recolor =
    Recolor::new(&[(Color::WHITE, Color::YELLOW), (color!(0xfff2cc), Color::GOLD)]);
/// The score holds a round hundred, in gold, for this long.
const MILESTONE_TICKS: u32 = 50;
const DIGITS: u32 = 5;
const CARD: Rect = Rect::new(88, 8, 144, 72);
const CARD_DROP_TICKS: u32 = 16;

/// A score in the game's own figures, placed by its top centre.
fn figures(screen: &mut Screen, score: u32, top: Point, tint: Recolor) {
    let count = DIGITS.max(score.max(1).ilog10() + 1);
    let width = digits::SHEET.cell_size().w;
    let right = top.x + count as i32 * width / 2;
    for place in 0..count {
        let digit = digits::SHEET.get(score / 10u32.pow(place) % 10).recolor(tint);
        screen.sprite(digit, (right - (place as i32 + 1) * width, top.y));
    }
}

pub fn best(screen: &mut Screen, score: u32, at: Point) {
    screen.sprite(icons::CROWN, at);
    screen.text(score, at + (12, 0), TEXT.color(Color::CREAM));
}

pub fn running(screen: &mut Screen, play: &Play) {
    const SCORE: Point = Point::new(SCREEN.w - 28, 5);
    let run = &play.run;
    match play.milestone.map(|(score, since)| (score, run.ticks - since)) {
        Some((score, age)) if age < MILESTONE_TICKS => {
            let hop = (4.0 * math::arc(math::progress(age, 12))) as i32;
            figures(screen, score, SCORE - (0, hop), GILT);
        }
        _ => figures(screen, run.score(), SCORE, Recolor::NONE),
    }
    best(screen, play.to_beat.max(run.score()), Point::new(7, 7));

    if let Some((notice, age)) = play.notice() {
        let y = math::lerp(-10.0, 7.0, math::overshoot(math::progress(age, 14)));
        news(screen, notice, Point::new(SCREEN.w / 2, y as i32));
    }
}

fn news(screen: &mut Screen, notice: Notice, top: Point) {
    let style = CENTERED.color(Color::YELLOW);
    match notice {
        Notice::Record => screen.text("★ New best ★", top, style),
        Notice::Hat(hat) => {
            screen.text(format_args!("New hat: {}", HATS[usize::from(hat)].0), top, style);
        }
    }
}

/// A flag where the best run ended. It stands below the trail, so as not to pass for an obstacle.
pub fn flag(screen: &mut Screen, to_beat: u32, travelled: u64) {
    let ahead = pixels_across(u64::from(to_beat) * POINT_DISTANCE) as i64 - travelled as i64;
    if to_beat > 0 && ahead.abs() < SCREEN.w.into() {
        screen.sprite(icons::FLAG, FEET + (ahead as i32, 2));
    }
}

/// The card that drops in as the lock-out ends.
pub fn result(screen: &mut Screen, play: &Play, crash: Crash) {
    let age = play.crash_age.saturating_sub(LOCK_OUT_TICKS - CARD_DROP_TICKS);
    let above = 1.0 - math::overshoot(math::progress(age, CARD_DROP_TICKS));
    let card = CARD.offset((0, -(above * CARD.bottom() as f32) as i32));
    let top = card.point(Anchor::Top);
    screen.nine_slice(icons::PANEL, 4, card);

    let cause = match crash.obstacle.kind {
        Kind::Small(_) | Kind::Tall(_) => "Ouch! Jump over cacti",
        Kind::Bird(Flight::Low) => "Bonk! Jump low birds",
        Kind::Bird(Flight::Middle) => "Bonk! Duck with ↓",
        Kind::Bird(Flight::High) => "Bonk! Run under high birds",
    };
    screen.text(cause, top + (0, 8), CENTERED.color(Color::CREAM));
    let tint = if play.is_record() { GILT } else { Recolor::NONE };
    figures(screen, play.run.score(), top + (0, 21), tint);
    match play.new_hat.map(Notice::Hat).or(play.is_record().then_some(Notice::Record)) {
        Some(notice) => news(screen, notice, top + (0, 38)),
        None => {
            let style = CENTERED.color(Color::TAN);
            screen.text(format_args!("Best {}", play.to_beat), top + (0, 38), style);
        }
    }
    screen.line(top + (-60, 51), top + (59, 51), Color::BROWN);
    screen.text("Ⓐ Again   Ⓑ Title", top + (0, 57), CENTERED);
}
