//! What the shell does with each build of a watched cart.

use super::{
    MemoryStore,
    carts::{self, square},
    rig::Rig,
};
use crate::{Event, LoadedCart, Options, Rebuild, input::Key::*};

fn watching() -> Rig {
    let mut rig = MemoryStore::new().boot(carts::BUNDLED);
    rig.shell.watch(Options::default());
    rig
}

fn build(rig: &mut Rig, stride: i32, frail: bool) -> &mut Rig {
    let cart = LoadedCart::from_cartridge(square("square", "1", stride, frail)).unwrap();
    rig.send(Event::Rebuild(Rebuild::Building)).send(Event::Rebuild(Rebuild::Built(cart))).settle()
}

#[test]
fn a_build_with_a_new_id_keeps_the_moment_and_gets_that_ids_states() {
    let mut rig = watching();
    build(&mut rig, 1, false).hold(Right, 20);
    let renamed = LoadedCart::from_cartridge(square("cube", "1", 2, false)).unwrap();
    rig.send(Event::Rebuild(Rebuild::Built(renamed))).settle();
    assert_eq!((rig.square_x(), rig.session().folder()), (40, "cube"));
}

#[test]
fn a_new_build_is_brought_to_the_same_moment_and_never_saves() {
    let mut rig = watching();
    build(&mut rig, 1, false).hold(Right, 20).tap(&[Space]).wait(400);
    assert_eq!((build(&mut rig, 3, false).tick(), rig.square_x()), (422, 60));
    rig.timeline().recording().verify(&rig.session().cart().game).unwrap();
    assert!(!rig.quit().has("saves"));
}

#[test]
fn the_last_good_build_plays_on_under_an_error_until_it_is_mended() {
    let mut rig = watching();
    rig.send(Event::Rebuild(Rebuild::Failed("error: first".into())));
    build(rig.wait(5), 1, false)
        .wait(10)
        .send(Event::Rebuild(Rebuild::Failed("error: second".into())));
    let is_bare = |rig: &mut Rig| rig.picture() == rig.timeline().frame().unwrap().to_image();
    assert_eq!((rig.wait(10).tick(), is_bare(&mut rig)), (20, false));
    assert!(is_bare(build(&mut rig, 1, false).wait(200)));
}

#[test]
fn a_build_that_crashes_on_the_way_loses_none_of_the_inputs() {
    let mut rig = watching();
    build(&mut rig, 1, false).wait(4).tap(&[V]).hold(Right, 30);
    assert_eq!(build(&mut rig, 1, true).wait(9).timeline().crash().unwrap().tick, 5);
    assert_eq!((build(&mut rig, 2, false).tick(), rig.square_x()), (36, 60));
}

#[test]
fn while_the_author_is_in_the_editor_the_game_waits_in_plain_sight() {
    let mut rig = watching();
    build(&mut rig, 1, false).hold(Right, 10).send(Event::Focus(false)).wait(50);
    assert_eq!((build(&mut rig, 2, false).tick(), rig.square_x()), (10, 20));
    assert!(rig.shell.menu.is_none());
    assert_eq!(rig.send(Event::Focus(true)).wait(5).tick(), 15);
}
