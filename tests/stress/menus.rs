//! Works the console's menus from outside.

use crate::harness::{Console, eventually};

impl Console<'_> {
    /// Taps keys in a menu. Each waits until the last has changed the picture, since a console that
    /// was held up would take them all on one tick.
    pub fn steer(&self, keys: &str) -> &Self {
        let mut before = eventually(|| self.screenshot());
        for key in keys.split(' ') {
            before = self.tap(key).shows(&format!("an answer to {key}"), |now| {
                // A game may move a little by itself.
                now.rgba().iter().zip(before.rgba()).filter(|(a, b)| a != b).count() > 400
            });
        }
        self
    }
}
