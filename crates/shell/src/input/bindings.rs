//! Which keys and gamepad buttons stand for which actions.

use std::{collections::BTreeMap, fmt};

use dotori_sdk::{Button, abi::PADS};

use super::{Action, Control, Device, Hotkey, Key, PadControl};

/// Whose controls they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// The keys of a one-player cart.
    Solo,
    /// A player's keys in a cart for several, or a player's gamepad in any cart. From 0.
    Player(usize),
    Console,
}

impl Group {
    pub fn actions(self) -> Vec<Action> {
        match self {
            Self::Console => Hotkey::ALL.map(Action::Hotkey).into(),
            _ => Button::ALL.iter().copied().map(Action::Button).collect(),
        }
    }
}

/// One action of one group on one kind of device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub device: Device,
    pub group: Group,
    pub action: Action,
}

impl Slot {
    /// Its table in the settings file.
    pub fn table(self) -> [String; 2] {
        let device = if self.device == Device::Keys { "keys" } else { "pads" };
        [device.into(), self.group.to_string()]
    }

    /// Whether one press could reach both.
    fn clashes_with(self, other: Self) -> bool {
        let several_on_keys = matches!(
            (self.device, self.group, other.group),
            (Device::Keys, Group::Player(_), Group::Player(_))
        );
        let console = [self.group, other.group].contains(&Group::Console);
        self.device == other.device && (self.group == other.group || several_on_keys || console)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solo => f.write_str("solo"),
            Self::Player(player) => write!(f, "player{}", player + 1),
            Self::Console => f.write_str("console"),
        }
    }
}

/// The controls of every slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    slots: BTreeMap<Slot, Vec<Control>>,
    /// For a model of gamepad, the fields of an SDL mapping that the player gave it. They are empty
    /// if the set-up was only offered.
    pub setups: BTreeMap<String, String>,
}

impl Default for Bindings {
    /// The lists follow [`Button::ALL`] and [`Hotkey::ALL`].
    #[rustfmt::skip]
    fn default() -> Self {
        use {Key::*, PadControl::*};

        let mut bindings = Self { slots: BTreeMap::new(), setups: BTreeMap::new() };
        let mut keys = |group, keys: &[&[Key]]|
            bindings.add(Device::Keys, group, keys, Control::Key);
        keys(Group::Solo, &[
            &[Up, W], &[Down, S], &[Left, A], &[Right, D],
            &[Space, Z], &[X], &[C], &[V], &[Enter],
        ]);
        keys(Group::Player(0), &[
            &[W], &[S], &[A], &[D], &[F, Space], &[G], &[R], &[T], &[Enter],
        ]);
        keys(Group::Player(1), &[
            &[Up], &[Down], &[Left], &[Right],
            &[K], &[L], &[I], &[O], &[ShiftRight],
        ]);
        for player in 2..PADS {
            keys(Group::Player(player), &[]);
        }
        keys(Group::Console, &[
            &[Escape], &[Backspace], &[F1], &[F2], &[F3], &[F5], &[F6], &[F7], &[F8], &[F11],
        ]);

        let mut pads = |group, pads: &[&[PadControl]]|
            bindings.add(Device::Pads, group, pads, Control::Pad);
        for player in 0..PADS {
            pads(Group::Player(player), &[
                &[DPadUp, StickUp], &[DPadDown, StickDown], &[DPadLeft, StickLeft],
                &[DPadRight, StickRight], &[South], &[East], &[West], &[North], &[Start],
            ]);
        }
        pads(Group::Console, &[&[PadControl::Select, Guide], &[LeftShoulder]]);
        bindings
    }
}

impl Bindings {
    fn add<C: Copy>(
        &mut self,
        device: Device,
        group: Group,
        lists: &[&[C]],
        wrap: fn(C) -> Control,
    ) {
        for (index, action) in group.actions().into_iter().enumerate() {
            let controls = lists.get(index).copied().unwrap_or_default().iter().copied();
            self.slots.insert(Slot { device, group, action }, controls.map(wrap).collect());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Slot, &[Control])> {
        self.slots.iter().map(|(&slot, controls)| (slot, &controls[..]))
    }

    pub fn get(&self, slot: Slot) -> &[Control] {
        self.slots.get(&slot).map_or(&[], |controls| controls)
    }

    pub fn set(&mut self, slot: Slot, controls: Vec<Control>) {
        self.slots.insert(slot, controls);
    }

    /// Every slot that `control` is in.
    pub fn slots_of(&self, control: Control) -> impl Iterator<Item = Slot> + '_ {
        self.iter().filter(move |(_, controls)| controls.contains(&control)).map(|(slot, _)| slot)
    }

    /// Whether a control does anything on a player's gamepad.
    pub fn is_bound_on_pad(&self, player: usize, control: PadControl) -> bool {
        let groups = [Group::Player(player), Group::Console];
        self.slots_of(Control::Pad(control)).any(|slot| groups.contains(&slot.group))
    }

    /// Puts `control` in a slot at `place`. Any slot that it clashes with gets the control that
    /// was there in exchange, and is returned.
    pub fn bind(&mut self, slot: Slot, place: usize, control: Control) -> Vec<Slot> {
        let displaced = self.get(slot).get(place).copied();
        let clashing: Vec<_> = self.slots_of(control).filter(|&it| slot.clashes_with(it)).collect();
        for &other in &clashing {
            // The exchange must not make a clash of its own.
            let free =
                |&old: &Control| !self.slots_of(old).any(|it| it != slot && it.clashes_with(other));
            let exchange = displaced.filter(free);
            let swap = |&it: &Control| if it == control { exchange } else { Some(it) };
            self.set(other, self.get(other).iter().filter_map(swap).collect());
        }
        let controls = self.slots.entry(slot).or_default();
        match controls.get_mut(place) {
            Some(old) => *old = control,
            None => controls.push(control),
        }
        clashing.into_iter().filter(|&other| other != slot).collect()
    }

    /// Takes the control at `place` out of a slot.
    pub fn unbind(&mut self, slot: Slot, place: usize) {
        if let Some(controls) = self.slots.get_mut(&slot).filter(|controls| place < controls.len())
        {
            controls.remove(place);
        }
    }

    /// Gives a group the controls that it came with, taking them back from wherever they went.
    pub fn reset(&mut self, device: Device, group: Group) {
        let defaults = Self::default();
        for (slot, wanted) in
            defaults.iter().filter(|(it, _)| (it.device, it.group) == (device, group))
        {
            for (_, controls) in
                self.slots.iter_mut().filter(|(other, _)| slot.clashes_with(**other))
            {
                controls.retain(|control| !wanted.contains(control));
            }
            self.set(slot, wanted.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Key::*, *};

    fn key_slot(group: Group, button: Button) -> Slot {
        Slot { device: Device::Keys, group, action: Action::Button(button) }
    }

    #[test]
    fn taking_a_key_that_is_in_use_swaps_the_two() {
        let a = key_slot(Group::Solo, Button::A);
        let b = key_slot(Group::Solo, Button::B);
        let mut bindings = Bindings::default();
        assert_eq!(bindings.bind(a, 1, Control::Key(X)), [b]);
        assert_eq!(bindings.get(a), [Space, X].map(Control::Key));
        assert_eq!(bindings.get(b), [Control::Key(Z)]);
    }

    #[test]
    fn a_slots_own_keys_change_places() {
        let a = key_slot(Group::Solo, Button::A);
        let mut bindings = Bindings::default();
        assert_eq!(bindings.bind(a, 0, Control::Key(Z)), []);
        assert_eq!(bindings.get(a), [Z, Space].map(Control::Key));
    }

    #[test]
    fn two_players_share_a_keyboard_but_not_with_the_solo_keys() {
        let first = key_slot(Group::Player(0), Button::Up);
        let mut bindings = Bindings::default();
        let clashing = bindings.bind(first, 0, Control::Key(Up));
        assert_eq!(clashing, [key_slot(Group::Player(1), Button::Up)]);
        assert_eq!(bindings.get(key_slot(Group::Solo, Button::Up)), [Up, W].map(Control::Key));
    }

    #[test]
    fn resetting_a_group_takes_its_keys_back() {
        let mut bindings = Bindings::default();
        bindings.bind(key_slot(Group::Player(2), Button::A), 0, Control::Key(K));
        bindings.reset(Device::Keys, Group::Player(1));
        assert_eq!(bindings, Bindings::default());
    }
}
