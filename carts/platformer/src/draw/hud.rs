//! What lies over a level: the jump counter, the clock, captions and results.

use dotori_sdk::prelude::*;

use super::widgets::{self, LINE_PANEL, Time, banner, centered, footer, panel};
use crate::{
    Medal, Play,
    assets::things,
    play::{COUNT_TICKS, RESULTS_TICKS, RETRY_TICKS},
    rules::{Death, Event, Outcome},
};

/// The counter and the results draw at most this many acorns. The number tells the rest.
const MOST_ICONS: i32 = 6;
/// The level's name stays for this long after the first step.
const CARD_TICKS: u32 = 40;

pub fn draw(screen: &mut Screen, play: &Play) {
    counter(screen, play);
    clock(screen, play);
    match play.world.outcome {
        Some(Outcome::Home(_)) => results(screen, play),
        Some(Outcome::Died(death)) => {
            let cause = match death {
                Death::Thorns => "Ouch! Thorns.",
                Death::Water => "Splash! Squirrels can't swim.",
                Death::Beetle => "Bonk! Land on its back.",
            };
            banner(screen, cause, caption_row(play), Color::CREAM);
            if play.over >= RETRY_TICKS {
                footer(screen, "Ⓐ Try again     ▶ Map");
            }
        }
        None if play.scouting => footer(screen, "← ↑ ↓ → Look around"),
        None if play.world.stage.ticks < CARD_TICKS => card(screen, play),
        None if play.offers_restart() => footer(screen, "No jumps left. Stuck?  Ⓑ Restart"),
        None => {}
    }
}

fn counter(screen: &mut Screen, play: &Play) {
    let jumps = i32::from(play.world.jumps);
    let shown = jumps.clamp(1, MOST_ICONS);
    let refused = play.feel.since(Event::Refused).filter(|&age| age < 16);
    let x = 2 + refused.map_or(0, |age| (age / 2 % 2 * 2) as i32);
    let digits = if jumps < 10 { 6 } else { 12 };
    panel(screen, (x, 2, 17 + digits + 11 * shown, 23));
    screen.text(jumps, (x + 8, 10), if jumps == 0 { Color::PINK } else { Color::CREAM });

    let slot = |n: i32| Point::new(x + 11 + digits + 11 * n, 7);
    let gained = play.feel.recent.iter().any(|m| matches!(m.event, Event::Acorn(_)) && m.age < 8);
    for n in 0..shown {
        let sprite = match jumps {
            0 => things::HUSK,
            _ if gained && n == shown - 1 => things::ACORN.silhouette(Color::WHITE),
            _ => things::ACORN,
        };
        screen.sprite(sprite, slot(n));
    }
    // The spent acorn tumbles out.
    if let Some(age) = play.feel.since(Event::Jumped).filter(|&age| age < 22) {
        let (age, from) = (age as i32, slot(jumps.min(MOST_ICONS)));
        screen.sprite(
            things::ACORN.rotate(age * 14),
            from + Point::new(age, age * age / 12 - age / 2),
        );
    }
}

fn clock(screen: &mut Screen, play: &Play) {
    let time = Time(play.world.stage.ticks);
    let width = TextStyle::new(Color::CREAM).measure(&time).w + 26;
    let x = SCREEN.w - 2 - width;
    panel(screen, (x, 2, width, LINE_PANEL));
    screen.sprite(things::CLOCK, (x + 6, 7));
    screen.text(time, (x + 18, 8), Color::CREAM);
    if play.world.stage.unlocked {
        screen.sprite(things::KEY, (x - 18, 8));
    }
}

/// The level's name and hint, before play begins.
fn card(screen: &mut Screen, play: &Play) {
    let course = &play.course;
    let leaving = 24.0 * math::ease_in(math::progress(play.world.stage.ticks, CARD_TICKS));
    banner(
        screen,
        format_args!("{}. {}", course.number + 1, course.title),
        2 - leaving as i32,
        Color::YELLOW,
    );
    screen.with_camera((0, -leaving as i32), |screen| match course.hint {
        Some(hint) => {
            screen.fill_rect((0, SCREEN.h - 25, SCREEN.w, 13), Color::INK);
            screen.text(hint, (SCREEN.w / 2, SCREEN.h - 22), centered(Color::CREAM));
            footer(screen, "Hold Ⓧ to look ahead     Ⓑ Restart     ▶ Map");
        }
        None => footer(screen, "←  →"),
    });
}

/// A row for a caption that does not cover the hero.
fn caption_row(play: &Play) -> i32 {
    if play.world.hero.pos.y - play.camera.y > 84 { 28 } else { 140 }
}

fn results(screen: &mut Screen, play: &Play) {
    let Some(age) = play.over.checked_sub(RESULTS_TICKS) else { return };
    let (spare, ticks, course) = (play.world.jumps, play.world.stage.ticks, &play.course);
    // On the side of the screen that the hero is not.
    let x = if play.world.hero.pos.x - play.camera.x > SCREEN.w / 2 { 12 } else { 168 };
    let drop = 130.0 * (1.0 - math::overshoot(math::progress(age, 16)));
    screen.with_camera((-x, drop as i32 - 34), |screen| {
        panel(screen, (0, 0, 140, 106));
        screen.text("Home!", (70, 10), centered(Color::YELLOW).scale(2).shadow(Color::INK));

        let counted = (age / COUNT_TICKS).min(spare.into()) as i32;
        let slots = i32::from(spare.max(course.gold)).min(MOST_ICONS);
        screen.text(format_args!("Spare: {counted}"), (12, 36), Color::CREAM);
        for n in 0..slots {
            let sprite = if n < counted { things::ACORN } else { things::HUSK };
            screen.sprite(sprite, (129 - 11 * (slots - n), 32));
        }
        screen.text(format_args!("Time: {}", Time(ticks)), (12, 51), Color::CREAM);
        if play.to_beat.is_some_and(|best| ticks < best.ticks) {
            screen.text("Best!", (128, 51), TextStyle::new(Color::LIME).align(Align::Right));
        }

        let Some(age) = age.checked_sub((u32::from(spare) + 1) * COUNT_TICKS) else { return };
        let medal = Medal::won(course, spare);
        let sprite = widgets::medal(medal);
        let (size, grown) = (sprite.size(), 2.0 * math::overshoot(math::progress(age, 12)));
        let sprite = sprite.stretch((size.w as f32 * grown) as i32, (size.h as f32 * grown) as i32);
        screen.sprite(sprite.anchor(Anchor::Center), (26, 81));
        screen.text(format_args!("{medal:?} medal"), (48, 71), Color::YELLOW);
        match medal {
            Medal::Gold => screen.text("None wasted!", (48, 83), Color::TAN),
            _ => screen.text(format_args!("Spare {} for gold", course.gold), (48, 83), Color::TAN),
        }
    });
    footer(screen, "Ⓐ Onwards     Ⓑ Try again");
}
