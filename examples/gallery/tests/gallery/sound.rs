//! From the text files to the samples.

use dotori_gallery::{Gallery, assets};
use dotori_machine::{Cue, testing::Tester};
use dotori_sdk::Button;

#[test]
fn a_button_plays_the_jump() {
    let mut game = Tester::<Gallery>::new(0);
    let heard = game.listen(|game| {
        game.tap(Button::A).wait(20);
    });
    heard.assert_played(assets::sounds::JUMP).assert_audible().assert_snapshot("jump");
}

#[test]
fn the_coin_has_the_pitches_and_lengths_that_its_text_gives() {
    let heard = Tester::<Gallery>::new(0).listen(|game| {
        game.tap(Button::B).wait(30);
    });
    let cycles = |from_ms: usize, to_ms: usize| {
        let samples = &heard.samples()[from_ms * 48..to_ms * 48];
        samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
    };
    // `o6 d50ms & a300ms` is 1175 Hz and then 1760 Hz.
    assert!((58..=60).contains(&cycles(0, 50)), "{}", cycles(0, 50));
    assert!((351..=353).contains(&cycles(50, 250)), "{}", cycles(50, 250));
    let last = heard.samples().iter().rposition(|&sample| sample != 0).unwrap();
    assert!((340..=354).contains(&(last / 48)), "{last}");
}

#[test]
fn the_theme_plays_on_under_effects_and_fades_out() {
    let mut game = Tester::<Gallery>::new(0);
    let heard = game.listen(|game| {
        game.play("1 start \n 200 \n 1 x+y+b \n 30 \n 20 right \n 20 right+a \n 1 left \n 90");
        assert_eq!(game.machine().music(), Some(assets::THEME));
        game.tap(Button::Down).wait(60);
    });
    heard.assert_audible().assert_snapshot("theme");
    assert_eq!(heard.cues()[0], Cue::Music(assets::THEME));
    assert_eq!(heard.count(assets::sounds::ENGINE), 1);
    game.listen(|game| _ = game.wait(5)).assert_silent();
    game.assert_deterministic();
}

#[test]
fn a_jingle_ends_by_itself() {
    let mut game = Tester::<Gallery>::new(0);
    // Two bars at 150 beats a minute.
    game.step(Button::Up).wait(191);
    assert_eq!(game.machine().music(), Some(assets::VICTORY));
    assert_eq!(game.wait(2).machine().music(), None);
}
