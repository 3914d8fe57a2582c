//! What outlives a run.

use super::*;

#[test]
fn the_best_score_survives_a_restart_and_a_worse_run() {
    let mut game = clearing(1).restarted();
    assert_eq!(game.cart().best(), 1650);
    bot::cross(game.tap(Button::A), 1);
    assert_eq!(game.restarted().cart().best(), 1650);
}

#[test]
fn a_run_can_start_on_any_level_that_has_been_reached() {
    let saved = clearing(2).wait(CLEARED_TICKS).restarted();
    let levels = [0, 1, 2, 3].map(|presses| {
        let mut game = saved.restarted();
        (0..presses).for_each(|_| _ = game.tap(Button::Right));
        run(game.tap(Button::A)).level
    });
    assert_eq!(levels, [0, 1, 2, 0]);
    saved.restarted().tap(Button::Left).wait(180).assert_snapshot("title_with_progress");
}

#[test]
fn a_saved_level_that_does_not_exist_counts_as_the_last() {
    #[derive(Clone)]
    struct Forger;
    dotori_sdk::cart!(Forger, id = "forger");
    impl Cart for Forger {
        fn new(ctx: &mut Context) -> Self {
            ctx.store("level", &u32::MAX);
            Self
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, _: &mut Screen) {}
    }

    let mut game = Game::with_save(0, Tester::<Forger>::new(0).wait(1).machine().save());
    assert_eq!(run(game.tap(Button::Left).tap(Button::A)).level, 9);
}

#[test]
fn an_empty_short_or_garbled_save_starts_afresh() {
    for mut game in clearing(1).restarted_with_damage() {
        assert_eq!(game.cart().best(), 0);
        assert_eq!(game.frame().hash(), Game::new(0).frame().hash());
        assert_eq!(run(game.tap(Button::A)).phase, Phase::Ready);
    }
}
