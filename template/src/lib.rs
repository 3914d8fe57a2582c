//! Catch the falling acorns. Drop three and the game is over.

#![no_std]

mod draw;

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Game);

/// The row of pixels where the grass begins.
const GROUND: i32 = 160;
/// How fast the squirrel runs, in pixels a tick.
const RUN_SPEED: i32 = 3;
const LIVES: u32 = 3;

const SPARKS: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::YELLOW, Color::GOLD]);

/// All of the game's state. The console copies this value to rewind, so keep no state anywhere
/// else.
#[derive(Clone)]
pub struct Game {
    /// Where the squirrel's feet are.
    pub squirrel: Point,
    /// The middle of the falling acorn.
    pub acorn: Point,
    /// The number of acorns that have been caught.
    pub score: u32,
    /// The lives that are left. The game is over when this reaches 0.
    pub lives: u32,
    /// The best score. It is a record, so the console never lets it get worse.
    pub best: HighScore,
    facing_left: bool,
    running: bool,
    sparks: fx::Particles,
}

impl Cart for Game {
    fn new(ctx: &mut Context) -> Self {
        ctx.label_record("best", "Best");
        Self {
            squirrel: Point::new(SCREEN.center().x, GROUND),
            acorn: new_acorn(ctx),
            score: 0,
            lives: LIVES,
            best: HighScore::load(ctx, "best"),
            facing_left: false,
            running: false,
            sparks: fx::Particles::default(),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.sparks.update();
        if self.lives > 0 {
            self.run(ctx.pad(0).direction().x);
            self.drop_acorn(ctx);
        } else if ctx.pad(0).pressed(Button::A | Button::Start) {
            *self = Self::new(ctx);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        draw::game(self, screen);
    }
}

impl Game {
    fn run(&mut self, direction: i32) {
        self.squirrel.x = (self.squirrel.x + direction * RUN_SPEED).clamp(8, SCREEN.w - 8);
        self.running = direction != 0;
        if self.running {
            self.facing_left = direction < 0;
        }
    }

    fn drop_acorn(&mut self, ctx: &mut Context) {
        // Every eighth catch makes the acorns fall faster.
        self.acorn.y += 1 + self.score as i32 / 8;
        if Rect::anchored(self.squirrel, (28, 20), Anchor::Bottom).contains(self.acorn) {
            self.score += 1;
            self.best.submit(ctx, self.score);
            self.sparks.emit(SPARKS, self.acorn);
            self.acorn = new_acorn(ctx);
            ctx.play(assets::sounds::CATCH);
        } else if self.acorn.y >= GROUND {
            self.lives -= 1;
            self.acorn = new_acorn(ctx);
            ctx.play(assets::sounds::MISS);
        }
    }
}

/// Returns a random starting position for an acorn, hidden in the leaves.
fn new_acorn(ctx: &mut Context) -> Point {
    Point::new(ctx.rng().range(40..SCREEN.w - 40), 0)
}
