//! Pads, modes, the record, and long play.

use dotori_duel::{
    Tally,
    rules::{Character, HEALTH, Phase, State, Strength},
    scenes::{Next, Rival, Scene},
};
use dotori_sdk::prelude::Button::*;

use crate::{
    Game, contest, fighters, on_pad, play_well, solo, time_out, training, versus, wait_for,
};

fn finish(game: &mut Game, health: [i32; 2]) {
    (0..2).for_each(|_| time_out(game, health));
    wait_for(game, Phase::Over);
}

fn strength(game: &Game) -> Strength {
    let Rival::Computer(strength, _) = contest(game.cart()).rival else { panic!("no computer") };
    strength
}

#[test]
fn nothing_starts_before_the_first_input() {
    assert!(matches!(Game::new(1).wait(5000).cart().scene, Scene::Title(_)));
}

#[test]
fn alone_the_player_is_whichever_pad_pressed_start() {
    for pad in 0..2 {
        let mut game = Game::new(1);
        game.tap(on_pad(pad, Start)).tap(on_pad(pad, Right)).tap(on_pad(pad, Start));
        wait_for(&mut game, Phase::Fight);
        assert_eq!(fighters(&game)[0].character, Character::Beom);
        assert_eq!(fighters(game.step(on_pad(1 - pad, Down)))[0].state, State::Stand);
        assert_eq!(fighters(game.step(on_pad(pad, Down)))[0].state, State::Crouch);
    }
}

#[test]
fn two_players_have_a_fighter_each() {
    let mut game = versus();
    let mut states = |pad| fighters(game.step(on_pad(pad, Down))).map(|fighter| fighter.state);
    assert_eq!(states(0), [State::Crouch, State::Stand]);
    assert_eq!(states(1), [State::Stand, State::Crouch]);
}

#[test]
fn a_match_for_two_waits_for_both() {
    let mut game = Game::new(1);
    assert!(matches!(game.tap(Down).tap(A).tap(A).wait(200).cart().scene, Scene::Select(_)));
}

#[test]
fn either_player_can_ask_for_a_rematch_and_the_count_is_kept() {
    let mut game = versus();
    finish(&mut game, [10, 20]);
    game.wait(50).tap(on_pad(1, A));
    assert_eq!(contest(game.cart()).bout.phase, Phase::Ready);
    assert!(matches!(contest(game.cart()).rival, Rival::Person([0, 1])));
}

#[test]
fn wins_climb_the_ladder_with_the_score_kept() {
    let mut game = solo(1, Strength::Novice);
    for (rung, score) in Strength::ALL.into_iter().zip([1, 1 + 2, 1 + 2 + 3]) {
        assert_eq!(strength(&game), rung);
        finish(&mut game, [50, 40]);
        // Two rounds, with 50 health left at 10 points each.
        assert_eq!(contest(game.cart()).score, score * 1000);
        assert_eq!(contest(game.cart()).next() == Some(Next::Champion), rung == Strength::Master);
        game.wait(50).tap(A);
    }
    assert!(matches!(game.cart().scene, Scene::Title(_)));
}

#[test]
fn one_button_retries_a_loss_after_a_lock_out() {
    let mut game = solo(1, Strength::Adept);
    time_out(&mut game, [50, 40]);
    finish(&mut game, [40, 50]);
    assert_eq!(contest(game.tap(A).cart()).bout.phase, Phase::Over);
    let again = contest(game.wait(45).tap(A).cart());
    assert_eq!((again.bout.phase, again.bout.wins, again.score), (Phase::Ready, [0, 0], 0));
    assert_eq!(strength(&game), Strength::Adept);
}

#[test]
fn the_record_survives_a_restart_and_a_damaged_save_starts_afresh() {
    let mut game = solo(1, Strength::Novice);
    finish(&mut game, [50, 40]);
    finish(game.wait(50).tap(A), [40, 50]);
    let record = game.restarted().cart().record;
    assert_eq!(record.best.get(), 1000);
    let tallies = Strength::ALL.map(|strength| record.against(strength));
    assert_eq!(tallies, [Tally { won: 1, lost: 0 }, Tally { won: 0, lost: 1 }, Tally::default()]);

    let (save, fresh) = (game.machine().save(), Game::new(1).cart().record);
    let garbled: Vec<u8> = save.iter().map(|byte| byte ^ 0x5a).collect();
    for damaged in (0..save.len()).map(|length| &save[..length]).chain([&garbled[..]]) {
        assert_eq!(Game::with_save(1, damaged).tap(A).cart().record, fresh);
    }
}

#[test]
fn in_training_nobody_is_knocked_out_and_health_comes_back() {
    let mut game = training();
    for _ in 0..40 {
        game.hold(Right, 20).tap(B).wait(38);
    }
    assert_eq!(fighters(&game)[1].health, 20);
    assert_eq!(fighters(game.wait(200))[1].health, HEALTH);
}

#[test]
fn the_training_menu_sets_the_dummy_and_leaves() {
    let mut game = training();
    assert_eq!(fighters(game.tap(Start).tap(Right).tap(Start).wait(2))[1].state, State::Crouch);
    game.tap(Start).tap(Right).tap(Right).tap(Start).hold(Right, 45).tap(Down | B).wait(6);
    assert!(matches!(fighters(&game)[1].state, State::Block { low: true, .. }));
    assert!(matches!(game.tap(Start).tap(Up).tap(A).cart().scene, Scene::Title(_)));
}

#[test]
fn a_match_is_deterministic() {
    let mut game = solo(3, Strength::Master);
    play_well(&mut game, 3, |contest| contest.bout.clock < 3200);
    game.assert_deterministic();
}

#[test]
fn an_hour_of_random_buttons_neither_panics_nor_grows() {
    let (mut game, mut in_matches, mut in_training) = (Game::new(9), 0, 0);
    for minute in 0..60 {
        let size = format!("{:?}", game.mash(minute, 3600).cart()).len();
        assert!(size < 24_000, "the state prints as {size} bytes after minute {minute}");
        in_matches += u32::from(matches!(game.cart().scene, Scene::Contest(_)));
        in_training += u32::from(matches!(game.cart().scene, Scene::Training(_)));
    }
    assert!(in_matches > 10 && in_training > 0, "{in_matches} and {in_training} minutes");
}
