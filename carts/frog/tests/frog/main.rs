//! Frog's rules, pictures and sounds, checked by playing it.

mod bot;
mod goal;
mod hopping;
mod looks;
mod river;
mod saves;
mod sounds;
mod whole;
mod zombies;

use dotori_frog::{Frog, rules::*};
use dotori_machine::testing::Tester;
use dotori_sdk::prelude::*;

type Game = Tester<Frog>;

const DEATHS: [Death; 4] = [Death::Drowned, Death::Swept, Death::Caught(Kind::Clerk), Death::Late];

/// A run that is started from the title screen, and waits for its first move.
fn begin(seed: u64) -> Game {
    let mut game = Game::new(seed);
    game.tap(Button::A);
    game
}

/// A crossing of a level, counted from 1, with the frog put at a pixel of a lane. The clock is at
/// zero, so that each pattern starts at the screen's left edge, at 16 pixels a letter.
fn placed(level: usize, lane: usize, x: i32) -> Game {
    let mut game = begin(0);
    change(&mut game, |run| {
        run.level = level - 1;
        run.clock = 0;
        run.phase = Phase::Crossing;
        run.frog.lane = lane;
        run.frog.x = x * PIXEL;
    });
    game
}

/// A frog in front of a door, at a moment when no zombie is near.
fn on_the_doorstep(game: &mut Game, home: usize) {
    change(game, |run| {
        run.frog.lane = GOAL - 1;
        run.frog.x = DOORS[home];
        run.phase = Phase::Crossing;
        while run.zombies(GOAL - 1).any(|zombie| (zombie.x - DOORS[home]).abs() < 36 * PIXEL) {
            run.clock += 1;
        }
    });
}

/// Hops into the last empty home of a level.
fn clearing(level: usize) -> Game {
    let mut game = placed(level, START, 160);
    change(&mut game, |run| run.homes.filled = [true, true, true, false, true]);
    on_the_doorstep(&mut game, 3);
    hop(&mut game, Button::Up);
    game
}

/// A first level on which the frog, left alone, is about to die in this way.
fn doomed(death: Death) -> Game {
    match death {
        Death::Drowned => placed(1, 1, 100),
        Death::Swept => placed(1, 1, 10),
        Death::Caught(_) => placed(1, 6, 130),
        Death::Late => {
            let mut game = placed(1, BANK, 130);
            change(&mut game, |run| run.time_left = 30);
            game
        }
    }
}

fn run(game: &Game) -> &Run {
    game.cart().run().expect("a run is on the screen")
}

fn change(game: &mut Game, change: impl FnOnce(&mut Run)) {
    game.arrange(|cart| change(cart.run_mut().expect("a run is on the screen")));
}

/// Presses a button and waits out the hop.
fn hop(game: &mut Game, button: Button) {
    game.step(button).wait(HOP_TICKS - 1);
}

/// Waits until the frog dies, and says how.
fn death(game: &mut Game) -> Death {
    game.wait_until(2000, |cart| !cart.run().unwrap().is_live());
    match run(game).phase {
        Phase::Dead(death) => death,
        phase => panic!("the frog lived, and is at {phase:?}"),
    }
}
