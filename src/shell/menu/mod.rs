//! The system menu. It changes settings itself, and hands everything else back as a command.

mod command;
mod controls;
mod cursor;
mod list;
mod settings;
mod states;

use dotori_sdk::Button;

use self::list::Choice;
pub use self::{
    command::Command,
    controls::{ControlsPage, Row},
    list::List,
    settings::{Setting, SettingsPage},
    states::{Purpose, StatesPage},
};
use super::{
    Console,
    chimes::Chime,
    input::{Hotkey, Reading},
    play::Session,
};

/// A page that opens from the main one.
pub enum Page {
    List(List),
    States(Box<StatesPage>),
    Settings(SettingsPage),
    Controls(ControlsPage),
}

pub struct Menu {
    pub main: List,
    pub page: Option<Page>,
}

impl Menu {
    /// The menu over a game, or else over the launcher.
    pub fn new(session: Option<&Session>) -> Self {
        Self { main: List::main(session), page: None }
    }

    /// A menu that is one question.
    pub fn asking(question: List) -> Self {
        Self { main: question, page: None }
    }

    pub fn is_listening(&self) -> bool {
        matches!(&self.page, Some(Page::Controls(page)) if page.listening.is_some())
    }

    /// The page of controls, while it waits for a press to bind.
    pub fn listener(&mut self) -> Option<&mut ControlsPage> {
        match &mut self.page {
            Some(Page::Controls(page)) if page.listening.is_some() => Some(page),
            _ => None,
        }
    }

    pub fn tick(
        &mut self,
        reading: &Reading,
        session: Option<&Session>,
        console: &mut Console,
    ) -> Option<Command> {
        let pad = reading.menu;
        if reading.pressed(Hotkey::Menu) || pad.pressed(Button::B) {
            console.chimes.play(Chime::Back);
            return self.page.take().is_none().then_some(Command::Resume);
        }
        let choice = match &mut self.page {
            None => self.main.tick(pad, console)?,
            Some(Page::List(list)) => list.tick(pad, console)?,
            Some(Page::States(page)) => return page.tick(pad, console),
            Some(Page::Settings(page)) => return page.tick(pad, console),
            Some(Page::Controls(page)) => return page.tick(pad, console),
        };
        console.chimes.play(Chime::Choose);
        self.page = Some(match choice {
            Choice::Do(command) => return Some(command),
            Choice::States(purpose) => {
                Page::States(Box::new(StatesPage::new(purpose, session?, console)))
            }
            Choice::Backups => Page::List(List::backups(session?)),
            Choice::Captures => Page::List(List::captures()),
            Choice::Settings => Page::Settings(SettingsPage::default()),
            Choice::Controls => Page::Controls(ControlsPage::new(session)),
        });
        None
    }
}
