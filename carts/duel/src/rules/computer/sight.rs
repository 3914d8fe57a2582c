//! What the computer sees of the other fighter, and the distances that it judges from that.

use dotori_sdk::prelude::*;

use crate::rules::{
    BODY, CLOSEST, Character, Fighter, Gale, Move, PIXEL, State,
    fighter::{GRAVITY, POUNCE_SPEED},
    round::GALE_SPEED,
};

/// What the screen shows of the other fighter. It does not include their buttons.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub character: Character,
    pub pos: Point,
    pub velocity: Point,
    pub state: State,
    pub age: i32,
    pub gale: Option<Gale>,
}

impl Sight {
    pub fn pounces(&self, attack: Move) -> bool {
        self.character == Character::Beom && attack == Move::Special
    }

    /// Predicts where a jump, a gale and an attack will be after `ticks`, if nothing changes.
    pub fn predict(mut self, ticks: i32, my_x: i32) -> Self {
        if matches!(self.state, State::Attack { attack, .. } if self.pounces(attack)) {
            let data = self.character.data(Move::Special);
            let flown = |age: i32| (age - data.start_up).clamp(0, data.active) * POUNCE_SPEED;
            let room = ((my_x - self.pos.x).abs() - CLOSEST).max(0);
            self.pos.x +=
                (my_x - self.pos.x).signum() * room.min(flown(self.age + ticks) - flown(self.age));
        }
        self.gale = self.gale.or_else(|| self.gathering_gale(ticks, my_x));
        self.age = self.age.saturating_add(ticks);
        if self.pos.y < 0 {
            self.pos += self.velocity * ticks + (0, GRAVITY * ticks * ticks / 2);
            self.velocity.y += GRAVITY * ticks;
        }
        if let Some(gale) = &mut self.gale {
            gale.area.x += gale.heading * GALE_SPEED * ticks;
        }
        self
    }

    /// Returns the gale that a wind-up will release within `ticks`, placed as if it were already
    /// flying.
    fn gathering_gale(&self, ticks: i32, my_x: i32) -> Option<Gale> {
        let State::Attack { attack: attack @ Move::Special, .. } = self.state else { return None };
        let data = self.character.data(attack);
        let heading = (my_x - self.pos.x).signum();
        let wait = data.start_up - self.age;
        let x = self.pos.x + heading * (data.hit_box.center().x * PIXEL - wait * GALE_SPEED);
        let gale = Gale { area: Rect::new(x, 0, 0, 0), heading };
        (!self.pounces(attack) && (1..=ticks).contains(&wait)).then_some(gale)
    }
}

/// Returns the distance between the fighters, in pixels.
pub fn gap(me: &Fighter, foe: &Sight) -> i32 {
    (foe.pos.x - me.pos.x).abs() / PIXEL
}

pub fn threatens(me: &Fighter, foe: &Sight, attack: Move) -> bool {
    let data = foe.character.data(attack);
    let rush = if foe.pounces(attack) { data.active * POUNCE_SPEED / PIXEL } else { 0 };
    gap(me, foe) < data.hit_box.right() + rush + BODY.w
}

pub fn reaches(me: &Fighter, attack: Move, gap: i32) -> bool {
    gap < me.character.data(attack).hit_box.right() + BODY.w / 2
}
