//! The tests that an author wrote against 0.1, with the references that they stored.

use dotori_machine::testing::Tester;
use dotori_sdk::prelude::*;
use sampler::{PAGES, Sampler};

#[test]
fn each_page_looks_as_it_did() {
    let mut game = Tester::<Sampler>::new(7);
    for page in PAGES {
        game.hold(Button::Right | Button::A, 43).assert_snapshot(page).tap(Button::Start);
    }
    game.assert_deterministic();
}

#[test]
fn it_sounds_as_it_did() {
    let heard = Tester::<Sampler>::new(7).listen(|game| _ = game.wait(600));
    heard.assert_played(sampler::assets::THEME).assert_audible().assert_snapshot("round");
}

#[test]
fn random_play_presses_the_buttons_that_it_did() {
    Tester::<Sampler>::new(7).restarted().mash(3, 1200).assert_recording("demo.replay");
    assert_eq!(Tester::<Sampler>::from_replay("demo.replay").cart().diary.visits, 2);
}
