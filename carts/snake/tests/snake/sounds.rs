//! What is heard.

use dotori_snake::assets::{self, sounds};

use super::{classic::HOOK, *};

const ROW: [(i32, i32); 3] = [(0, 4), (1, 4), (2, 4)];

#[test]
fn each_theme_has_a_tune_that_is_audible_and_unclipped_throughout() {
    for (press, tune) in [(None, assets::GARDEN), (Some(Button::B), assets::STARLIGHT)] {
        let mut game = Game::new(0);
        game.tap(Buttons::from(press));
        for _ in 0..31 {
            game.listen(|game| _ = game.wait(120)).assert_audible();
        }
        assert_eq!(game.machine().music(), Some(tune));
    }
}

#[test]
fn a_meal_is_a_bite_and_then_a_gulp() {
    let mut game = lying(Mode::Classic, &ROW);
    change(&mut game, |run| run.apple = Some(Point::new(3, 4)));
    let heard = game.wait(59).listen(|game| _ = game.wait(40));
    assert_eq!(heard.cues(), [sounds::BITE.into(), sounds::GULP.into()]);
    heard.assert_audible().assert_snapshot("meal");
}

#[test]
fn each_crash_has_its_own_sound_and_the_last_stops_the_tune() {
    for (path, sound) in [(&ROW[..], sounds::BONK), (&HOOK, sounds::OUCH)] {
        let mut game = lying(Mode::Classic, path);
        let heard = game.listen(|game| {
            wait_for_crash(game.tap(Button::Up));
            game.wait(240);
        });
        heard.assert_played(sounds::TURN).assert_played(sound).assert_played(sounds::GAME_OVER);
        heard.assert_audible();
        game.listen(|game| _ = game.wait(30)).assert_silent();
        game.tap(Button::A).wait(60).listen(|game| _ = game.wait(60)).assert_audible();
    }
}

#[test]
fn a_level_ends_in_a_jingle_and_the_tune_comes_back() {
    let mut game = begin(Mode::Arcade, 1);
    let heard = game.listen(|game| bot::play(game, |run| run.level == 1));
    for sound in [sounds::START, sounds::BONUS_CAME, sounds::BONUS, sounds::CLEARED] {
        heard.assert_played(sound);
    }
    heard.assert_audible();
    game.wait(120).listen(|game| _ = game.wait(60)).assert_audible();
}

#[test]
fn a_win_plays_the_fanfare() {
    let mut game = lying(Mode::Arcade, &[(0, 0), (1, 0), (2, 0)]);
    change(&mut game, |run| (run.level, run.eaten, run.apple) = (9, 16, Some(Point::new(3, 0))));
    game.listen(|game| _ = game.wait(400)).assert_played(assets::VICTORY).assert_audible();
}
