//! A run as the player sees it. Each event from the rules gets its sound and effects here.

use dotori_sdk::prelude::*;

use crate::{
    Next,
    assets::{self, sounds},
    layout::frog_feet,
    profile::Profile,
    rules::{Death, Depth, Event, FLY_POINTS, Float, Kind, Phase, RIVER, Run},
};

/// A death is seen where it happened for this long, and then in close-up.
pub const CLOSE_UP_TICKS: u32 = 60;
/// Buttons do nothing for this long after a death or the win, so that a late press skips nothing.
const LOCK_OUT_TICKS: u32 = CLOSE_UP_TICKS + 20;
/// With this much time left, the clock ticks aloud and the tune hurries.
pub const HURRY_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// How long the world stands still when a zombie bites.
const BITE_FREEZE_TICKS: u32 = 10;
const STRIDE_TICKS: u32 = 10;
const BUBBLE_TICKS: u32 = 12;
/// The tune's tempo when time is short, and its gain with each level, in percent.
const HURRY_TEMPO: i32 = 135;
const TEMPO_GAIN_PER_LEVEL: i32 = 2;
/// Each hop sounds one note higher on this minor scale than the hop from the lane below.
const SCALE: [i32; 11] = [0, 2, 3, 5, 7, 8, 10, 12, 14, 15, 17];

const DUST: fx::Burst =
    fx::Burst::new(&[Color::SILVER, Color::GRAY]).count(5).aim(-90, 200).speed(0.4, 0.9).size(2);
const DROPS: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::SKY, Color::BLUE])
    .aim(-90, 150)
    .speed(0.8, 1.6)
    .gravity(0.12)
    .life(12, 20);
const SPARKS: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::YELLOW, Color::ORANGE])
    .count(22)
    .speed(0.8, 2.2)
    .gravity(0.03)
    .life(20, 40)
    .size(2);
const CURSE: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::ORCHID, Color::PURPLE])
    .count(14)
    .gravity(-0.03)
    .life(20, 36)
    .size(5);
const POINTS: TextStyle = TextStyle::new(Color::YELLOW).outline(Color::INK);

#[derive(Clone, Debug)]
pub struct Play {
    pub run: Run,
    pub is_record: bool,
    /// Whether the level's name is showing, as it is until the first move.
    pub is_new_level: bool,
    /// How long the frog has been walking.
    pub stride: u32,
    /// Ticks since the frog landed, bumped into something or appeared.
    pub since_landing: u32,
    pub particles: fx::Particles,
    pub popups: fx::Popups,
    pub shake: fx::Shake,
    /// The ticks left for which the world stands still after a bite.
    pub freeze: u32,
}

impl Play {
    pub fn new(ctx: &mut Context, level: usize) -> Self {
        play_new_frog_sounds(ctx, level);
        Self {
            run: Run::new(level, ctx.rng().fork()),
            is_record: false,
            is_new_level: true,
            stride: 0,
            since_landing: 0,
            particles: fx::Particles::default(),
            popups: fx::Popups::default(),
            shake: fx::Shake::default(),
            freeze: 0,
        }
    }

    /// Returns whether a death or the win has been shown for long enough that a button may skip it.
    pub fn accepts_input(&self) -> bool {
        matches!(self.run.phase, Phase::Dead(_) | Phase::Won)
            && self.run.phase_ticks >= LOCK_OUT_TICKS
    }

    pub fn update(&mut self, ctx: &mut Context, profile: &mut Profile) -> Option<Next> {
        self.advance(ctx);
        self.is_record |= profile.record(ctx, &self.run);
        if !(self.run.is_over() && self.accepts_input()) {
            return None;
        }
        let level = if self.run.phase == Phase::Won { 0 } else { self.run.level };
        if ctx.pad(0).pressed(Button::A | Button::Start) {
            Some(Next::Play { level })
        } else {
            ctx.pad(0).pressed(Button::B).then_some(Next::Title { level })
        }
    }

    fn advance(&mut self, ctx: &mut Context) {
        self.shake.update();
        if self.freeze > 0 {
            self.freeze -= 1;
            return;
        }
        self.particles.update();
        self.popups.update();
        self.since_landing = self.since_landing.saturating_add(1);
        let pad = ctx.pad(0);
        if self.accepts_input() && pad.pressed(Button::A | Button::Start) {
            self.run.skip_death();
        }
        let level_before = self.run.level;
        for event in self.run.update(pad) {
            self.handle_event(ctx, event);
        }
        self.is_new_level =
            self.run.phase == Phase::Ready && (self.is_new_level || self.run.level != level_before);
        self.walk(ctx);
        self.play_timed_sounds(ctx);
        if self.run.is_live() && pad.pressed(Button::A) {
            ctx.play(sounds::CROAK);
            self.since_landing = 0;
        }
    }

    fn walk(&mut self, ctx: &mut Context) {
        let on_foot = self.run.is_live() && self.run.frog.hop.is_none();
        let walking = on_foot && ctx.pad(0).direction().x != 0;
        self.stride = if walking { self.stride + 1 } else { 0 };
        if self.stride % STRIDE_TICKS == 1 {
            ctx.play(sounds::STEP);
        }
    }

    /// Plays the sounds that are triggered by time instead of by an event.
    fn play_timed_sounds(&mut self, ctx: &mut Context) {
        let run = &self.run;
        match (run.phase, run.phase_ticks) {
            (Phase::Crossing, _) => {
                if run.time_left == HURRY_TICKS {
                    ctx.set_music_tempo(HURRY_TEMPO);
                    ctx.play(sounds::HOOT);
                }
                if run.time_left <= HURRY_TICKS && run.time_left.is_multiple_of(TICKS_PER_SECOND) {
                    ctx.play(sounds::TICK);
                }
                let sinking = run.footing().is_some_and(|float| {
                    matches!(float, Float::Diver(Depth::Dipping | Depth::Awash))
                });
                if sinking && run.clock.is_multiple_of(BUBBLE_TICKS) {
                    ctx.play(sounds::BUBBLE);
                    self.particles.emit(DROPS.count(3), frog_feet(run));
                }
            }
            (Phase::Dead(_), CLOSE_UP_TICKS) if run.lives == 0 => ctx.play_music(assets::DIRGE),
            (Phase::Won, 0) => ctx.play_music(assets::MORNING),
            _ => {}
        }
    }

    fn handle_event(&mut self, ctx: &mut Context, event: Event) {
        let at = frog_feet(&self.run);
        let lane = self.run.frog.lane;
        match event {
            Event::Hopped => ctx.play(sounds::HOP.pitch(SCALE[lane])),
            Event::Blocked => {
                ctx.play(sounds::BUMP);
                self.particles.emit(DUST, at - (0, 14));
                self.shake.start(1, 6);
                self.since_landing = 0;
            }
            Event::Landed => {
                let afloat = RIVER.contains(&lane);
                ctx.play(if afloat { sounds::PLOP } else { sounds::STEP });
                self.particles.emit(if afloat { DROPS } else { DUST }, at);
                self.since_landing = 0;
            }
            Event::Home { points, fly } => {
                let housed = self.run.homes.filled.iter().filter(|&&filled| filled).count();
                ctx.play(sounds::HOME.pitch(SCALE[housed - 1]));
                self.particles.emit(SPARKS, at - (0, 8));
                self.popups.add(format_args!("+{points}"), at + (0, 18), POINTS);
                if fly {
                    ctx.play(sounds::GULP);
                    let style = POINTS.color(Color::AQUA);
                    self.popups.add(format_args!("Fly +{FLY_POINTS}"), at + (0, 29), style);
                }
            }
            Event::FlyCame => ctx.play(sounds::BUZZ),
            Event::Reared => ctx.play(sounds::GROWL),
            Event::Lunged => {
                ctx.play(sounds::LUNGE);
                self.shake.start(1, 12);
            }
            Event::Cleared => ctx.play_music(assets::FANFARE),
            Event::Died(death) => self.handle_death(ctx, death, at),
            Event::NewFrog => {
                play_new_frog_sounds(ctx, self.run.level);
                self.particles.emit(DUST.count(10), at);
                self.since_landing = 0;
            }
        }
    }

    fn handle_death(&mut self, ctx: &mut Context, death: Death, at: Point) {
        ctx.fade_music(20, 10);
        self.shake.start(2, 12);
        match death {
            Death::Drowned => {
                ctx.play(sounds::SPLASH);
                self.particles.emit(DROPS.count(20).speed(1.0, 2.6).life(20, 30).size(2), at);
            }
            Death::Swept => {
                ctx.play(sounds::FALL);
                self.particles.emit(DROPS.count(16).size(2), at);
            }
            Death::Caught(kind) => {
                ctx.play(sounds::BITE);
                ctx.play(sounds::GROWL.pitch(if kind == Kind::Digger { -3 } else { 7 }));
                self.particles.emit(CURSE, at - (0, 6));
                self.freeze = BITE_FREEZE_TICKS;
            }
            Death::Late => ctx.play(sounds::SWOOP),
        }
    }
}

/// Restores the tune's volume and tempo for a new frog. The tempo rises with each level.
fn play_new_frog_sounds(ctx: &mut Context, level: usize) {
    ctx.play_music(assets::SHUFFLE);
    ctx.set_music_tempo(100 + TEMPO_GAIN_PER_LEVEL * level as i32);
    ctx.fade_music(100, 20);
    ctx.play(sounds::CROAK);
}
