//! Which gamepad is which player's, and when a stick counts as pushed.

use dotori_sdk::abi::PADS;

use super::PadControl;

/// What a gamepad did. `id` is the system's number for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// `model` is the same for every pad of one make.
    Connected {
        id: usize,
        model: [u8; 16],
    },
    Disconnected {
        id: usize,
    },
    Button {
        id: usize,
        control: PadControl,
        down: bool,
    },
    /// From -1 to 1, with right and up above 0.
    Axis {
        id: usize,
        axis: PadAxis,
        value: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAxis {
    StickX,
    StickY,
    RightStickX,
    RightStickY,
    DPadX,
    DPadY,
    Raw(u32),
}

impl PadAxis {
    /// The controls at -1 and at 1.
    fn ends(self) -> [PadControl; 2] {
        use PadControl::*;
        match self {
            Self::StickX => [StickLeft, StickRight],
            Self::StickY => [StickDown, StickUp],
            Self::RightStickX => [RightStickLeft, RightStickRight],
            Self::RightStickY => [RightStickDown, RightStickUp],
            Self::DPadX => [DPadLeft, DPadRight],
            Self::DPadY => [DPadDown, DPadUp],
            Self::Raw(code) => [AxisLow(code), AxisHigh(code)],
        }
    }
}

/// A player's gamepad came or went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plugged {
    In(usize),
    Out(usize),
}

/// A stick lets go at this share of the dead zone, so that it cannot flutter at the edge.
const RELEASE_SHARE: f32 = 0.7;

#[derive(Debug)]
struct Seat {
    id: usize,
    model: [u8; 16],
    connected: bool,
    held: Vec<PadControl>,
}

/// The four players' seats. One is remembered while its pad is unplugged.
#[derive(Debug, Default)]
pub struct Gamepads([Option<Seat>; PADS]);

impl Gamepads {
    /// Takes an event, and calls `change` with the player and control of each press and release.
    pub fn handle(
        &mut self,
        event: PadEvent,
        dead_zone: f32,
        mut change: impl FnMut(usize, PadControl, bool),
    ) -> Option<Plugged> {
        let id = match event {
            PadEvent::Connected { id, model } => return self.seat(id, model).map(Plugged::In),
            PadEvent::Disconnected { id } => {
                let (player, seat) = self.find(id)?;
                seat.connected = false;
                seat.held.drain(..).for_each(|control| change(player, control, false));
                return Some(Plugged::Out(player));
            }
            PadEvent::Button { id, .. } | PadEvent::Axis { id, .. } => id,
        };
        // A fifth pad gets a seat when one is free.
        let seated = self.seat(id, [0; 16]);
        let (player, seat) = self.find(id)?;
        let mut set = |held: &mut Vec<PadControl>, control, down: bool| {
            if held.contains(&control) != down {
                held.retain(|&other| other != control);
                held.extend(down.then_some(control));
                change(player, control, down);
            }
        };
        match event {
            PadEvent::Button { control, down, .. } => set(&mut seat.held, control, down),
            PadEvent::Axis { axis, value, .. } => {
                let [low, high] = axis.ends();
                let mut ends = [(low, -value), (high, value)];
                // The end that is left lets go before the other is pressed.
                ends.sort_by(|a, b| a.1.total_cmp(&b.1));
                for (control, push) in ends {
                    let share = if seat.held.contains(&control) { RELEASE_SHARE } else { 1.0 };
                    set(&mut seat.held, control, push > dead_zone * share);
                }
            }
            _ => {}
        }
        seated.map(Plugged::In)
    }

    pub fn is_connected(&self, player: usize) -> bool {
        self.0[player].as_ref().is_some_and(|seat| seat.connected)
    }

    fn find(&mut self, id: usize) -> Option<(usize, &mut Seat)> {
        let seats = self.0.iter_mut().enumerate();
        let mut seats = seats.filter_map(|(player, seat)| Some((player, seat.as_mut()?)));
        seats.find(|(_, seat)| seat.connected && seat.id == id)
    }

    /// Gives a new pad the seat that it had, else one that its like had, else the first free one.
    fn seat(&mut self, id: usize, model: [u8; 16]) -> Option<usize> {
        if self.find(id).is_some() {
            return None;
        }
        let free = (0..PADS).filter(|&player| !self.is_connected(player));
        let player = free.min_by_key(|&player| match &self.0[player] {
            Some(seat) if seat.model == model && seat.id == id => 0,
            Some(seat) if seat.model == model => 1,
            _ => 2,
        })?;
        self.0[player] = Some(Seat { id, model, connected: true, held: Vec::new() });
        Some(player)
    }
}

#[cfg(test)]
mod tests {
    use super::{PadControl::*, *};

    fn changes(pads: &mut Gamepads, events: &[PadEvent]) -> Vec<(usize, PadControl, bool)> {
        let mut changes = Vec::new();
        for &event in events {
            pads.handle(event, 0.4, |player, control, down| changes.push((player, control, down)));
        }
        changes
    }

    fn along(axis: PadAxis, values: &[f32]) -> Vec<(usize, PadControl, bool)> {
        let events: Vec<_> =
            values.iter().map(|&value| PadEvent::Axis { id: 0, axis, value }).collect();
        changes(&mut Gamepads::default(), &events)
    }

    fn plug(pads: &mut Gamepads, id: usize, model: u8) -> Option<Plugged> {
        pads.handle(PadEvent::Connected { id, model: [model; 16] }, 0.4, |_, _, _| {})
    }

    #[test]
    fn a_worn_stick_that_drifts_presses_nothing() {
        assert_eq!(along(PadAxis::StickX, &[0.1, 0.3, -0.39, 0.2]), []);
    }

    #[test]
    fn a_stick_that_trembles_at_the_edge_presses_once() {
        let changes = along(PadAxis::StickY, &[0.41, 0.39, 0.42, 0.3, 0.45, 0.2]);
        assert_eq!(changes, [(0, StickUp, true), (0, StickUp, false)]);
    }

    #[test]
    fn a_d_pad_that_arrives_as_an_axis_is_a_d_pad() {
        let changes = along(PadAxis::DPadX, &[1.0, -1.0]);
        assert_eq!(changes, [(0, DPadRight, true), (0, DPadRight, false), (0, DPadLeft, true)]);
    }

    #[test]
    fn unplugging_lets_go_of_every_button() {
        let down = PadEvent::Button { id: 7, control: South, down: true };
        let changes = changes(&mut Gamepads::default(), &[down, PadEvent::Disconnected { id: 7 }]);
        assert_eq!(changes, [(0, South, true), (0, South, false)]);
    }

    #[test]
    fn a_pad_that_comes_back_keeps_its_player_even_under_a_new_id() {
        let mut pads = Gamepads::default();
        for id in 0..3 {
            assert_eq!(plug(&mut pads, id, id as u8 + 1), Some(Plugged::In(id)));
        }
        changes(&mut pads, &[0, 1, 2].map(|id| PadEvent::Disconnected { id }));
        assert_eq!(plug(&mut pads, 1, 2), Some(Plugged::In(1)));
        assert_eq!(plug(&mut pads, 9, 3), Some(Plugged::In(2)));
        let down = PadEvent::Button { id: 9, control: East, down: true };
        assert_eq!(changes(&mut pads, &[down]), [(2, East, true)]);
    }

    #[test]
    fn a_fifth_pad_waits_for_a_seat() {
        let mut pads = Gamepads::default();
        let seats: Vec<_> = (0..5).map(|id| plug(&mut pads, id, 1)).collect();
        assert_eq!(seats[3..], [Some(Plugged::In(3)), None]);
        let down = PadEvent::Button { id: 4, control: South, down: true };
        assert_eq!(changes(&mut pads, &[down]), []);
        assert_eq!(
            changes(&mut pads, &[PadEvent::Disconnected { id: 1 }, down]),
            [(1, South, true)]
        );
    }
}
