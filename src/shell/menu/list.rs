//! The pages that are a list of things to choose.

use dotori_machine::Info;
use dotori_sdk::{Button, Pad, Sprite};

use super::{
    Command, Purpose,
    cursor::{confirms, move_cursor, step},
};
use crate::{
    shell::{
        Console,
        capture::Capture,
        firmware::assets::icons,
        notices::sentence,
        play::{Answer, Session},
        save_text::backup_text,
        times::age,
    },
    storage::Owner,
};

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
    /// A line in small print below the label, or nothing.
    pub detail: String,
    choice: Choice,
}

pub struct List {
    pub title: &'static str,
    /// Explains the page, if it needs that.
    pub help: &'static str,
    /// What its items answer, if it is a question.
    pub question: Option<String>,
    pub items: Vec<Item>,
    pub cursor: usize,
}

fn item(icon: Sprite, label: impl Into<String>, choice: Choice) -> Item {
    Item { icon, label: label.into(), detail: String::new(), choice }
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
        Self::new(if session.is_some() { "Paused" } else { "Menu" }, "", items)
    }

    fn new(title: &'static str, help: &'static str, items: Vec<Item>) -> Self {
        Self { title, help, question: None, items, cursor: 0 }
    }

    /// Asks a player who is leaving what to do about a save or recording that cannot be written.
    pub fn unsaved(error: &anyhow::Error, is_retry: bool) -> Self {
        let items = vec![
            item(icons::SAVE, "Try again", Choice::Do(Command::RetryLeaving)),
            item(icons::RESUME, "Keep playing", Choice::Do(Command::Resume)),
            item(icons::WARNING, "Leave without saving", Choice::Do(Command::LeaveUnsaved)),
        ];
        let title = if is_retry { "Still not saved" } else { "Not saved" };
        let question = Some(format!("{}.", sentence(&format!("{error:#}"))));
        Self { question, ..Self::new(title, "", items) }
    }

    /// Asks whether a cartridge should share the save of the last game to use its id.
    pub fn same_game(cart: &Info, rival: Owner) -> Self {
        let name = |title: &str, author: &str| match author {
            "" => format!("\"{title}\""),
            _ => format!("\"{title}\" by {author}"),
        };
        let question = Some(format!(
            "Is {} a new version of {}? Both have the id {}.",
            name(&cart.title, &cart.author),
            name(&rival.title, &rival.author),
            cart.id
        ));
        let answer = |icon, label, answer| item(icon, label, Choice::Do(Command::Start(answer)));
        let items = vec![
            answer(icons::RESUME, "No, give it a save of its own", Answer::DifferentGame),
            answer(icons::LOAD, "Yes, share that game's save", Answer::NewVersionOf(rival)),
        ];
        Self { question, ..Self::new("Same game?", "", items) }
    }

    pub(super) fn captures() -> Self {
        let capture = |icon, label, kind| item(icon, label, Choice::Do(Command::Capture(kind)));
        let items = vec![
            capture(icons::SCREENSHOT, "Screenshot", Capture::Screenshot),
            capture(icons::GIF, "GIF of the last ten seconds", Capture::Gif),
            capture(icons::REPLAY, "Replay of the whole run", Capture::Replay),
        ];
        Self::new("Capture", "Each shows the game alone, with no menu.", items)
    }

    pub(super) fn backups(session: &Session) -> Self {
        let present = session.saves().starting_save();
        let items = session.backups().map(|backup| {
            let label = format!("Save {}, set aside {}", backup.number, age(backup.written));
            let detail = backup_text(&backup.data, &present, session.saves().records());
            Item { detail, ..item(icons::BACKUPS, label, Choice::Do(Command::RestoreSave(backup))) }
        });
        let help =
            "The game restarts with the one you choose. Your present save and records are kept.";
        Self::new("Backups", help, items.collect())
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
