//! Frog: over the river and through the zombies, five times a level, from dusk to dawn.
//!
//! [`rules`] is the game, `play` gives it sound and motion, and `draw` paints it.

#![no_std]

mod draw;
mod layout;
mod play;
pub mod rules;

use dotori_sdk::prelude::*;

use crate::{
    assets::sounds,
    play::Play,
    rules::{LEVELS, Phase, Run},
};

dotori_sdk::cart!(Frog);

/// The game.
#[derive(Clone, Debug)]
pub struct Frog {
    best: HighScore,
    furthest_level: HighScore,
    /// The level that the title screen offers.
    first_level: usize,
    /// The run in progress, or `None` on the title screen.
    play: Option<Play>,
}

impl Frog {
    /// The run, unless the title is showing.
    pub fn run(&self) -> Option<&Run> {
        self.play.as_ref().map(|play| &play.run)
    }

    /// The same, for a test to change.
    pub fn run_mut(&mut self) -> Option<&mut Run> {
        self.play.as_mut().map(|play| &mut play.run)
    }

    /// The best score so far.
    pub fn best(&self) -> u32 {
        self.best.get()
    }

    /// How many levels a run may start on. A save may name one that does not exist.
    fn open_levels(&self) -> usize {
        (self.furthest_level.get() as usize).min(LEVELS.len() - 1) + 1
    }

    fn update_title(&mut self, ctx: &mut Context) {
        let (pad, levels) = (ctx.pad(0), self.open_levels());
        if pad.repeated(Button::Left | Button::Right) && levels > 1 {
            let step = if pad.repeated(Button::Right) { 1 } else { levels - 1 };
            self.first_level = (self.first_level + step) % levels;
            ctx.play(sounds::SELECT.pitch(self.first_level as i32));
        }
        if pad.pressed(Button::A | Button::Start) {
            self.start(ctx, self.first_level);
        }
    }

    fn start(&mut self, ctx: &mut Context, level: usize) {
        ctx.stop_sounds();
        let run = Run::new(level, ctx.rng().fork());
        self.play = Some(Play::new(ctx, run));
    }

    fn show_title(&mut self, ctx: &mut Context, level: usize) {
        (self.play, self.first_level) = (None, level);
        ctx.stop_sounds();
        ctx.play(sounds::SELECT);
        ctx.play_music(assets::WALTZ);
    }
}

impl Cart for Frog {
    fn new(ctx: &mut Context) -> Self {
        ctx.play_music(assets::WALTZ);
        Self {
            best: HighScore::load(ctx, "best"),
            furthest_level: HighScore::load(ctx, "level"),
            first_level: 0,
            play: None,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        let Some(play) = &mut self.play else { return self.update_title(ctx) };
        play.update(ctx);
        play.is_record |= self.best.submit(ctx, play.run.score);
        self.furthest_level.submit(ctx, play.run.level as u32);
        if play.offers_retry() {
            let level = if play.run.phase == Phase::Won { 0 } else { play.run.level };
            if ctx.pad(0).pressed(Button::A | Button::Start) {
                self.start(ctx, level);
            } else if ctx.pad(0).pressed(Button::B) {
                self.show_title(ctx, level);
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        match &self.play {
            None => draw::title(screen, self.best(), self.first_level, self.open_levels() > 1),
            Some(play) if play.run.phase == Phase::Won => draw::ending(screen, play),
            Some(play) => draw::play(screen, play, self.best()),
        }
    }
}
