//! What the shell does with each build of a watched cart.

use super::{
    carts::{self, square},
    rig::{Disk, Rig},
};
use crate::{
    shell::{Event, Options, Scene, Shell, input::KeyCode::*},
    storage::Loaded,
    watch::Rebuild,
};

fn watching() -> Rig {
    let options = Box::new(Options { watch: true, ..Options::default() });
    Disk::new().start(carts::BUNDLED, |console| Shell {
        scene: Scene::Building(options),
        ..Shell::launching(console)
    })
}

fn build(rig: &mut Rig, stride: i32, frail: bool) -> &mut Rig {
    rig.shell.hear(Rebuild::Building);
    rig.shell.hear(Rebuild::Built(
        Loaded::from_cartridge(square("square", "1", stride, frail)).unwrap(),
    ));
    rig.settle()
}

#[test]
fn a_new_build_is_brought_to_the_same_moment_and_never_saves() {
    let mut rig = watching();
    build(&mut rig, 1, false).hold(ArrowRight, 20).tap(&[Space]).wait(400);
    assert_eq!((build(&mut rig, 3, false).tick(), rig.square_x()), (422, 60));
    rig.timeline().recording().verify(&rig.session().cart().game).unwrap();
    assert!(!rig.quit().path("saves").exists());
}

#[test]
fn the_last_good_build_plays_on_under_an_error_until_it_is_mended() {
    let mut rig = watching();
    rig.shell.hear(Rebuild::Failed("error: first".into()));
    build(rig.wait(5), 1, false).wait(10).shell.hear(Rebuild::Failed("error: second".into()));
    let is_bare = |rig: &mut Rig| rig.picture() == rig.timeline().frame().unwrap().to_image();
    assert_eq!((rig.wait(10).tick(), is_bare(&mut rig)), (20, false));
    assert!(is_bare(build(&mut rig, 1, false).wait(200)));
}

#[test]
fn a_build_that_crashes_on_the_way_loses_none_of_the_inputs() {
    let mut rig = watching();
    build(&mut rig, 1, false).wait(4).tap(&[KeyV]).hold(ArrowRight, 30);
    assert_eq!(build(&mut rig, 1, true).wait(9).timeline().crash().unwrap().tick, 5);
    assert_eq!((build(&mut rig, 2, false).tick(), rig.square_x()), (36, 60));
}

#[test]
fn while_the_author_is_in_the_editor_the_game_waits_in_plain_sight() {
    let mut rig = watching();
    build(&mut rig, 1, false).hold(ArrowRight, 10).send(Event::Focus(false)).wait(50);
    assert_eq!((build(&mut rig, 2, false).tick(), rig.square_x()), (10, 20));
    assert!(rig.shell.menu.is_none());
    assert_eq!(rig.send(Event::Focus(true)).wait(5).tick(), 15);
}
