//! Snake, in a sunlit garden or under a starry night.
//!
//! [`rules`] holds the game's logic, `play` adds sound and effects, and `draw` paints the result.

#![no_std]

mod actor;
mod draw;
mod ending;
mod layout;
mod play;
mod profile;
pub mod rules;
mod theme;
mod title;

use dotori_sdk::prelude::*;

use crate::{
    assets::sounds,
    ending::Ending,
    play::Play,
    profile::Profile,
    rules::{Mode, Run},
    title::Title,
};

dotori_sdk::cart!(Snake);

/// The game.
#[derive(Clone, Debug)]
pub struct Snake {
    profile: Profile,
    scene: Scene,
}

#[derive(Clone, Debug)]
enum Scene {
    Title(Box<Title>),
    Play(Box<Play>),
    Ending(Box<Ending>),
}

/// A mode, and the level to start it on.
#[derive(Clone, Copy, Debug, Default)]
struct Choice {
    mode: Mode,
    level: u32,
}

impl Choice {
    /// Returns the scene that the buttons ask for when a run is over.
    fn again_or_title(self, pad: Pad) -> Option<Next> {
        if pad.pressed(Button::A | Button::Start) {
            Some(Next::Play(self))
        } else {
            pad.pressed(Button::B).then_some(Next::Title(self))
        }
    }
}

/// The scene to switch to, which a scene's `update` returns when it is over.
enum Next {
    Title(Choice),
    Play(Choice),
    Ending(Ending),
}

impl Snake {
    /// Returns the run that is being played, or `None` on the title and ending screens.
    pub fn run(&self) -> Option<&Run> {
        match &self.scene {
            Scene::Play(play) => Some(&play.run),
            _ => None,
        }
    }

    /// Returns the run mutably, so that a test can change it.
    pub fn run_mut(&mut self) -> Option<&mut Run> {
        match &mut self.scene {
            Scene::Play(play) => Some(&mut play.run),
            _ => None,
        }
    }

    /// Returns the best score so far in a mode.
    pub fn best(&self, mode: Mode) -> u32 {
        self.profile.best(mode)
    }
}

impl Cart for Snake {
    fn new(ctx: &mut Context) -> Self {
        let profile = Profile::load(ctx);
        ctx.play_music(profile.theme().music());
        Self { profile, scene: Scene::Title(Box::new(Title::new(Choice::default()))) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let next = match &mut self.scene {
            Scene::Title(title) => title.update(ctx, &mut self.profile),
            Scene::Play(play) => play.update(ctx, &mut self.profile),
            Scene::Ending(ending) => ending.update(ctx),
        };
        let Some(next) = next else { return };
        if !matches!(next, Next::Ending(_)) {
            ctx.stop_sounds();
            ctx.play(sounds::CONFIRM);
            ctx.play_music(self.profile.theme().music());
        }
        self.scene = match next {
            Next::Title(choice) => Scene::Title(Box::new(Title::new(choice))),
            Next::Play(choice) => Scene::Play(Box::new(Play::new(choice, ctx.rng()))),
            Next::Ending(ending) => Scene::Ending(Box::new(ending)),
        };
    }

    fn draw(&self, screen: &mut Screen) {
        match &self.scene {
            Scene::Title(title) => draw::title(screen, title, &self.profile),
            Scene::Play(play) => draw::play(screen, play, &self.profile),
            Scene::Ending(ending) => draw::ending(screen, ending, self.profile.theme()),
        }
    }
}
