//! The announcements of a match, and how it came out.

use dotori_sdk::prelude::*;

use super::widgets::{CENTERED, SMALL, STRIP, panel, strength_name};
use crate::{
    Record,
    assets::words,
    layout::{MIDDLE, to_pixels},
    rules::{Character, Finish, HEALTH, Move, Phase, State},
    scenes::{Contest, Next, Rival},
};

/// The centre of an announcement, which is under the bars and over the fighters' heads.
const BANNER: Point = Point::new(MIDDLE, 54);
const FIGHT_TICKS: u32 = 32;
/// The word "K.O." waits this long, so that the blow itself is seen first.
const KNOCK_OUT_DELAY: u32 = 30;

pub fn name(character: Character) -> Sprite {
    match character {
        Character::Sora => words::SORA,
        Character::Beom => words::BEOM,
    }
}

/// Dims the stage behind a knock-out, with rays from where it landed.
pub fn spotlight(screen: &mut Screen, contest: &Contest, camera: Point) {
    let round = &contest.bout.round;
    let Some(loser) = round.fighters.iter().find(|fighter| fighter.health == 0) else { return };
    if loser.state != (State::Fall { bounced: false }) || loser.age > 0 {
        return;
    }
    screen.clear(Color::INK.dither(4 + 2 * contest.bout.age as i32));
    let center = to_pixels(loser.pos) - camera - (0, 50);
    for ray in 0..14 {
        let angle = ray as f32 * math::TAU / 14.0 + contest.bout.age as f32 * 0.008;
        let [a, b] = [0.0, 0.16].map(|by| center + (Vec2::from_angle(angle + by) * 400.0).round());
        screen.fill_triangle([center, a, b], Color::WINE);
    }
}

pub fn draw(screen: &mut Screen, contest: &Contest, record: &Record) {
    let bout = &contest.bout;
    match bout.phase {
        Phase::Ready => {
            let word = match bout.wins {
                [0, 0] => words::ROUND_ONE,
                [1, 1] => words::LAST_ROUND,
                _ => words::ROUND_TWO,
            };
            let left = 1.0 - math::ease_out(math::progress(bout.age, 14));
            screen.sprite(word.anchor(Anchor::Center), BANNER - ((left * 260.0) as i32, 0));
        }
        Phase::Fight if bout.age < FIGHT_TICKS => stamp(screen, words::FIGHT, BANNER, bout.age),
        Phase::Fight => {}
        Phase::Settle(Finish::Time) => stamp(screen, words::TIME, BANNER, bout.age),
        Phase::Settle(Finish::KnockOut) => {
            if let Some(age) = bout.age.checked_sub(KNOCK_OUT_DELAY) {
                stamp(screen, words::KNOCK_OUT, BANNER, age);
            }
        }
        Phase::Pose => round_winner(screen, contest),
        Phase::Over => outcome(screen, contest, record),
    }
}

/// Draws a word that starts at twice its size and quickly shrinks.
fn stamp(screen: &mut Screen, word: Sprite, at: Point, age: u32) {
    let Size { w, h } = word.size();
    let extra = 5 - age.min(5) as i32;
    screen.sprite(word.stretch(w + w * extra / 5, h + h * extra / 5).anchor(Anchor::Center), at);
}

fn round_winner(screen: &mut Screen, contest: &Contest) {
    let bout = &contest.bout;
    let Some(side) = bout.leader() else {
        stamp(screen, words::DRAW, BANNER, bout.age);
        return;
    };
    let winner = &bout.round.fighters[side];
    let loser = &bout.round.fighters[1 - side];
    screen.sprite(name(winner.character).anchor(Anchor::Right), BANNER - (2, 8));
    screen.sprite(words::WINS.anchor(Anchor::Left), BANNER + (4, -8));
    if winner.health == HEALTH {
        stamp(screen, words::PERFECT, BANNER + (0, 14), bout.age);
    }
    // When both sides are the same character, the name does not say who won.
    if winner.character == loser.character {
        let whose = match contest.rival {
            Rival::Person(_) => format!("Player {}'s round", side + 1),
            Rival::Computer(..) if side == 0 => "Your round".into(),
            Rival::Computer(strength, _) => format!("The {}'s round", strength_name(strength)),
        };
        caption(screen, &whose);
    }
}

fn outcome(screen: &mut Screen, contest: &Contest, record: &Record) {
    let winner = contest.bout.winner();
    let (headline, detail) = match contest.rival {
        Rival::Person([left, right]) => (
            winner.map_or("A drawn match".into(), |side| {
                format!("Player {} takes the match", side + 1)
            }),
            format!("Matches {left} - {right}"),
        ),
        Rival::Computer(strength, _) => (
            match winner {
                Some(0) => format!("You beat the {}!", strength_name(strength)),
                Some(_) => format!("The {} beat you", strength_name(strength)),
                None => "A drawn match".into(),
            },
            match contest.new_best {
                true => format!("Score {}   New best!", contest.score),
                false => format!("Score {}   Best {}", contest.score, record.best.get()),
            },
        ),
    };
    let choices = match (contest.next(), &contest.rival) {
        (Some(Next::Champion), _) => {
            stamp(screen, words::CHAMPION, Point::new(MIDDLE, 19), contest.bout.age);
            "Ⓐ Title".into()
        }
        (Some(Next::Climb(next)), _) => format!("Ⓐ Face the {}   Ⓑ Title", strength_name(next)),
        (_, Rival::Person(_)) => "Ⓐ Rematch   Ⓑ Fighters".into(),
        _ => String::from("Ⓐ Try again   Ⓑ Title"),
    };
    let lost = matches!(contest.rival, Rival::Computer(..)) && winner == Some(1);
    match contest.worst_wound().filter(|_| lost) {
        Some(attack) => {
            panel(screen, (MIDDLE - 104, 36, 208, 42));
            let advice = advice(contest.bout.round.fighters[1].character, attack);
            screen.text(advice, (MIDDLE, 64), CENTERED.color(Color::AQUA));
        }
        None => panel(screen, (MIDDLE - 76, 36, 152, 30)),
    }
    screen.text(headline, (MIDDLE, 42), CENTERED.color(Color::YELLOW));
    screen.text(detail, (MIDDLE, 54), SMALL.align(Align::Center));
    if contest.awaits_choice() {
        caption(screen, &choices);
    }
}

fn caption(screen: &mut Screen, text: &str) {
    screen.fill_rect(STRIP, Color::INK);
    screen.text(text, (MIDDLE, STRIP.y + 2), CENTERED);
}

/// Returns the advice for a player who lost to this attack.
pub fn advice(character: Character, attack: Move) -> &'static str {
    match (attack, character) {
        (Move::Light, _) => "Crouch, and jabs pass over you.",
        (Move::Heavy, _) => "Hold back to block, then hit back.",
        (Move::Low | Move::Sweep, _) => "Hold ↓ and back to block low blows.",
        (Move::Air, _) => "Block a jumper standing, or use ↓Ⓧ.",
        (Move::Special, Character::Sora) => "Jump over a gale, or block it.",
        (Move::Special, Character::Beom) => "Block a pounce, then hit back.",
        (Move::Rising, _) => "Jump in less often. Walk in instead.",
        (Move::Throw, _) => "Throws beat blocks. Jab first, or jump.",
    }
}
