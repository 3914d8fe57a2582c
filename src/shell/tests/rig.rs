//! A shell with a home folder of its own, and hands to work it.

use std::{fs, path::PathBuf, rc::Rc};

use dotori_machine::{Image, testing::assert_snapshot};
use dotori_sdk::{Color, SCREEN};
use tempfile::TempDir;

use super::carts::{self, Kite};
use crate::{
    Bundled,
    shell::{
        Console, Event, Options, Scene, Shell,
        input::{KeyCode, PadControl, testing},
        launcher::Launcher,
        play::{Session, Timeline},
    },
    storage::{Home, Library, Loaded, SaveFile},
};

/// A home folder, which outlives any number of shells.
#[derive(Clone)]
pub struct Disk {
    home: PathBuf,
    _folder: Option<Rc<TempDir>>,
}

impl Disk {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { home: folder.path().into(), _folder: Some(Rc::new(folder)) }
    }

    /// A home folder that another process looks after.
    pub fn at(home: impl Into<PathBuf>) -> Self {
        Self { home: home.into(), _folder: None }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn save(&self, id: &str) -> Vec<u8> {
        SaveFile::new(self.path("saves").join(id)).load().unwrap().save
    }

    pub fn start(&self, bundled: &'static [Bundled], shell: impl FnOnce(Console) -> Shell) -> Rig {
        let home = Home::at(&self.home);
        Rig {
            shell: shell(Console::new(Library::new(bundled, Some(&home)), home)),
            disk: self.clone(),
        }
    }

    /// The launcher, with the boot skipped.
    pub fn launch(&self) -> Rig {
        let mut rig = self.start(carts::BUNDLED, Shell::launching);
        rig.tap(&[KeyCode::Space]).launcher().wait_for_files();
        rig
    }

    /// A cart, from seed 7 unless the options give one.
    pub fn play_with(&self, cart: Loaded, options: Options) -> Rig {
        let options = Options { seed: options.seed.or(Some(7)), ..options };
        self.start(carts::BUNDLED, |console| Shell::playing(console, cart, options))
    }

    pub fn play(&self, cart: Loaded) -> Rig {
        self.play_with(cart, Options::default())
    }
}

pub struct Rig {
    pub shell: Shell,
    pub disk: Disk,
}

impl Rig {
    pub fn kite() -> Self {
        Disk::new().play(carts::kite())
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.shell.tick());
        self
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.shell.handle(event);
        self
    }

    /// Holds a key for so many ticks. The next tick sees it go up.
    pub fn hold(&mut self, key: KeyCode, ticks: u32) -> &mut Self {
        self.send(Event::Key(key, true)).wait(ticks).send(Event::Key(key, false))
    }

    /// Taps keys in turn, for two ticks each.
    pub fn tap(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |rig, &key| rig.hold(key, 1).wait(1))
    }

    pub fn tap_pad(&mut self, controls: &[PadControl]) -> &mut Self {
        self.send(Event::Pad(testing::plug_known(0, 1)));
        for &control in controls {
            for down in [true, false] {
                self.send(Event::Pad(testing::press(0, control, down))).wait(1);
            }
        }
        self
    }

    /// Opens the menu if need be, and chooses an item of its main page, by keyboard.
    pub fn choose(&mut self, label: &str) -> &mut Self {
        if self.shell.menu.is_none() {
            self.tap(&[KeyCode::Escape]);
        }
        let list = &self.shell.menu.as_ref().unwrap().main;
        let index = list.items.iter().position(|item| item.label == label).expect(label);
        let downs = (index + list.items.len() - list.cursor) % list.items.len();
        self.tap(&vec![KeyCode::ArrowDown; downs]).tap(&[KeyCode::Enter])
    }

    /// Finishes all background work, with no tick of the game.
    pub fn settle(&mut self) -> &mut Self {
        if let Scene::Playing(session) = &mut self.shell.scene {
            while session.is_catching_up() {
                session.work(&mut self.shell.console);
            }
        }
        self.shell.console.wait();
        self
    }

    /// Ticks until something that another thread does has happened.
    #[track_caller]
    pub fn until(&mut self, happened: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..30_000 {
            if happened(self) {
                return self;
            }
            self.wait(1);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("it never happened");
    }

    pub fn session(&self) -> &Session {
        self.shell.scene.session().expect("no cart is playing")
    }

    pub fn timeline(&self) -> &Timeline {
        self.session().timeline()
    }

    pub fn tick(&self) -> u32 {
        self.timeline().tick()
    }

    pub fn cart(&self) -> &Kite<1> {
        self.timeline().machine().unwrap().cart().unwrap()
    }

    /// The left edge of the square of [`carts::square`].
    pub fn square_x(&self) -> i32 {
        let frame = self.timeline().frame().unwrap();
        SCREEN.points().find(|&at| frame.color(at) == Some(Color::GOLD)).unwrap().x
    }

    pub fn launcher(&mut self) -> &mut Launcher {
        let Scene::Launcher(launcher) = &mut self.shell.scene else { panic!("no launcher") };
        launcher
    }

    /// The messages on the screen, a line each.
    pub fn notices(&self) -> String {
        self.shell.console.notices.shown().iter().map(|it| format!("{}\n", it.text)).collect()
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        assert!(self.notices().contains(words), "`{words}` is not in:\n{}", self.notices());
        self
    }

    pub fn picture(&mut self) -> Image {
        self.shell.picture().clone()
    }

    #[track_caller]
    pub fn snapshot(&mut self, name: &str) -> &mut Self {
        assert_snapshot(&format!("shell/{name}"), self.shell.picture());
        self
    }

    /// Ticks until the save is on disk.
    pub fn saved(&mut self) -> &mut Self {
        self.until(|rig| rig.session().is_saved())
    }

    /// The title of the question that the player is being asked.
    pub fn question(&self) -> Option<&str> {
        let list = &self.shell.menu.as_ref()?.main;
        list.question.as_ref().map(|_| list.title)
    }

    /// Quits, and gives the disk for the next shell.
    pub fn quit(self) -> Disk {
        self.shell.finish().unwrap();
        self.disk
    }
}
