//! The game is even-handed, and skill wins it.

use dotori_duel::rules::{
    Bout, Character, Computer, Event, Fighter, PIXEL, Phase, Round, Strength, WALL,
};
use dotori_sdk::prelude::{Button::*, *};

use crate::{NONE, Ring};

const PAIRINGS: [[Character; 2]; 4] = {
    use Character::*;
    [[Sora, Beom], [Beom, Sora], [Sora, Sora], [Beom, Beom]]
};

type Player = Box<dyn FnMut(&Round, usize) -> Pad>;

fn computer(strength: Strength, seed: u64) -> Player {
    let mut computer = Computer::new(strength, Rng::new(seed));
    Box::new(move |round, side| computer.play(round, side))
}

/// Presses one button up to 30 times a second, standing still or walking in.
fn masher(button: Button, seed: u64) -> Player {
    let mut pad = Pad::default();
    let mut tick = 0;
    Box::new(move |round, side| {
        tick += 1;
        let forward = round.fighters[side].forward();
        let press = Buttons::from((tick % (2 + seed % 7) == 0).then_some(button));
        pad.advance(press | (!seed.is_multiple_of(3)).then_some(forward));
        pad
    })
}

/// Walks in, pressing buttons by turns at a person's uneven pace.
fn drummer(buttons: &'static [Button], seed: u64) -> Player {
    let mut pad = Pad::default();
    let mut rng = Rng::new(seed);
    let mut presses = 0;
    let mut ticks_left = 0;
    Box::new(move |round, side| {
        if ticks_left == 0 {
            presses += 1;
            ticks_left = rng.range(7..14);
        }
        ticks_left -= 1;
        pad.advance(
            round.fighters[side].forward()
                | (ticks_left > 3).then_some(buttons[presses % buttons.len()]),
        );
        pad
    })
}

fn winner(characters: [Character; 2], mut players: [Player; 2]) -> Option<usize> {
    let mut bout = Bout::new(characters);
    while bout.phase != Phase::Over {
        bout.update([0, 1].map(|side| players[side](&bout.round, side)));
    }
    bout.winner()
}

/// Of `matches` over every pairing and both sides, how many the first player wins.
fn wins(matches: u64, players: impl Fn(u64) -> [Player; 2]) -> usize {
    let won = |&seed: &u64| {
        let mut players = players(seed);
        let side = (seed / 4 % 2) as usize;
        players.swap(0, side);
        winner(PAIRINGS[seed as usize % 4], players) == Some(side)
    };
    (0..matches).filter(won).count()
}

#[test]
fn each_strength_beats_the_one_below() {
    for pair in Strength::ALL.windows(2) {
        let won = wins(120, |seed| [computer(pair[1], seed), computer(pair[0], !seed)]);
        println!("{:?} won {won} of 120 against {:?}", pair[1], pair[0]);
        assert!(won >= 96, "{:?} won only {won} of 120", pair[1]);
    }
}

#[test]
fn mashing_one_button_loses_to_the_master() {
    let won = [A, B, X, Y]
        .map(|button| wins(56, |seed| [computer(Strength::Master, seed), masher(button, seed)]));
    println!("the Master won {won:?} of 56 against A, B, X and Y");
    assert!(won.iter().all(|&won| won >= 53), "{won:?} of 56");
}

#[test]
fn drumming_on_two_or_three_buttons_loses_to_the_master() {
    for buttons in [&[A, X][..], &[A, B, X]] {
        let drums_a_win = |&seed: &u64| {
            let players = [drummer(buttons, seed), computer(Strength::Master, !seed)];
            winner(Character::ALL, players) == Some(0)
        };
        let won = (0..60).filter(drums_a_win).count();
        println!("{buttons:?} by turns won {won} of 60 against the Master");
        assert!(won <= 9, "{buttons:?} won {won} of 60");
    }
}

#[test]
fn a_beginner_who_walks_in_mashing_can_beat_the_novice() {
    let won = wins(40, |seed| [masher(B, seed * 3 + 1), computer(Strength::Novice, seed)]);
    println!("mashing won {won} of 40 against the Novice");
    assert!(won >= 10, "{won} of 40");
}

#[test]
fn at_every_strength_the_characters_are_evenly_matched() {
    for strength in Strength::ALL {
        let sora_wins = |&seed: &u64| {
            winner(Character::ALL, [seed, !seed].map(|seed| computer(strength, seed))) == Some(0)
        };
        let won = (0..300).filter(sora_wins).count();
        println!("as the {strength:?}, Sora won {won} of 300 against Beom");
        assert!((120..=180).contains(&won), "{strength:?}: Sora won {won} of 300");
    }
}

#[test]
fn mirrored_inputs_give_a_mirrored_match() {
    let flip = |button| match button {
        Left => Right,
        Right => Left,
        other => other,
    };
    let seen = |f: Fighter, way: i32| {
        let flip = |point: Point| Point::new(point.x * way, point.y);
        (flip(f.pos), flip(f.velocity), f.facing * way, f.state, f.age, f.health)
    };
    let mut hits = 0;
    let mut crossed = false;
    let mut cornered = false;
    for seed in 0..40 {
        let [left, right] = PAIRINGS[seed as usize % 4];
        let mut bout = Bout::new([left, right]);
        let mut mirror = Bout::new([right, left]);
        let mut rng = Rng::new(seed);
        let mut pads = [Pad::default(); 2];
        let mut flipped = [Pad::default(); 2];
        while bout.phase != Phase::Over {
            for side in 0..2 {
                let random = Buttons::from_bits((rng.bits() & rng.bits()) as u16);
                let held = if rng.chance(0.08) { random } else { pads[side].buttons() };
                pads[side].advance(held);
                flipped[1 - side].advance(held.iter().map(flip).collect::<Buttons>());
            }
            bout.update(pads);
            mirror.update(flipped);
            let [a, b] = bout.round.fighters;
            let [mirror_b, mirror_a] = mirror.round.fighters;
            assert_eq!(
                [seen(a, 1), seen(b, 1)],
                [seen(mirror_a, -1), seen(mirror_b, -1)],
                "seed {seed}"
            );
            assert!([a, b].iter().all(|f| f.pos.x.abs() <= WALL && f.pos.y <= 0), "seed {seed}");
            hits +=
                bout.round.events.iter().filter(|event| matches!(event, Event::Hit { .. })).count();
            crossed |= a.pos.x > b.pos.x;
            cornered |= a.pos.x.abs() == WALL;
        }
        assert_eq!((mirror.phase, [mirror.wins[1], mirror.wins[0]]), (Phase::Over, bout.wins));
    }
    assert!(hits > 1000 && crossed && cornered, "the matches were too quiet to prove much");
}

#[test]
fn the_computer_answers_nothing_sooner_than_its_delay() {
    for strength in Strength::ALL {
        // The tick at which its buttons first show that the other fighter began a sweep.
        let notices = |seed| {
            let mut quiet = Ring::apart(80);
            let mut swept = Ring::apart(80);
            let mut watcher = Computer::new(strength, Rng::new(seed));
            for _ in 0..50 {
                watcher.play(&quiet.round, 1);
            }
            let mut twin = watcher.clone();
            swept.round.fighters[0].pos.x -= 4 * PIXEL;
            (0..90).find(|_| {
                quiet.hold(NONE, NONE, 1);
                swept.hold(Down | B, NONE, 1);
                watcher.play(&quiet.round, 1) != twin.play(&swept.round, 1)
            })
        };
        let soonest = (0..60).filter_map(notices).min();
        assert_eq!(soonest, Some(strength.delay()), "{strength:?}");
        assert!(strength.delay() >= 14, "no person reacts in much under a quarter of a second");
    }
}
