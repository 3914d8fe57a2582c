//! The title screen: a choice of mode, with a snake that laps it.

use dotori_sdk::prelude::*;

use crate::{
    Choice, Next,
    actor::Actor,
    assets::{fruit, sounds},
    layout::CELL,
    profile::Profile,
    rules::{Body, Mode},
};

/// The snake goes round the edge of this rectangle of cells.
const LAP: Rect = Rect::new(0, 0, 18, 5);
/// The snake starts bent round the top-left corner, and reaches this far along the top.
const START_COLUMN: i32 = 8;
/// The cells where the apple appears, in turn.
const APPLES: [Point; 3] = [Point::new(12, 0), Point::new(6, 4), Point::new(4, 0)];

#[derive(Clone, Debug)]
pub struct Title {
    pub choice: Choice,
    pub body: Body,
    pub actor: Actor,
    pub ticks: u32,
    pub apple_age: u32,
    apple: usize,
}

impl Title {
    pub fn new(choice: Choice) -> Self {
        let side = (1..LAP.h).rev().map(|y| (0, y));
        let body = Body::along(side.chain((0..START_COLUMN).map(|x| (x, 0))));
        Self { choice, actor: Actor::new(&body), body, ticks: 0, apple_age: 0, apple: 0 }
    }

    pub fn apple(&self) -> Point {
        APPLES[self.apple]
    }

    pub fn update(&mut self, ctx: &mut Context, profile: &mut Profile) -> Option<Next> {
        self.lap();
        let pad = ctx.pad(0);
        let Choice { mode, level } = &mut self.choice;
        if pad.pressed(Button::Left | Button::Right) {
            *mode = if *mode == Mode::Arcade { Mode::Classic } else { Mode::Arcade };
            ctx.play(sounds::SELECT);
        }
        let levels = profile.furthest_level() + 1;
        if pad.repeated(Button::Up | Button::Down) && *mode == Mode::Arcade && levels > 1 {
            *level = (*level + if pad.repeated(Button::Up) { 1 } else { levels - 1 }) % levels;
            ctx.play(sounds::SELECT.pitch(*level as i32));
        }
        if pad.pressed(Button::B) {
            profile.switch_theme(ctx);
            ctx.play(sounds::THEME);
            ctx.play_music(profile.theme().music());
        }
        pad.pressed(Button::A | Button::Start).then_some(Next::Play(self.choice))
    }

    /// Moves the snake on by a pixel.
    fn lap(&mut self) {
        let glide = (self.ticks % CELL as u32) as i32;
        self.ticks = self.ticks.wrapping_add(1);
        self.apple_age += 1;
        if glide == 0 {
            let eats = self.body.next_cell() == self.apple();
            self.body.advance(eats.then_some(0));
            if eats {
                self.actor.eat(fruit::APPLE, self.apple());
                self.apple = (self.apple + 1) % APPLES.len();
                self.apple_age = 0;
            }
            if !LAP.contains(self.body.next_cell()) {
                self.body.steer(self.body.next_heading().clockwise());
            }
        }
        self.actor.follow(&self.body, glide);
    }
}
