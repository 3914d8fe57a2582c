//! One gamepad that is plugged in: where its parts are, and which controls that holds down.

use std::collections::BTreeMap;

use super::{
    End, Layout, Mapping, Origin, PadControl, PadInfo, Part, Rule,
    gesture::{Gesture, PUSHED},
};

/// A stick lets go at this share of the dead zone, so that it cannot flutter at the edge.
const RELEASE_SHARE: f32 = 0.7;
/// How far an axis must go to press any other control, and where it lets go. Both are past half
/// way, which is where some triggers claim to be until they are first pulled.
const PRESS: f32 = 0.6;
const RELEASE: f32 = 0.55;

#[derive(Debug)]
pub struct Gamepad {
    pub info: PadInfo,
    pub model: String,
    /// The layout that it came with.
    default_layout: Layout,
    /// The player's set-up, and the layout that it makes.
    setup: String,
    layout: Layout,
    /// The last value of each part that has moved.
    values: BTreeMap<u32, f32>,
    /// Each control that is down, with the code of a part that holds it.
    held: Vec<(u32, PadControl)>,
    gesture: Option<Gesture>,
}

impl Gamepad {
    pub(super) fn new(info: PadInfo, layout: Layout) -> Self {
        Self {
            model: info.model(),
            info,
            default_layout: layout.clone(),
            setup: String::new(),
            layout,
            values: BTreeMap::new(),
            held: Vec::new(),
            gesture: None,
        }
    }

    pub fn is_unknown(&self) -> bool {
        self.default_layout.origin == Origin::Guessed
    }

    /// From -1 to 1, or 0 for a part that has never moved.
    pub fn value(&self, code: u32) -> f32 {
        self.values.get(&code).copied().unwrap_or(0.0)
    }

    pub fn is_pushed(&self, part: Part) -> bool {
        self.value(part.code) * part.end.value() > PUSHED
    }

    /// Its buttons, as they are called by their codes.
    pub fn unnamed_buttons(&self) -> impl Iterator<Item = PadControl> {
        self.info.buttons.iter().map(|&code| PadControl::Button(code))
    }

    pub(super) fn use_setup(&mut self, setup: &str) {
        if setup != self.setup {
            let rules = Mapping::parse(setup).unwrap_or_default().rules(&self.info);
            self.layout = self.default_layout.with_setup(&rules);
            self.setup = setup.into();
        }
    }

    /// Starts afresh to watch for a part that is pushed on purpose.
    pub(super) fn watch(&mut self) {
        self.gesture = Some(Gesture::new(&self.values));
    }

    /// The part that a new value pushes on purpose.
    pub(super) fn pushed(&mut self, code: u32, value: f32) -> Option<Part> {
        if self.info.axes.contains(&code) {
            return self
                .gesture
                .get_or_insert_with(|| Gesture::new(&self.values))
                .axis(code, value);
        }
        let end = if value < 0.0 { End::Low } else { End::High };
        (value != 0.0 && value != self.value(code)).then_some(Part { code, end })
    }

    /// The control that a part is when it is pushed all the way.
    pub(super) fn control(
        &self,
        part: Part,
        is_bound: impl Fn(PadControl) -> bool,
    ) -> Option<PadControl> {
        let rules = self.rules(part.code, is_bound);
        rules.iter().find(|rule| rule.push(part.end.value()) > PRESS).map(|rule| rule.control)
    }

    /// Takes a part's new value. Returns each control that goes up, and then each that goes down.
    pub(super) fn set(
        &mut self,
        code: u32,
        value: f32,
        dead_zone: f32,
        is_bound: impl Fn(PadControl) -> bool,
    ) -> Vec<(PadControl, bool)> {
        self.values.insert(code, value);
        let before = self.held_controls();
        let mut held: Vec<_> = self.held.iter().copied().filter(|held| held.0 != code).collect();
        for rule in self.rules(code, is_bound) {
            let was_down = self.held.contains(&(code, rule.control));
            let threshold = match (rule.control.has_dead_zone(), was_down) {
                (true, false) => dead_zone,
                (true, true) => dead_zone * RELEASE_SHARE,
                (false, false) => PRESS,
                (false, true) => RELEASE,
            };
            if rule.push(value) > threshold {
                held.push((code, rule.control));
            }
        }
        self.held = held;
        let after = self.held_controls();
        let released = before.iter().filter(|it| !after.contains(it)).map(|&it| (it, false));
        let pressed = after.iter().filter(|it| !before.contains(it)).map(|&it| (it, true));
        released.chain(pressed).collect()
    }

    pub(super) fn held_controls(&self) -> Vec<PadControl> {
        let mut controls = Vec::new();
        for &(_, control) in &self.held {
            if !controls.contains(&control) {
                controls.push(control);
            }
        }
        controls
    }

    /// The rules for a part. It goes by its code if the layout does not name it, or if the player
    /// has bound that code and the layout may be wrong.
    fn rules(&self, code: u32, is_bound: impl Fn(PadControl) -> bool) -> Vec<Rule> {
        let unnamed = [End::Low, End::High]
            .map(|end| Rule::half(code, end, Part { code, end }.unnamed(&self.info)));
        let named: Vec<_> =
            self.layout.rules.iter().copied().filter(|rule| rule.code == code).collect();
        let is_overruled = self.layout.origin != Origin::Exact
            && unnamed.iter().any(|rule| is_bound(rule.control));
        if named.is_empty() || is_overruled { unnamed.into() } else { named }
    }
}
