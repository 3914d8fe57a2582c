//! Frog: over the river and through the zombies, five times a level, from dusk to dawn.
//!
//! [`rules`] is the game, `play` gives it sound and motion, and `draw` paints it.

#![no_std]

mod draw;
mod layout;
mod play;
mod profile;
pub mod rules;
mod title;

use dotori_sdk::prelude::*;

use crate::{
    assets::sounds,
    play::Play,
    profile::Profile,
    rules::{Phase, Run},
    title::Title,
};

dotori_sdk::cart!(Frog);

/// The game.
#[derive(Clone, Debug)]
pub struct Frog {
    profile: Profile,
    scene: Scene,
}

#[derive(Clone, Debug)]
enum Scene {
    Title(Title),
    Play(Box<Play>),
}

/// The scene that another asks for.
enum Next {
    Title { level: usize },
    Play { level: usize },
}

impl Frog {
    /// The run, unless the title is showing.
    pub fn run(&self) -> Option<&Run> {
        let Scene::Play(play) = &self.scene else { return None };
        Some(&play.run)
    }

    /// The same, for a test to change.
    pub fn run_mut(&mut self) -> Option<&mut Run> {
        let Scene::Play(play) = &mut self.scene else { return None };
        Some(&mut play.run)
    }

    /// The best score so far.
    pub fn best(&self) -> u32 {
        self.profile.best()
    }
}

impl Cart for Frog {
    fn new(ctx: &mut Context) -> Self {
        Self { profile: Profile::load(ctx), scene: Scene::Title(Title::new(ctx, 0)) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let next = match &mut self.scene {
            Scene::Title(title) => title.update(ctx, &self.profile),
            Scene::Play(play) => play.update(ctx, &mut self.profile),
        };
        let Some(next) = next else { return };
        ctx.stop_sounds();
        self.scene = match next {
            Next::Title { level } => {
                ctx.play(sounds::SELECT);
                Scene::Title(Title::new(ctx, level))
            }
            Next::Play { level } => Scene::Play(Box::new(Play::new(ctx, level))),
        };
    }

    fn draw(&self, screen: &mut Screen) {
        match &self.scene {
            Scene::Title(title) => draw::title(screen, title, &self.profile),
            Scene::Play(play) if play.run.phase == Phase::Won => draw::ending(screen, play),
            Scene::Play(play) => draw::play(screen, play, self.best()),
        }
    }
}
