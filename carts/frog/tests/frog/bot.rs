//! A search for a way across, which knows the rules only by playing them on copies of the run.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::*;

/// A button to hold and for how long, and then for how long to hold nothing.
type Move = (Option<Button>, u32, u32);

/// No quicker than a person: three hops a second at most, and no step under an eighth of a second.
const HOP: u32 = 20;
const MOVES: [Move; 5] = [
    (Some(Button::Up), 1, HOP - 1),
    (Some(Button::Down), 1, HOP - 1),
    (Some(Button::Left), 8, 0),
    (Some(Button::Right), 8, 0),
    (None, 0, 8),
];

fn buttons((button, held, rest): Move) -> impl Iterator<Item = Buttons> {
    (0..held + rest).map(move |tick| button.filter(|_| tick < held).into())
}

/// The run after a move, unless it kills.
fn after(run: &Run, step: Move) -> Option<Run> {
    let mut run = run.clone();
    let mut pad = Pad::default();
    for held in buttons(step) {
        pad.advance(held);
        run.update(pad);
    }
    (!matches!(run.phase, Phase::Dead(_))).then_some(run)
}

/// The buttons, tick by tick, that take the frog alive into `home`.
pub fn route(start: &Run, home: usize) -> Option<Vec<Buttons>> {
    let ticks_to_go = |run: &Run| {
        (GOAL - run.frog.lane) as u32 * HOP + run.frog.x.abs_diff(DOORS[home]) / WALK_SPEED as u32
    };
    let mut tried = vec![(start.clone(), Vec::new())];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = BTreeSet::new();
    while let Some(Reverse((_, index))) = open.pop() {
        let (run, moves) = tried[index].clone();
        if run.homes.filled[home] {
            return Some(moves.into_iter().flat_map(buttons).collect());
        }
        for step in MOVES {
            let Some(next) = after(&run, step) else { continue };
            let strayed = next.frog.lane == GOAL && !next.homes.filled[home];
            if !strayed && seen.insert((next.clock / 8, next.frog.lane, next.frog.x / (4 * PIXEL)))
            {
                // Weighting what is left finds a good way soon, and not the best way slowly.
                open.push(Reverse((
                    next.clock - start.clock + 3 * ticks_to_go(&next),
                    tried.len(),
                )));
                tried.push((next, [&moves[..], &[step]].concat()));
            }
        }
    }
    None
}

/// The buttons for the next crossing, to the fly if there is one.
pub fn plan(run: &Run) -> Vec<Buttons> {
    let home = run.homes.fly.or(run.homes.vacant().next()).expect("a home is empty");
    route(run, home).unwrap_or_else(|| panic!("no way to home {home} from {run:?}"))
}

/// Plays so many crossings, with a moment's thought before each.
pub fn cross(game: &mut Game, crossings: usize) {
    for _ in 0..crossings {
        game.wait_until(300, |cart| cart.run().unwrap().is_live());
        game.wait(if run(game).phase == Phase::Ready { 70 } else { 10 });
        for held in plan(run(game)) {
            game.step(held);
        }
    }
}

/// Plays the next crossing as far as a lane.
pub fn reach(game: &mut Game, lane: usize) {
    game.wait_until(300, |cart| cart.run().unwrap().is_live());
    for held in plan(run(game)) {
        if run(game.step(held)).frog.lane == lane {
            return;
        }
    }
}
