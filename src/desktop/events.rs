//! Turns the window's events into the shell's.

use dotori_sdk::PointerButton;
use winit::{
    event::{MouseButton, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

use super::viewport::Viewport;
use crate::shell::Event;

/// What has been learnt of the window so far.
#[derive(Debug, Default)]
pub struct Translator {
    /// `None` until it first has focus. A new window is told that it has none, which is no loss.
    focused: Option<bool>,
    covered: bool,
    /// The keys that are down, including those that already were when focus came.
    down: Vec<KeyCode>,
    pub viewport: Option<Viewport>,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent) -> Option<Event> {
        let was_present = self.is_present();
        match event {
            WindowEvent::CloseRequested => return Some(Event::Quit),
            WindowEvent::DroppedFile(path) => return Some(Event::Dropped(path)),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                return self.key(
                    event.physical_key,
                    event.state.is_pressed(),
                    event.repeat || is_synthetic,
                );
            }
            WindowEvent::CursorMoved { position, .. } => {
                return Some(Event::Pointer(self.viewport?.pixel_at(position.x, position.y)));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Left,
                    MouseButton::Right => PointerButton::Right,
                    _ => return None,
                };
                return Some(Event::Click(button, state.is_pressed()));
            }
            WindowEvent::Focused(false) if self.focused.is_none() => {}
            WindowEvent::Focused(focused) => {
                self.focused = Some(focused);
                self.down.retain(|_| focused);
            }
            WindowEvent::Occluded(covered) => self.covered = covered,
            WindowEvent::Resized(size) => self.viewport = Viewport::new(size.width, size.height),
            _ => {}
        }
        (self.is_present() != was_present).then_some(Event::Focus(!was_present))
    }

    /// The viewport, if any of the window can be seen.
    pub fn visible(&self) -> Option<Viewport> {
        self.viewport.filter(|_| !self.covered)
    }

    fn is_present(&self) -> bool {
        self.focused != Some(false) && self.visible().is_some()
    }

    /// A press is `faked` by key repeat, or by gaining focus while the key is down. X11 does not
    /// mark the first repeat after that, so the keys that are down are remembered.
    fn key(&mut self, key: PhysicalKey, down: bool, faked: bool) -> Option<Event> {
        let PhysicalKey::Code(code) = key else { return None };
        let was_down = self.down.contains(&code);
        self.down.retain(|&other| other != code);
        self.down.extend(down.then_some(code));
        (!down || !(faked || was_down)).then_some(Event::Key(code, down))
    }
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalSize;

    use super::*;

    fn translated<const N: usize>(events: [WindowEvent; N]) -> [Option<Event>; N] {
        let mut window = Translator { viewport: Viewport::new(640, 360), ..Translator::default() };
        events.map(|event| window.translate(event))
    }

    #[test]
    fn key_repeat_and_focus_fake_no_press_but_any_release_counts() {
        let mut window = Translator::default();
        let mut space = |down, faked| window.key(PhysicalKey::Code(KeyCode::Space), down, faked);
        assert_eq!([space(true, true), space(true, false)], [None, None]);
        assert_eq!(space(false, true), Some(Event::Key(KeyCode::Space, false)));
        assert_eq!(space(true, false), Some(Event::Key(KeyCode::Space, true)));
    }

    #[test]
    fn focus_is_not_lost_before_it_was_had() {
        let events = translated([false, true, false].map(WindowEvent::Focused));
        assert_eq!(events, [None, None, Some(Event::Focus(false))]);
    }

    #[test]
    fn a_covered_or_minimised_window_counts_as_having_no_focus() {
        let away_and_back = [Some(Event::Focus(false)), Some(Event::Focus(true))];
        assert_eq!(translated([true, false].map(WindowEvent::Occluded)), away_and_back);
        let resized = [0, 200].map(|side| WindowEvent::Resized(PhysicalSize::new(side, side)));
        assert_eq!(translated(resized), away_and_back);
    }
}
