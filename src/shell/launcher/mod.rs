//! The shelf of cartridges, and the television that shows the chosen one.

mod captions;
mod demo;
mod entry;

use dotori_machine::Info;
use dotori_sdk::{Button, Pad};

pub use self::{
    captions::{Caption, Captions},
    demo::Demo,
    entry::{Entry, SHELF_LABEL},
};
use super::{Console, chimes::Chime, worker::Worker};
use crate::storage::Loaded;

/// How many cartridges the shelf shows at once.
pub const IN_VIEW: usize = 5;
/// Ticks for which the label shows before the demo. Nothing is loaded for a cart that is passed by.
const LABEL_TICKS: u32 = 45;
/// Ticks from choosing a cartridge to playing it.
pub const INSERT_TICKS: u32 = 18;

pub struct Launcher {
    pub entries: Vec<Entry>,
    pub cursor: usize,
    /// Ticks since the cursor moved.
    pub rested: u32,
    /// The first entry in view, which the shelf slides towards.
    first: usize,
    pub scroll: f32,
    pub demo: Option<Demo>,
    /// The chosen cart, and the ticks since it was chosen.
    pub inserting: Option<(Loaded, u32)>,
    files: Worker<Entry>,
    /// The id and version to put the cursor on when their file has been read.
    wanted: Option<(String, String)>,
}

impl Launcher {
    /// A shelf with the cursor on the cart `wanted`, if that is on it.
    pub fn new(console: &Console, wanted: Option<&Info>) -> Self {
        let mut files = Worker::default();
        for path in console.library.installed() {
            files.submit(|| Entry::file(path));
        }
        let mut launcher = Self {
            entries: Vec::new(),
            cursor: 0,
            rested: 0,
            first: 0,
            scroll: 0.0,
            demo: None,
            inserting: None,
            files,
            wanted: wanted.map(|info| (info.id.clone(), info.version.clone())),
        };
        console.library.bundled().iter().for_each(|&cart| launcher.add(Entry::bundled(cart)));
        launcher
    }

    pub fn chosen(&self) -> Option<&Entry> {
        self.entries.get(self.cursor)
    }

    /// Whether another cartridge on the shelf has the same id.
    pub fn has_namesake(&self, entry: &Entry) -> bool {
        self.entries.iter().filter(|other| other.info.id == entry.info.id).count() > 1
    }

    #[cfg(test)]
    pub fn wait_for_files(&mut self) {
        while let Some(entry) = self.files.wait() {
            self.add(entry);
        }
    }

    /// Runs a tick. Returns the cart to play, once one is in.
    pub fn tick(&mut self, pad: Pad, console: &mut Console) -> Option<Loaded> {
        while let Some(entry) = self.files.poll() {
            self.add(entry);
        }
        self.rested = self.rested.wrapping_add(1);
        self.scroll += (self.first as f32 - self.scroll) * 0.25;
        self.demo = self.demo.take().and_then(Demo::advanced);
        if let Some((_, ticks)) = &mut self.inserting {
            *ticks += 1;
            return self.inserting.take_if(|it| it.1 == INSERT_TICKS).map(|(cart, _)| cart);
        }

        let count = self.entries.len();
        for (button, step) in [(Button::Left, count.saturating_sub(1)), (Button::Right, 1)] {
            if pad.repeated(button) && count > 1 {
                self.wanted = None;
                self.move_to((self.cursor + step) % count);
                console.chimes.play(Chime::Move);
            }
        }
        let entry = self.entries.get_mut(self.cursor)?;
        if pad.pressed(Button::A | Button::Start) {
            self.inserting = entry.load().map(|cart| (cart, 0));
            console.chimes.play(if self.inserting.is_some() {
                Chime::Insert
            } else {
                Chime::Refuse
            });
        } else if self.rested == LABEL_TICKS {
            self.demo = entry.load().and_then(|cart| Demo::start(&cart.game));
        }
        None
    }

    fn add(&mut self, entry: Entry) {
        let is_wanted = self.wanted.as_ref().is_some_and(|(id, _)| *id == entry.info.id);
        // Another version holds the cursor only until the very one is found.
        self.wanted.take_if(|(_, version)| is_wanted && *version == entry.info.version);
        self.entries.push(entry);
        if is_wanted {
            self.move_to(self.entries.len() - 1);
            self.scroll = self.first as f32;
        }
    }

    fn move_to(&mut self, cursor: usize) {
        (self.cursor, self.rested, self.demo) = (cursor, 0, None);
        // The next cartridge stays in view on either side.
        let first =
            self.first.clamp((cursor + 2).saturating_sub(IN_VIEW), cursor.saturating_sub(1));
        self.first = first.min(self.entries.len().saturating_sub(IN_VIEW));
    }
}
