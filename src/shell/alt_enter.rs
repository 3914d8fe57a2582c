//! Alt+Enter, which toggles fullscreen in most games.

use super::{
    Event,
    input::{Bindings, Control, KeyCode},
};

/// Watches the keys for the chord.
#[derive(Debug, Default)]
pub struct AltEnter {
    held_alts: Vec<KeyCode>,
}

impl AltEnter {
    /// Whether this event completes the chord. An Alt that the player has bound is a button like
    /// any other, and makes no chord.
    pub fn is_pressed(&mut self, event: &Event, bindings: &Bindings) -> bool {
        match *event {
            Event::Key(alt @ (KeyCode::AltLeft | KeyCode::AltRight), down) => {
                self.held_alts.retain(|&other| other != alt);
                if down && bindings.slots_of(Control::Key(alt)).next().is_none() {
                    self.held_alts.push(alt);
                }
            }
            Event::Key(KeyCode::Enter | KeyCode::NumpadEnter, true) => {
                return !self.held_alts.is_empty();
            }
            // After Alt+Tab, the release goes to another window.
            Event::Focus(false) => self.held_alts.clear(),
            _ => {}
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alt_that_was_released_here_or_elsewhere_makes_no_chord() {
        let bindings = Bindings::default();
        let enter = Event::Key(KeyCode::Enter, true);
        for release in [Event::Key(KeyCode::AltLeft, false), Event::Focus(false)] {
            let mut chord = AltEnter::default();
            chord.is_pressed(&Event::Key(KeyCode::AltLeft, true), &bindings);
            assert!(chord.is_pressed(&enter, &bindings));
            chord.is_pressed(&release, &bindings);
            assert!(!chord.is_pressed(&enter, &bindings));
        }
    }
}
