//! Runs that earn, go back and erase, against storage that is kept in memory.

use dotori_sdk::prelude::*;

use super::{records::entries_of, *};
use crate::{Game, Machine};

/// `a` scores a point, `b` writes in the diary, `x` erases the best, and `y` erases it and scores.
#[derive(Clone)]
struct Scorer {
    best: HighScore,
    score: u32,
    diary: u8,
}
dotori_sdk::cart!(Scorer, id = "scorer");

impl Cart for Scorer {
    fn new(ctx: &mut Context) -> Self {
        ctx.label_record("best", "Best");
        Self { best: HighScore::load(ctx, "best"), score: 0, diary: ctx.load("diary").unwrap_or(0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        if pad.held(Button::X | Button::Y) {
            ctx.erase("best");
            self.best = HighScore::load(ctx, "best");
            self.score = 0;
        }
        if pad.held(Button::A | Button::Y) {
            self.score += 1;
            self.best.submit(ctx, self.score);
        }
        if pad.held(Button::B) {
            self.diary += 1;
            ctx.store("diary", &self.diary);
        }
        if pad.held(Button::Up) {
            ctx.submit("best", Lowest(3_u8));
        }
    }

    fn draw(&self, _: &mut Screen) {}
}

#[derive(Default)]
struct Storage {
    save: Vec<u8>,
    records: Records,
    backups: Vec<Vec<u8>>,
}

impl Storage {
    fn start(&self) -> Run {
        let mut tracker = SaveTracker::new(self.save.clone(), self.records.clone());
        let machine = Machine::new(&Game::native::<Scorer>(), 0, &tracker.start_run()).unwrap();
        tracker.follow(&machine);
        Run { machine, tracker }
    }

    fn write(&mut self, run: &mut Run) {
        for change in run.tracker.take_changes() {
            self.commit(&change);
        }
    }

    fn commit(&mut self, change: &SaveChange) {
        let resolution = change.resolve(&self.save, self.records.clone());
        if let Some(save) = resolution.before_reset {
            self.backups.push(save);
        }
        if let Some((_, save)) = resolution.displaced {
            self.backups.push(save);
        }
        self.records = Records::from_bytes(&resolution.records.to_bytes()).unwrap();
        if let Some(save) = resolution.save {
            self.save = save;
        }
    }

    /// The best and the diary that a new run has.
    fn values(&self) -> (u8, u8) {
        values(&self.records.apply_to(&self.save))
    }

    fn backups(&self) -> Vec<(u8, u8)> {
        self.backups.iter().map(|save| values(save)).collect()
    }

    fn is_assisted(&self) -> bool {
        self.records.get(b"best").unwrap().is_assisted()
    }
}

fn values(save: &[u8]) -> (u8, u8) {
    let value =
        |name: &[u8]| entries_of(save).find(|it| it.name == name).map_or(0, |it| it.value[0]);
    (value(b"best"), value(b"diary"))
}

/// A save as a cart with no records writes it.
fn plain_save(best: u32, diary: u8) -> Vec<u8> {
    use dotori_sdk::abi::save::{Entry, encode};
    encode([
        Entry { name: b"best", value: &best.to_le_bytes() },
        Entry { name: b"diary", value: &[diary] },
    ])
}

struct Run {
    machine: Machine,
    tracker: SaveTracker,
}

impl Run {
    fn hold(&mut self, button: Button, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.machine.update(button).unwrap();
            self.tracker.follow(&self.machine);
        }
        self
    }

    /// Plays, and then goes back to this moment.
    fn try_out(&mut self, play: impl FnOnce(&mut Self)) -> &mut Self {
        let moment = self.machine.snapshot();
        play(self);
        self.machine.restore(&moment).unwrap();
        self.tracker.mark_assisted();
        self
    }
}

#[test]
fn a_record_outlives_going_back_with_no_backup() {
    let mut storage = Storage::default();
    storage.write(storage.start().try_out(|run| _ = run.hold(Button::A, 51)).hold(Button::A, 40));
    assert_eq!((storage.values(), storage.backups()), ((51, 0), vec![]));
    assert!(!storage.is_assisted());
}

#[test]
fn going_back_writes_nothing_and_the_next_store_backs_up_what_it_displaces() {
    let mut storage = Storage::default();
    let mut run = storage.start();
    storage.write(run.try_out(|run| _ = run.hold(Button::B, 9)).hold(Button::Left, 5));
    assert_eq!((storage.values(), storage.backups()), ((0, 9), vec![]));
    storage.write(run.hold(Button::B, 2));
    storage.write(run.hold(Button::B, 1));
    assert_eq!((storage.values(), storage.backups()), ((0, 3), vec![(0, 9)]));
}

#[test]
fn a_save_that_is_undone_before_it_was_written_is_backed_up_too() {
    let mut storage = Storage::default();
    storage.write(storage.start().try_out(|run| _ = run.hold(Button::B, 9)).hold(Button::B, 2));
    assert_eq!((storage.values(), storage.backups()), ((0, 2), vec![(0, 9)]));
}

#[test]
fn two_consoles_keep_the_better_record_in_either_order() {
    for scores in [[51, 40], [40, 51]] {
        let mut storage = Storage::default();
        for (mut run, score) in [storage.start(), storage.start()].into_iter().zip(scores) {
            storage.write(run.hold(Button::A, score));
        }
        assert_eq!((storage.values(), storage.backups()), ((51, 0), vec![]));
    }
}

#[test]
fn merely_loading_an_old_high_score_protects_it_from_a_cart_that_knows_no_records() {
    let mut storage = Storage { save: plain_save(88, 1), ..Storage::default() };
    storage.write(&mut storage.start());
    assert_eq!(storage.save, plain_save(88, 1));
    storage.commit(&SaveChange::store(&[], &plain_save(5, 1)));
    assert_eq!(storage.values(), (88, 1));
    storage.commit(&SaveChange::store(&[], &plain_save(99, 1)));
    storage.commit(&SaveChange::store(&[], &[]));
    assert_eq!(storage.values(), (99, 0));
}

#[test]
fn a_restored_backup_brings_its_other_values_and_leaves_the_record() {
    let mut storage = Storage::default();
    let mut run = storage.start();
    run.hold(Button::A, 30).hold(Button::B, 4).tracker.restore(&plain_save(7, 1));
    assert_eq!(values(&run.tracker.start_run()), (30, 1));
    storage.write(&mut run);
    assert_eq!((storage.values(), storage.backups()), ((30, 1), vec![(30, 4)]));
}

#[test]
fn erasing_resets_a_record_after_a_backup() {
    for (button, left) in [(Button::X, 0), (Button::Y, 1)] {
        let mut storage = Storage::default();
        storage.write(storage.start().hold(Button::A, 30).hold(button, 20));
        assert_eq!((storage.values(), storage.backups()), ((left, 0), vec![(30, 0)]));
    }
}

#[test]
fn erasing_works_in_a_run_that_went_back_to_before_the_record() {
    let mut storage = Storage::default();
    let mut run = storage.start();
    storage.write(run.try_out(|run| _ = run.hold(Button::A, 30)).hold(Button::X, 1));
    assert_eq!((storage.values(), storage.backups()), ((0, 0), vec![(30, 0)]));
    assert_eq!(values(&run.tracker.starting_save()), (0, 0));
}

#[test]
fn a_record_that_changes_its_type_is_backed_up_first() {
    let mut storage = Storage::default();
    storage.write(storage.start().hold(Button::A, 30));
    storage.write(storage.start().hold(Button::Up, 1));
    assert_eq!((storage.values(), storage.backups()), ((3, 0), vec![(30, 0)]));
}

#[test]
fn a_record_is_assisted_until_a_clean_run_beats_it() {
    let mut storage = Storage::default();
    storage.write(storage.start().try_out(|_| {}).hold(Button::A, 10));
    storage.write(storage.start().hold(Button::A, 10).hold(Button::B, 1));
    assert!(storage.is_assisted());
    storage.write(storage.start().hold(Button::A, 11));
    assert!(!storage.is_assisted());
    assert_eq!(storage.records.labelled().map(|(label, _)| label).collect::<Vec<_>>(), ["Best"]);
}

#[test]
fn failed_writes_are_tried_again_before_newer_ones() {
    let mut storage = Storage::default();
    let mut run = storage.start();
    let failed = run.try_out(|run| _ = run.hold(Button::B, 9)).tracker.take_changes();
    run.hold(Button::B, 2).tracker.put_back(failed);
    storage.write(&mut run);
    assert_eq!((storage.values(), storage.backups()), ((0, 2), vec![(0, 9)]));
}

#[test]
fn records_leave_a_full_save_and_one_in_another_layout_as_they_are() {
    use dotori_sdk::abi::save::{Entry, encode};
    let mut storage = Storage::default();
    storage.write(storage.start().hold(Button::A, 3));
    let full = encode([Entry { name: b"a", value: &[0; 8184] }]);
    for save in [&full[..], b"another layout"] {
        assert_eq!(storage.records.apply_to(save), save);
    }
}

#[test]
fn the_stored_form_is_as_the_specification_shows() {
    let mut storage = Storage::default();
    storage.write(storage.start().try_out(|_| {}).hold(Button::A, 51));
    let bytes = storage.records.to_bytes();
    assert_eq!(bytes, b"\x01\x04best\x04Best\x04best\x01\x08\x01\x33\0\0\0");
    assert!(Records::from_bytes(&bytes[..bytes.len() - 1]).is_err());
}
