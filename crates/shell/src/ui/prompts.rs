//! Shows which key or button does a thing, as it is bound now.

use dotori_sdk::prelude::*;

use super::{View, assets, widgets::TEXT};
use crate::input::{Action, Control, Device, Group, Hotkey, PadControl, Slot};

const GAP: i32 = 9;
/// The top of the text along the bottom of the screen.
pub const FOOTER: i32 = SCREEN.h - 11;

/// The picture of a control.
#[derive(Clone, Debug)]
pub enum Cap {
    Named(String),
    /// One of a gamepad's four face buttons, whose letters differ from make to make.
    Face(Direction),
}

impl From<Control> for Cap {
    fn from(control: Control) -> Self {
        match control {
            Control::Pad(PadControl::North) => Self::Face(Direction::Up),
            Control::Pad(PadControl::East) => Self::Face(Direction::Right),
            Control::Pad(PadControl::South) => Self::Face(Direction::Down),
            Control::Pad(PadControl::West) => Self::Face(Direction::Left),
            _ => Self::Named(control.label()),
        }
    }
}

impl Cap {
    fn width(&self) -> i32 {
        match self {
            Self::Named(name) => TEXT.measure(name).w + 6,
            Self::Face(_) => 11,
        }
    }

    /// Draws it beside text whose top is at `at`.
    fn draw(&self, screen: &mut Screen, at: Point) {
        match self {
            Self::Named(name) => {
                screen.nine_slice(assets::KEYCAP, 3, (at.x, at.y - 1, self.width(), 11));
                screen.text(name, (at.x + 3, at.y), Color::INK);
            }
            Self::Face(lit) => {
                for way in [Direction::Up, Direction::Right, Direction::Down, Direction::Left] {
                    let center = at + Point::new(5, 4);
                    let color = if way == *lit { Color::YELLOW } else { Color::GRAY };
                    screen.fill_circle(
                        center + way.step() * 3,
                        if way == *lit { 2 } else { 1 },
                        color,
                    );
                }
            }
        }
    }
}

/// A control, and what it does.
#[derive(Clone, Debug)]
pub struct Prompt {
    pub cap: Cap,
    pub text: &'static str,
}

impl Prompt {
    fn width(&self) -> i32 {
        self.cap.width() + 3 + TEXT.measure(self.text).w
    }
}

/// How wide a line of prompts is.
pub fn width(prompts: &[Prompt]) -> i32 {
    prompts.iter().map(|prompt| prompt.width() + GAP).sum::<i32>() - GAP
}

/// Draws a line of prompts from its top-left corner.
pub fn draw(screen: &mut Screen, prompts: &[Prompt], mut at: Point) {
    for prompt in prompts {
        // A pad's glyph goes first and in gold, or it would be taken for another key.
        if prompt.text.is_ascii() {
            prompt.cap.draw(screen, at);
            screen.text(
                prompt.text,
                at + Point::new(prompt.cap.width() + 3, 0),
                TEXT.shadow(Color::INK),
            );
        } else {
            screen.text(prompt.text, at, Color::GOLD);
            prompt.cap.draw(screen, at + Point::new(prompt.width() - prompt.cap.width(), 0));
        }
        at.x += prompt.width() + GAP;
    }
}

/// Draws the prompts that have a control along the bottom of the screen.
pub fn draw_footer(screen: &mut Screen, prompts: impl IntoIterator<Item = Option<Prompt>>) {
    let prompts: Vec<_> = prompts.into_iter().flatten().collect();
    draw(screen, &prompts, Point::new((SCREEN.w - width(&prompts)) / 2, FOOTER));
}

pub fn clear_footer(screen: &mut Screen) {
    screen.fill_rect((0, FOOTER - 4, SCREEN.w, SCREEN.h), Color::INK);
}

impl View<'_> {
    /// The first control of a player's action on a device.
    pub fn control(&self, device: Device, player: usize, action: Action) -> Option<Control> {
        let group = match (action, device, self.scene.players()) {
            (Action::Hotkey(_), ..) => Group::Console,
            (_, Device::Keys, 1) => Group::Solo,
            _ => Group::Player(player),
        };
        self.settings.bindings.get(Slot { device, group, action }).first().copied()
    }

    /// The prompt for an action, on the device that was used last.
    pub fn prompt(&self, action: impl Into<Action>, text: &'static str) -> Option<Prompt> {
        Some(Prompt { cap: self.control(self.controls.device(), 0, action.into())?.into(), text })
    }

    pub fn confirm(&self, text: &'static str) -> Option<Prompt> {
        let on_keys = self.controls.device() == Device::Keys;
        self.prompt(if on_keys { Button::Start } else { Button::A }, text)
    }

    pub fn back(&self, text: &'static str) -> Option<Prompt> {
        match self.controls.device() {
            Device::Keys => self.prompt(Hotkey::Menu, text),
            Device::Pads => self.prompt(Button::B, text),
        }
    }
}
