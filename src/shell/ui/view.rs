//! What the shell lends to its painter.

use crate::shell::{Console, input::Controls, menu::Menu, rebuilds::Rebuilds, scene::Scene};

/// All that can be seen of the shell.
pub struct View<'a> {
    pub console: &'a Console,
    pub controls: &'a Controls,
    pub scene: &'a Scene,
    pub menu: Option<&'a Menu>,
    pub rebuilds: &'a Rebuilds,
    pub hint_ticks: u32,
    pub shows_usage: bool,
    pub is_away: bool,
}
