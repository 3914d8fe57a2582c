//! What is heard.

use dotori_dino::assets::{self, sounds};

use super::*;

#[test]
fn both_tunes_are_audible_and_unclipped_throughout() {
    let mut game = Game::new(0);
    for _ in 0..11 {
        game.listen(|game| _ = game.wait(120)).assert_audible();
    }
    assert_eq!(game.machine().music(), Some(assets::DAYBREAK));
    game.tap(Button::A);
    for _ in 0..2500 / 20 {
        change(&mut game, |run| run.obstacles.clear());
        game.listen(|game| _ = game.wait(20)).assert_audible();
    }
    assert_eq!(game.machine().music(), Some(assets::GALLOP));
}

#[test]
fn every_move_has_a_sound() {
    let heard = begin(0).listen(|game| _ = game.play("10 a \n 20 down \n 5 \n 10 down"));
    assert_eq!(
        heard.cues(),
        [sounds::JUMP, sounds::DIVE, sounds::LAND.pitch(-9), sounds::DUCK].map(Into::into)
    );
    heard.assert_audible().assert_snapshot("moves");
}

#[test]
fn each_hundred_points_chimes_and_night_and_birds_are_announced() {
    let heard = begin(3).listen(|game| bot::play(game, |run| run.score() == 750));
    let counts = [sounds::CHIME, sounds::NIGHTFALL, sounds::HAT].map(|sound| heard.count(sound));
    assert_eq!(counts, [7, 1, 1]);
    heard.assert_played(sounds::SCREECH).assert_audible();
}

#[test]
fn passing_the_best_score_is_cheered_once_but_not_on_the_first_run() {
    let mut game = begin(0);
    assert_eq!(game.listen(wait_for_crash).count(sounds::RECORD), 0);
    game.wait(45).tap(Button::A);
    let heard = game.listen(|game| bot::play(game, |run| run.score() == 90));
    assert_eq!(heard.count(sounds::RECORD), 1);
}

#[test]
fn each_crash_has_its_own_sound_and_stops_the_tune() {
    for (kind, sound) in [(Kind::Tall(1), sounds::PRICKLE), (Kind::Bird(Flight::Low), sounds::BONK)]
    {
        let mut game = begin(0);
        place(&mut game, kind, 80);
        let heard = game.listen(|game| _ = game.wait(180));
        heard.assert_played(sound).assert_played(sounds::OVER).assert_audible();
        game.listen(|game| _ = game.wait(30)).assert_silent();
    }
}
