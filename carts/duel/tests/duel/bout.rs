//! Rounds, the clock and best of three.

use dotori_duel::rules::{Character, Finish, HEALTH, PIXEL, Phase, State};
use dotori_sdk::prelude::Button::*;

use crate::{arrange, contest, fighters, on_pad, time_out, versus, wait_for};

#[test]
fn a_round_lasts_a_minute_and_goes_to_the_healthier() {
    let mut game = versus();
    arrange(&mut game, |contest| contest.bout.round.fighters[0].health = 99);
    assert_eq!(game.wait_until(4000, |duel| contest(duel).bout.phase != Phase::Fight), 3600);
    assert_eq!(contest(game.cart()).bout.phase, Phase::Settle(Finish::Time));
    wait_for(&mut game, Phase::Pose);
    assert_eq!(fighters(&game).map(|fighter| fighter.state), [State::Beaten, State::Win]);
    assert_eq!(contest(game.cart()).bout.wins, [0, 1]);
}

#[test]
fn a_knock_out_ends_the_round_and_the_next_starts_afresh_with_the_pads_dead() {
    let mut game = versus();
    let marks = fighters(&game).map(|fighter| (fighter.pos, HEALTH));
    arrange(&mut game, |contest| contest.bout.round.fighters[1].health = 3);
    game.hold(Right, 45).tap(A);
    wait_for(&mut game, Phase::Settle(Finish::KnockOut));
    wait_for(&mut game, Phase::Pose);
    assert_eq!(fighters(&game).map(|f| (f.state, f.health)), [(State::Win, 100), (State::Down, 0)]);
    wait_for(&mut game, Phase::Ready);
    game.hold(Right | X, 60);
    assert_eq!(fighters(&game).map(|fighter| (fighter.pos, fighter.health)), marks);
}

#[test]
fn two_rounds_win_the_match_and_a_drawn_round_counts_for_both() {
    let left = [60, 50];
    let right = [50, 60];
    let draw = [50, 50];
    let matches: [(&[[i32; 2]], _); 4] = [
        (&[left, left], Some(0)),
        (&[left, right, right], Some(1)),
        (&[left, draw], Some(0)),
        (&[draw, draw], None),
    ];
    for (rounds, winner) in matches {
        let mut game = versus();
        for &health in rounds {
            time_out(&mut game, health);
        }
        wait_for(&mut game, Phase::Over);
        assert_eq!(contest(game.cart()).bout.winner(), winner);
    }
}

#[test]
fn a_double_knock_out_is_a_draw() {
    let mut game = versus();
    arrange(&mut game, |contest| {
        for fighter in &mut contest.bout.round.fighters {
            fighter.character = Character::Sora;
            fighter.health = 1;
            fighter.pos.x = -fighter.facing * 25 * PIXEL;
        }
    });
    wait_for(game.tap(on_pad(1, A).with_pad(0, A)), Phase::Pose);
    assert_eq!(contest(game.cart()).bout.wins, [1, 1]);
    assert_eq!(fighters(&game).map(|fighter| fighter.state), [State::Down; 2]);
}

#[test]
fn nothing_lands_after_the_bell() {
    // The bell goes while the gale is being gathered, and while it flies.
    for clock in [5, 18] {
        let mut game = versus();
        arrange(&mut game, |contest| contest.bout.clock = clock);
        wait_for(game.tap(X), Phase::Pose);
        assert_eq!(fighters(&game)[1].health, HEALTH);
    }
}
