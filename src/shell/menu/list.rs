//! The pages that are a list of things to choose.

use dotori_sdk::{Button, Pad, Sprite};

use super::{
    Command, Purpose,
    cursor::{confirms, move_cursor, step},
};
use crate::shell::{Console, capture::Capture, firmware::assets::icons, play::Session, times::age};

#[derive(Clone, Debug)]
pub(super) enum Choice {
    Do(Command),
    States(Purpose),
    Backups,
    Captures,
    Settings,
    Controls,
}

pub struct Item {
    pub icon: Sprite,
    pub label: String,
    choice: Choice,
}

pub struct List {
    pub title: &'static str,
    /// Explains the page, if it needs that.
    pub help: &'static str,
    pub items: Vec<Item>,
    pub cursor: usize,
}

fn item(icon: Sprite, label: impl Into<String>, choice: Choice) -> Item {
    Item { icon, label: label.into(), choice }
}

impl List {
    pub(super) fn main(session: Option<&Session>) -> Self {
        use Choice::*;
        let mut items = vec![item(icons::RESUME, "Resume", Do(Command::Resume))];
        if let Some(session) = session {
            items.push(item(icons::RESTART, "Restart", Do(Command::Restart)));
            items.push(item(icons::SAVE, "Save state", States(Purpose::Save)));
            items.push(item(icons::LOAD, "Load state", States(Purpose::Load)));
            if session.backups().next().is_some() {
                items.push(item(icons::BACKUPS, "Backups", Backups));
            }
            items.push(item(icons::CAPTURE, "Capture", Captures));
        }
        items.push(item(icons::CONTROLS, "Controls", Controls));
        items.push(item(icons::SETTINGS, "Settings", Settings));
        items.extend(session.map(|_| item(icons::LAUNCHER, "Launcher", Do(Command::Launcher))));
        items.push(item(icons::QUIT, "Quit", Do(Command::Quit)));
        Self {
            title: if session.is_some() { "Paused" } else { "Menu" },
            help: "",
            items,
            cursor: 0,
        }
    }

    pub(super) fn captures() -> Self {
        let capture = |icon, label, kind| item(icon, label, Choice::Do(Command::Capture(kind)));
        let items = vec![
            capture(icons::SCREENSHOT, "Screenshot", Capture::Screenshot),
            capture(icons::GIF, "GIF of the last ten seconds", Capture::Gif),
            capture(icons::REPLAY, "Replay of the whole run", Capture::Replay),
        ];
        Self {
            title: "Capture",
            help: "Each shows the game alone, with no menu.",
            items,
            cursor: 0,
        }
    }

    pub(super) fn backups(session: &Session) -> Self {
        let items = session.backups().map(|backup| {
            let label = format!("Save {}, set aside {}", backup.number, age(backup.written));
            item(icons::BACKUPS, label, Choice::Do(Command::RestoreSave(backup)))
        });
        let help = "The game restarts with the one you choose. Your present save joins this list.";
        Self { title: "Backups", help, items: items.collect(), cursor: 0 }
    }

    pub(super) fn tick(&mut self, pad: Pad, console: &mut Console) -> Option<Choice> {
        move_cursor(
            &mut self.cursor,
            step(pad, Button::Up, Button::Down),
            self.items.len(),
            console,
        );
        self.items.get(self.cursor).filter(|_| confirms(pad)).map(|item| item.choice.clone())
    }
}
