//! What the player sees and hears, and the demo.

use dotori_duel::{
    advice,
    assets::{self, sounds},
    rules::{Character, Event, Finish, Move, Phase, Stage, Strength},
    scenes::Next,
};
use dotori_machine::testing::{Film, assert_snapshot};
use dotori_sdk::prelude::{Button::*, Color, TextStyle};

use crate::{
    Game, arrange, contest, fighters, on_pad, play_well, solo, time_out, training, versus, wait_for,
};

/// One that gives a match of under a minute. A change to the rules may call for another.
const DEMO_SEED: u64 = 1761;

#[test]
fn title_and_choice_of_fighters() {
    Game::new(1)
        .wait(60)
        .assert_snapshot("title")
        .tap(A)
        .tap(Right)
        .tap(Down)
        .assert_snapshot("select");
    let mut game = Game::new(1);
    game.tap(Down)
        .tap(A)
        .tap(on_pad(1, Left))
        .tap(on_pad(1, A))
        .wait(20)
        .assert_snapshot("select-two");
}

#[test]
fn a_round_from_the_bell_to_the_winner() {
    let mut game = solo(2, Strength::Novice);
    game.wait(10).assert_snapshot("fight");
    play_well(&mut game, 2, |contest| {
        let round = &contest.bout.round;
        round.fighters[1].combo > 1 && round.fighters[1].health < 75 && round.freeze == 6
    });
    game.assert_snapshot("play");
    play_well(&mut game, 2, |contest| contest.bout.phase == Phase::Settle(Finish::KnockOut));
    game.wait(8).assert_snapshot("last-blow").wait(50).assert_snapshot("knock-out");
    wait_for(&mut game, Phase::Pose);
    game.wait(30).assert_snapshot("round-won");
}

#[test]
fn losing_on_time_to_ones_double() {
    let mut game = solo(2, Strength::Adept);
    game.wait(400);
    time_out(&mut game, [20, 64]);
    game.wait(30).assert_snapshot("mirror-round");
    time_out(&mut game, [20, 64]);
    wait_for(&mut game, Phase::Over);
    game.wait(50).assert_snapshot("defeat");
}

#[test]
fn the_clock_can_be_read_while_it_flashes() {
    let mut game = versus();
    arrange(game.wait(40), |contest| contest.bout.clock = 8 * 60);
    game.wait(1).assert_snapshot("hurry");
}

#[test]
fn all_advice_fits_its_panel() {
    for (character, attack) in Character::ALL.into_iter().flat_map(|c| Move::ALL.map(|m| (c, m))) {
        let advice = advice(character, attack);
        assert!(TextStyle::new(Color::AQUA).measure(advice).w <= 198, "{advice}");
    }
}

#[test]
fn the_ending() {
    let mut game = solo(2, Strength::Master);
    time_out(&mut game, [80, 20]);
    wait_for(&mut game, Phase::Fight);
    arrange(&mut game, |contest| contest.bout.round.fighters[1].health = 5);
    play_well(&mut game, 5, |contest| contest.next() == Some(Next::Champion));
    game.wait(105).assert_snapshot("champion");
}

#[test]
fn training_shows_the_table_and_the_boxes() {
    let mut game = training();
    game.hold(Right, 20).tap(B).wait_until(20, |duel| {
        duel.scene.round().is_some_and(|round| round.fighters[0].stage() == Some(Stage::Active))
    });
    game.assert_snapshot("training").tap(Start).assert_snapshot("training-menu");
}

#[test]
fn a_chain_in_motion() {
    let mut game = versus();
    game.hold(on_pad(1, Left), 58);
    let mut film = Film::new((10, 60, 190, 115), 6);
    for tick in 0..120 {
        let pressed = [(0, A), (6, B), (26, X)].into_iter().find(|press| press.0 == tick);
        game.step(on_pad(1, pressed.map(|press| press.1)));
        if tick % 4 == 3 {
            film.add(game.frame());
        }
    }
    assert_eq!(fighters(&game)[0].combo, 3);
    assert_snapshot("chain", &film.to_image());
}

#[test]
fn both_tunes_are_audible_and_every_action_is_heard() {
    Game::new(1).listen(|game| _ = game.wait(300)).assert_audible();
    let mut game = solo(2, Strength::Adept);
    assert_eq!(game.machine().music(), Some(assets::TIGER_DANCE));
    let heard = game.listen(|game| play_well(game, 2, |contest| contest.bout.phase == Phase::Over));
    heard.assert_audible().assert_played(assets::VICTORY);
    use sounds::*;
    for sound in [GONG, SWISH, SWING, JUMP, LAND, BLOCK, HIT, SMASH, SLAM, GALE, KNOCK_OUT] {
        heard.assert_played(sound);
    }
}

#[test]
fn the_demo_is_a_lively_match_that_the_player_wins() {
    let mut game = Game::new(DEMO_SEED);
    game.wait(90).tap(Start).wait(25).tap(Up).wait(35).tap(A);
    wait_for(&mut game, Phase::Fight);
    let blows = std::cell::Cell::new(0);
    play_well(&mut game, DEMO_SEED, |contest| {
        let events = contest.bout.round.events.iter();
        blows.set(blows.get() + events.filter(|event| matches!(event, Event::Hit { .. })).count());
        contest.bout.phase == Phase::Over
    });
    game.wait(85).assert_recording("demo.replay");

    let played = Game::from_replay("demo.replay");
    assert!((1800..=3600).contains(&played.machine().tick()), "{}", played.machine().tick());
    assert_eq!(contest(played.cart()).bout.winner(), Some(0));
    assert!(blows.get() >= 30);
}
