//! The system menu. It changes settings itself, and hands everything else back as a command.

mod command;
mod controls;
mod cursor;
mod list;
mod pad_setup;
mod settings;
mod states;

use dotori_sdk::Button;

use self::list::Choice;
pub use self::{
    command::Command,
    controls::{ControlsPage, Row},
    list::List,
    pad_setup::{PadSetupPage, STEPS, Stage},
    settings::{Setting, SettingsPage},
    states::{Purpose, StatesPage},
};
use super::{
    Console,
    chimes::Chime,
    input::{Controls, Hotkey, Reading},
    launcher::{Caption, Captions},
    play::Session,
};

/// A page that opens from the main one.
pub enum Page {
    List(List),
    States(Box<StatesPage>),
    Settings(SettingsPage),
    Controls(ControlsPage),
    PadSetup(PadSetupPage),
}

pub struct Menu {
    pub main: List,
    pub page: Option<Page>,
    /// The title of the paused game.
    pub title: Caption,
}

impl Menu {
    /// The menu over a game, or else over the launcher.
    pub fn new(session: Option<&Session>) -> Self {
        let cart = session.map(Session::cart);
        let captions = cart.map(|cart| Captions::new(cart.game.info(), cart.cartridge.as_ref()));
        Self { main: List::main(session), page: None, title: captions.unwrap_or_default().title }
    }

    /// A menu that is one question.
    pub fn asking(question: List) -> Self {
        Self { main: question, ..Self::new(None) }
    }

    /// The offer to set up a player's gamepad, over the launcher.
    pub fn offering_pad_setup(player: usize) -> Self {
        Self { page: Some(Page::PadSetup(PadSetupPage::offer(player))), ..Self::new(None) }
    }

    /// Whether it waits for a press, whatever that is bound to.
    pub fn is_listening(&self) -> bool {
        match &self.page {
            Some(Page::Controls(page)) => page.listening.is_some(),
            Some(Page::PadSetup(_)) => true,
            _ => false,
        }
    }

    /// Stands in for [`tick`](Self::tick) while it is listening.
    pub fn listen(&mut self, controls: &mut Controls, console: &mut Console) -> Option<Command> {
        match &mut self.page {
            Some(Page::Controls(page)) => {
                page.listen(controls.take_presses().first(), console);
                None
            }
            Some(Page::PadSetup(page)) => {
                let is_done = page.listen(controls, console);
                let resumes = is_done && page.is_offer;
                self.page.take_if(|_| is_done);
                resumes.then_some(Command::Resume)
            }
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
            Some(Page::Controls(page)) => {
                self.page = Some(Page::PadSetup(page.tick(pad, console)?));
                return None;
            }
            Some(Page::PadSetup(_)) => return None,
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
            Choice::Controls => Page::Controls(ControlsPage::new(session, reading.last_pad)),
        });
        None
    }
}
