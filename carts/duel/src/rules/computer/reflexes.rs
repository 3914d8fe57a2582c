//! What the computer does about a gale, a jump or an attack when it is paying attention.

use super::{
    Action,
    sight::{Sight, gap, reaches, threatens},
};
use crate::rules::{Fighter, Guard, Move, PIXEL, State};

// These are distances to a gale, in pixels. The computer blocks between the first two, and jumps
// between the last two.
const GALE_ARRIVED: i32 = 10;
const GALE_NEAR: i32 = 80;
const GALE_FAR: i32 = 96;
/// A jumper within this many pixels is a threat.
const JUMPER_NEAR: i32 = 90;
/// The distance in pixels that a jumper covers while a rising attack winds up.
const RISING_LEAD: i32 = 6;
/// A shorter opening is not worth walking in for.
const OPENING_TICKS: i32 = 4;

/// Returns the reaction to the most urgent threat or opening, if there is one.
pub(super) fn react(me: &Fighter, foe: &Sight) -> Option<Action> {
    if let Some((attack, data)) = me.attack() {
        // The computer presses this without knowing the result, since the chain comes out only if
        // this attack connects.
        let chains = matches!(attack, Move::Light | Move::Low) && me.age == data.start_up;
        return chains.then_some(Action::Strike(Move::Heavy));
    }
    if me.airborne() {
        return None;
    }
    answer_gale(me, foe).or_else(|| answer_jump(me, foe)).or_else(|| answer_attack(me, foe))
}

fn answer_gale(me: &Fighter, foe: &Sight) -> Option<Action> {
    let gale = foe.gale?;
    match (me.pos.x - gale.area.center().x) * gale.heading / PIXEL {
        GALE_NEAR..GALE_FAR if me.is_free() => Some(Action::JumpIn),
        GALE_ARRIVED..GALE_NEAR => Some(Action::BlockLow),
        _ => None,
    }
}

fn answer_jump(me: &Fighter, foe: &Sight) -> Option<Action> {
    let jumping = matches!(foe.state, State::Jump { .. } | State::Attack { attack: Move::Air, .. });
    if !jumping || foe.pos.y >= 0 || gap(me, foe) > JUMPER_NEAR {
        return None;
    }
    let on_top = foe.velocity.y > 0 && reaches(me, Move::Rising, gap(me, foe) - RISING_LEAD);
    Some(if on_top && me.is_free() { Action::Strike(Move::Rising) } else { Action::BlockHigh })
}

fn answer_attack(me: &Fighter, foe: &Sight) -> Option<Action> {
    let State::Attack { attack, .. } = foe.state else { return None };
    let data = foe.character.data(attack);
    let gap = gap(me, foe);
    if foe.age < data.start_up + data.active {
        return threatens(me, foe, attack).then_some(if data.guard == Guard::High {
            Action::BlockHigh
        } else {
            Action::BlockLow
        });
    }
    let open_for = data.ticks() - foe.age;
    if open_for <= 0 || !me.is_free() {
        return None;
    }
    let lands =
        |&reply: &Move| me.character.data(reply).start_up < open_for && reaches(me, reply, gap);
    match [Move::Low, Move::Heavy, Move::Sweep].into_iter().find(lands) {
        Some(reply) => Some(Action::Strike(reply)),
        None => (open_for > OPENING_TICKS).then_some(Action::Advance),
    }
}
