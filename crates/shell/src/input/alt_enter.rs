//! Alt+Enter, which toggles fullscreen in most games.

use super::{Bindings, Control, Key};

/// Watches the keys for the chord.
#[derive(Debug, Default)]
pub struct AltEnter {
    held_alts: Vec<Key>,
}

impl AltEnter {
    /// Whether this change of a key completes the chord. An Alt that the player has bound is a
    /// button like any other, and makes no chord.
    pub fn completes(&mut self, key: Key, down: bool, bindings: &Bindings) -> bool {
        if matches!(key, Key::AltLeft | Key::AltRight) {
            self.held_alts.retain(|&other| other != key);
            if down && bindings.slots_of(Control::Key(key)).next().is_none() {
                self.held_alts.push(key);
            }
        }
        down && matches!(key, Key::Enter | Key::NumpadEnter) && !self.held_alts.is_empty()
    }

    /// Call it when focus is lost. After Alt+Tab, the release goes to another window.
    pub fn release_all(&mut self) {
        self.held_alts.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alt_that_was_released_here_or_elsewhere_makes_no_chord() {
        let bindings = Bindings::default();
        let releases: [fn(&mut AltEnter); 2] = [
            |chord| _ = chord.completes(Key::AltLeft, false, &Bindings::default()),
            AltEnter::release_all,
        ];
        for release in releases {
            let mut chord = AltEnter::default();
            chord.completes(Key::AltLeft, true, &bindings);
            assert!(chord.completes(Key::Enter, true, &bindings));
            release(&mut chord);
            assert!(!chord.completes(Key::Enter, true, &bindings));
        }
    }
}
