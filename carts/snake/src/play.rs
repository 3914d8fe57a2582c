//! A run as the player sees it. Each event from the rules gets its sound and effects here.

use dotori_sdk::prelude::*;

use crate::{
    Choice, Next,
    actor::{Actor, Meal},
    assets::{self, fruit, sounds},
    ending::{Ending, LOCK_OUT_TICKS},
    layout::{CELL, middle},
    profile::Profile,
    rules::{Crash, Event, Mode, Phase, Run},
};

/// How long a winning board is shown before the ending.
const VICTORY_TICKS: u32 = 150;
/// A bonus fruit blinks and ticks for this long before it goes.
pub const BONUS_WARNING_TICKS: u32 = 90;
const WARNING_BEAT_TICKS: u32 = 30;
/// A bite climbs the major scale as a streak grows.
const STREAK_SEMITONES: [i32; 6] = [0, 0, 2, 4, 5, 7];

const CRUMBS: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::CREAM, Color::RED])
    .count(10)
    .speed(0.8, 1.9)
    .gravity(0.06)
    .size(3);
const SPARKS: fx::Burst =
    fx::Burst::new(&[Color::WHITE, Color::YELLOW, Color::GOLD]).count(16).speed(1.0, 2.2).size(3);
const PUFF: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::MIST]).speed(0.4, 0.9).size(5);
const WAKE: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::CREAM]).count(1).life(8, 16).size(3);
const POINTS: TextStyle = TextStyle::new(Color::WHITE).outline(Color::INK);

/// Returns the picture of a bonus fruit. They follow the apple on their sheet.
pub fn bonus_fruit(kind: u32) -> Sprite {
    fruit::SHEET.get(1 + kind)
}

#[derive(Clone, Debug)]
pub struct Play {
    pub run: Run,
    pub actor: Actor,
    /// Particles and popups are positioned relative to the board's corner.
    pub particles: fx::Particles,
    pub popups: fx::Popups,
    pub shake: fx::Shake,
    /// Ticks since the apple appeared.
    pub apple_age: u32,
    pub is_record: bool,
}

impl Play {
    pub fn new(choice: Choice, rng: &mut Rng) -> Self {
        let level = if choice.mode == Mode::Arcade { choice.level } else { 0 };
        let run = Run::new(choice.mode, level, rng);
        Self {
            actor: Actor::new(&run.body),
            run,
            particles: fx::Particles::default(),
            popups: fx::Popups::default(),
            shake: fx::Shake::default(),
            apple_age: 0,
            is_record: false,
        }
    }

    pub fn update(&mut self, ctx: &mut Context, profile: &mut Profile) -> Option<Next> {
        let pad = ctx.pad(0);
        for event in self.run.update(pad, ctx.rng()) {
            self.handle_event(event, ctx);
        }
        self.is_record |= profile.record(ctx, &self.run);
        self.animate(ctx);

        let Run { mode, level, score, phase, phase_ticks: ticks, .. } = self.run;
        match phase {
            Phase::Won if ticks >= VICTORY_TICKS => {
                Some(Next::Ending(Ending::new(mode, score, self.is_record)))
            }
            Phase::Crashed(_) if self.run.is_over() && ticks >= LOCK_OUT_TICKS => {
                Choice { mode, level }.again_or_title(pad)
            }
            _ => None,
        }
    }

    fn animate(&mut self, ctx: &mut Context) {
        let run = &self.run;
        match run.phase {
            Phase::Crashed(_) => self.actor.face_obstacle(&run.body),
            _ => self.actor.follow(&run.body, run.glide(CELL as u32) as i32),
        }
        if self.actor.meal.is_some_and(|meal| meal.age == Meal::SWALLOWED) {
            ctx.play(sounds::GULP);
        }
        if run.phase == Phase::Moving {
            let left = run.bonus.map_or(u32::MAX, |bonus| bonus.ticks_left);
            if left <= BONUS_WARNING_TICKS && left.is_multiple_of(WARNING_BEAT_TICKS) {
                ctx.play(sounds::BONUS_TICK);
            }
            if let Some(tail) = run.body.vacated().filter(|_| ctx.pad(0).held(Button::A)) {
                self.particles.emit(WAKE, middle(tail.cell));
            }
        }
        self.apple_age = self.apple_age.saturating_add(1);
        self.particles.update();
        self.popups.update();
        self.shake.update();
    }

    fn handle_event(&mut self, event: Event, ctx: &mut Context) {
        match event {
            Event::Placed => {
                self.actor = Actor::new(&self.run.body);
                self.apple_age = 0;
                self.particles.emit(PUFF.count(14), self.actor.head);
                ctx.resume_music();
            }
            Event::Started => ctx.play(sounds::START),
            Event::Turned => ctx.play(sounds::TURN),
            Event::AteApple { points } => {
                self.apple_age = 0;
                self.bite(fruit::APPLE, CRUMBS, points, POINTS);
                ctx.play(sounds::BITE.pitch(STREAK_SEMITONES[self.run.streak.count as usize]));
            }
            Event::AteBonus { points, kind } => {
                self.bite(bonus_fruit(kind), SPARKS, points, POINTS.color(Color::YELLOW));
                self.shake.start(1, 6);
                ctx.play(sounds::BONUS);
            }
            Event::StreakLost => ctx.play(sounds::STREAK_LOST),
            Event::BonusCame(cell) => {
                self.particles.emit(SPARKS.count(8), middle(cell));
                ctx.play(sounds::BONUS_CAME);
            }
            Event::BonusWent(cell) => {
                self.particles.emit(PUFF, middle(cell));
                ctx.play(sounds::BONUS_WENT);
            }
            Event::Crashed(crash) => self.crash(crash, ctx),
            Event::Cleared => {
                ctx.pause_music();
                ctx.play(sounds::CLEARED);
            }
            Event::Won => ctx.play_music(assets::VICTORY),
        }
    }

    fn bite(&mut self, fruit: Sprite, burst: fx::Burst, points: u32, style: TextStyle) {
        let cell = self.run.body.head().cell;
        self.actor.eat(fruit, cell);
        self.particles.emit(burst, middle(cell));
        // The points keep clear of the face: above it, or to the side with more room.
        let aside = match self.run.body.head().heading {
            Direction::Left | Direction::Right => (0, -18),
            _ if cell.x < self.run.board().area().w / 2 => (24, 0),
            _ => (-24, 0),
        };
        self.popups.add(format_args!("+{points}"), middle(cell) + aside, style);
    }

    fn crash(&mut self, crash: Crash, ctx: &mut Context) {
        let body = &self.run.body;
        let contact = (middle(body.head().cell) + middle(body.next_cell())) / 2;
        self.particles.emit(SPARKS, contact);
        self.shake.start(3, 16);
        ctx.play(if crash == Crash::Wall { sounds::BONK } else { sounds::OUCH });
        if self.run.is_over() {
            ctx.stop_music();
            ctx.play(sounds::GAME_OVER);
        } else {
            ctx.pause_music();
        }
    }
}
