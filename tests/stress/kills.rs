//! `kill -9` in the middle of a write leaves the old file or the new one.

use std::{collections::BTreeSet, fs, path::Path, thread};

use dotori_machine::{Image, Replay};

use crate::{
    ambush::{Ambush, partial_files},
    harness::{Console, Desktop, numbers_after},
    modules::{IDLE, Wat},
};

/// Kills go on until there have been `least`, and a tenth of that number have cut a write short.
/// `kill` gives whether the file is the new one.
fn kill_until(least: usize, folder: &Path, most_partial: usize, mut kill: impl FnMut() -> bool) {
    let (mut kills, mut inside, mut new, mut seen) = (0, 0, 0, BTreeSet::new());
    while kills < least || inside < least.div_ceil(10) || new == 0 || new == kills {
        assert!(
            kills < 2 * least + 100,
            "of {kills} kills, {inside} cut a write and {new} came after it"
        );
        kills += 1;
        new += usize::from(kill());
        let partial = partial_files(folder);
        assert!(partial.len() <= most_partial, "they pile up: {partial:?}");
        inside += usize::from(partial.iter().any(|name| !seen.contains(name)));
        seen.extend(partial);
    }
    let old = kills - new;
    println!("{kills} kills: {inside} left a partial file, {old} the old file and {new} the new");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_save_is_always_the_old_one_or_the_new_one() {
    let desktop = Desktop::start();
    let folder = desktop.home().join("saves/hoarder");
    desktop.run("run hoarder --mute --frames 1");
    // What the save may hold. Each console is the judge of the one that was killed before it.
    let mut allowed = vec![1];
    let mut on_disk = fs::read(folder.join("current.save")).unwrap();
    let mut judge = |log: &str| {
        let started = numbers_after(log, "started with");
        assert!(!log.contains("warning") && allowed.contains(&started[0]), "{allowed:?}\n{log}");
        allowed = [started, numbers_after(log, "stored")].concat();
    };
    kill_until(300, &folder, 2, || {
        let ambush = Ambush::lay(&folder);
        let mut command = desktop.console("run hoarder --mute --scale 1 --frames 1000000");
        let mut console = Console::start(&desktop, &mut command);
        ambush.spring(8, &mut console.process.0);
        judge(&console.log());
        let now = fs::read(folder.join("current.save")).unwrap();
        assert_eq!(now.len(), 18 + 8192);
        now != std::mem::replace(&mut on_disk, now.clone())
    });
    judge(&desktop.run("run hoarder --mute --frames 1"));
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["current.save", "lock", "previous.save"]);
}

/// Taps a key, and kills the console as it then writes in `folder`.
fn kill_after(key: &str, desktop: &Desktop, mut console: Console<'_>, folder: &Path, changes: u64) {
    let ambush = Ambush::lay(folder);
    thread::scope(|scope| {
        scope.spawn(|| desktop.xdotool(&format!("key {key}")));
        ambush.spring(changes, &mut console.process.0);
    });
    assert_eq!(console.log(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_state_is_always_whole_with_its_own_cartridge_and_picture() {
    let desktop = Desktop::start();
    let folder = desktop.home().join("states/test");
    let mut build = 0;
    let mut kept = None;
    fs::create_dir_all(&folder).unwrap();
    kill_until(15, &folder, 3, || {
        // Each build clears the screen with a red of its own.
        build += 1;
        let items = &format!(r#"(data (i32.const 0) "\23\00\{build:02x}\00\00")"#);
        let cart = Wat { items, draw: "(i64.const 0x05_00000000)", ..IDLE };
        fs::write(desktop.path("red.cart"), cart.file()).unwrap();
        // With every slot taken, the menu offers the oldest, which is the first.
        for slot in kept.map_or(1, |_| 2)..=6 {
            fs::write(folder.join(format!("{slot}.replay")), "dotori-replay 1").unwrap();
        }
        let console = desktop.open("run red.cart --scale 1");
        console.steer("Escape Down Down Return Return");
        kill_after("Return", &desktop, console, &folder, 12);

        let text = fs::read_to_string(folder.join("1.replay")).unwrap();
        let Some((_, copy)) = text.split_once("# Made with ") else {
            assert_eq!((kept, &*text), (None, "dotori-replay 1"));
            return false;
        };
        let copy = dotori_cartridge::Cartridge::open(folder.join(copy.trim_end())).unwrap();
        let game = copy.game().unwrap();
        let replay = text.parse::<Replay>().unwrap();
        assert!(replay.verify(&game).unwrap().checks > 0);
        let red = |image: Image| image.get((0, 0)).unwrap().r;
        let made_by = red(replay.start(&game).unwrap().draw().unwrap().to_image());
        assert!([kept, Some(build)].contains(&Some(made_by)), "{made_by} after {kept:?}");
        if let Ok(png) = fs::read(folder.join("1.png")) {
            assert_eq!(red(Image::from_png(&png).unwrap()), made_by);
        }
        kept = Some(made_by);
        made_by == build
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_settings_are_always_the_old_ones_or_the_new_ones() {
    let desktop = Desktop::start();
    let folder = desktop.home();
    let path = desktop.home().join("settings.toml");
    let text = |on| format!("fullscreen = {on}\n{}", "# A line of my own.\n".repeat(500));
    fs::create_dir_all(&folder).unwrap();
    kill_until(20, &folder, 1, || {
        fs::write(&path, text(false)).unwrap();
        kill_after("F11", &desktop, desktop.open("run pattern --scale 1"), &folder, 3);
        let found = fs::read_to_string(&path).unwrap();
        assert!([text(false), text(true)].contains(&found), "{found}");
        found == text(true)
    });
}
