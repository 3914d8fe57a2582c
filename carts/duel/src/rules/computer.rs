//! The computer's player. It presses a pad like anybody else, and sees the other fighter late.

use dotori_sdk::prelude::*;

use super::{
    BODY, Character, Fighter, Gale, Guard, Move, PIXEL, Round, State,
    fighter::{GRAVITY, POUNCE_SPEED},
    round::GALE_SPEED,
};

/// Ticks between changes in whether it is paying attention.
const ATTENTION_SPAN: u32 = 40;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Dawdles, and seldom blocks.
    Novice,
    /// Blocks, and sometimes punishes.
    Adept,
    /// Punishes, chains its hits and knocks jumpers out of the air.
    Master,
}

struct Skill {
    /// Ticks between something happening and the computer seeing it.
    delay: i32,
    /// The chance that it reacts to what it sees.
    attention: f32,
    /// The chance that it stands about instead of doing something.
    dawdling: f32,
    /// By how many pixels it may misjudge a distance.
    error: i32,
}

impl Strength {
    /// From weakest to strongest.
    pub const ALL: [Self; 3] = [Self::Novice, Self::Adept, Self::Master];

    /// Ticks between something happening and the computer seeing it.
    pub fn delay(self) -> i32 {
        self.skill().delay
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    fn skill(self) -> Skill {
        match self {
            Self::Novice => Skill { delay: 30, attention: 0.15, dawdling: 0.45, error: 22 },
            Self::Adept => Skill { delay: 20, attention: 0.55, dawdling: 0.18, error: 10 },
            Self::Master => Skill { delay: 14, attention: 0.95, dawdling: 0.0, error: 2 },
        }
    }
}

/// What the screen shows of the other side. It holds nothing of their buttons.
#[derive(Clone, Copy, Debug)]
struct Sight {
    character: Character,
    pos: Point,
    velocity: Point,
    state: State,
    age: i32,
    gale: Option<Gale>,
}

/// Something to do, in terms of the other fighter and not of left and right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Act {
    Wait,
    Advance,
    BlockHigh,
    BlockLow,
    JumpIn,
    Strike(Move),
}

/// A computer player.
#[derive(Clone, Debug)]
pub struct Computer {
    strength: Strength,
    rng: Rng,
    pad: Pad,
    /// The oldest is what it sees now.
    sights: VecDeque<Sight>,
    attentive: bool,
    plan: Act,
    plan_ticks: i32,
    ticks: u32,
}

impl Computer {
    /// A player whose whims come from `rng`.
    pub fn new(strength: Strength, rng: Rng) -> Self {
        let (pad, sights) = Default::default();
        Self {
            strength,
            rng,
            pad,
            sights,
            attentive: false,
            plan: Act::Wait,
            plan_ticks: 0,
            ticks: 0,
        }
    }

    /// Its pad for this tick, playing the fighter on `side`.
    pub fn play(&mut self, round: &Round, side: usize) -> Pad {
        let (me, skill) = (&round.fighters[side], self.strength.skill());
        if round.freeze == 0 || self.sights.is_empty() {
            let Fighter { character, pos, velocity, state, age, .. } = round.fighters[1 - side];
            let gale = round.gales[1 - side];
            self.sights.push_back(Sight { character, pos, velocity, state, age, gale });
        }
        if self.sights.len() as i32 > skill.delay + 1 {
            self.sights.pop_front();
        }
        if self.ticks.is_multiple_of(ATTENTION_SPAN) {
            self.attentive = self.rng.chance(skill.attention);
        }
        self.ticks = self.ticks.wrapping_add(1);

        let foe = self.sights[0].guess(skill.delay);
        let reflex = if self.attentive { react(me, &foe) } else { None };
        let act = reflex.unwrap_or_else(|| self.follow_plan(me, &foe));
        self.press(act, me.facing);
        self.pad
    }

    fn follow_plan(&mut self, me: &Fighter, foe: &Sight) -> Act {
        if let State::Jump { .. } = me.state {
            let close = me.velocity.y > PIXEL && reaches(me, Move::Air, gap(me, foe) - 8);
            return if close { Act::Strike(Move::Air) } else { Act::Advance };
        }
        if !me.is_free() {
            return if self.attentive { Act::BlockLow } else { Act::Wait };
        }
        self.plan_ticks -= 1;
        if self.plan_ticks <= 0 {
            self.plan = self.choose(me, foe);
            self.plan_ticks = match self.plan {
                Act::Wait => self.rng.range(14..36),
                Act::BlockLow | Act::BlockHigh => self.rng.range(8..22),
                Act::Advance => self.rng.range(4..12),
                Act::JumpIn | Act::Strike(_) => 1,
            };
        }
        self.plan
    }

    fn choose(&mut self, me: &Fighter, foe: &Sight) -> Act {
        use {Act::*, Move::*};
        let skill = self.strength.skill();
        if self.rng.chance(skill.dawdling) {
            return Wait;
        }
        let gap = gap(me, foe) - self.rng.range(0..=skill.error);
        let floored = matches!(foe.state, State::Fall { .. } | State::Down);
        let low = matches!(foe.state, State::Crouch | State::Block { .. });
        let choices: &[(Act, i32)] = if floored {
            if gap > 64 { &[(Advance, 1)] } else { &[(BlockLow, 1)] }
        } else if reaches(me, Throw, gap) && low {
            &[(Strike(Throw), 5), (Strike(Low), 2), (BlockLow, 1)]
        } else if reaches(me, Low, gap) {
            &[(Strike(Low), 6), (Strike(Light), 3), (BlockLow, 3), (BlockHigh, 1), (Advance, 1)]
        } else if reaches(me, Heavy, gap) {
            &[(Strike(Heavy), 4), (Strike(Sweep), 2), (BlockLow, 3), (BlockHigh, 1), (Advance, 3)]
        } else if gap < 120 {
            &[(Advance, 12), (BlockLow, 2), (BlockHigh, 1), (JumpIn, 2), (Strike(Special), 2)]
        } else if me.character == Character::Sora {
            &[(Advance, 5), (Strike(Special), 2)]
        } else {
            &[(Advance, 9), (JumpIn, 1)]
        };
        let mut roll = self.rng.range(0..choices.iter().map(|choice| choice.1).sum());
        let chosen = choices.iter().find(|(_, weight)| {
            roll -= weight;
            roll < 0
        });
        chosen.map_or(Wait, |choice| choice.0)
    }

    fn press(&mut self, act: Act, facing: i32) {
        let (forward, back) =
            if facing > 0 { (Button::Right, Button::Left) } else { (Button::Left, Button::Right) };
        let buttons = match act {
            Act::Wait => Buttons::NONE,
            Act::Advance => forward.into(),
            Act::BlockHigh => back.into(),
            Act::BlockLow => back | Button::Down,
            Act::JumpIn => forward | Button::Up,
            Act::Strike(Move::Air) => forward | Button::A,
            Act::Strike(attack) => attack.buttons(),
        };
        // A button has to come up before it can be pressed again.
        let still_down = self.pad.buttons() & (Button::A | Button::B | Button::X | Button::Y);
        self.pad.advance(buttons - still_down);
    }
}

impl Sight {
    /// Where a jump, a gale and an attack will have got to after `ticks`, if nothing changes.
    fn guess(mut self, ticks: i32) -> Self {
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
}

/// The answer to whatever needs one.
fn react(me: &Fighter, foe: &Sight) -> Option<Act> {
    if let Some((attack, data)) = me.attack() {
        // Pressed blind: the chain only comes out if this attack connects.
        let chains = matches!(attack, Move::Light | Move::Low) && me.age == data.start_up;
        return chains.then_some(Act::Strike(Move::Heavy));
    }
    if me.airborne() {
        return None;
    }
    answer_gale(me, foe).or_else(|| answer_jump(me, foe)).or_else(|| answer_attack(me, foe))
}

fn answer_gale(me: &Fighter, foe: &Sight) -> Option<Act> {
    let gale = foe.gale?;
    match (me.pos.x - gale.area.center().x) * gale.heading / PIXEL {
        80..96 if me.is_free() => Some(Act::JumpIn),
        10..80 => Some(Act::BlockLow),
        _ => None,
    }
}

fn answer_jump(me: &Fighter, foe: &Sight) -> Option<Act> {
    let jumping = matches!(foe.state, State::Jump { .. } | State::Attack { attack: Move::Air, .. });
    if !jumping || foe.pos.y >= 0 || gap(me, foe) > 90 {
        return None;
    }
    let on_top = foe.velocity.y > 0 && reaches(me, Move::Rising, gap(me, foe) - 6);
    Some(if on_top && me.is_free() { Act::Strike(Move::Rising) } else { Act::BlockHigh })
}

fn answer_attack(me: &Fighter, foe: &Sight) -> Option<Act> {
    let State::Attack { attack, .. } = foe.state else { return None };
    let (data, gap) = (foe.character.data(attack), gap(me, foe));
    if foe.age < data.start_up + data.active {
        let rush = if attack == Move::Special { data.active * POUNCE_SPEED / PIXEL } else { 0 };
        let threatens = gap < data.hit_box.right() + rush + BODY.w;
        return threatens.then_some(if data.guard == Guard::High {
            Act::BlockHigh
        } else {
            Act::BlockLow
        });
    }
    let open_for = data.ticks() - foe.age;
    if open_for <= 0 || !me.is_free() {
        return None;
    }
    let lands =
        |&reply: &Move| me.character.data(reply).start_up < open_for && reaches(me, reply, gap);
    match [Move::Low, Move::Heavy, Move::Sweep].into_iter().find(lands) {
        Some(reply) => Some(Act::Strike(reply)),
        None => (open_for > 10).then_some(Act::Advance),
    }
}

/// In pixels.
fn gap(me: &Fighter, foe: &Sight) -> i32 {
    (foe.pos.x - me.pos.x).abs() / PIXEL
}

fn reaches(me: &Fighter, attack: Move, gap: i32) -> bool {
    gap < me.character.data(attack).hit_box.right() + BODY.w / 2
}
