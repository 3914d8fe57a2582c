//! Reads gamepads through gilrs, on a thread that sleeps until one of them does something.

use std::thread;

use gilrs::{Axis, Button, EventType, Gamepad, GilrsBuilder, ev::Code};

use crate::{
    shell::input::{PadAxis, PadControl, PadEvent},
    terminal,
};

/// Calls `send` with every event, for as long as it returns true.
pub fn listen(send: impl Fn(PadEvent) -> bool + Send + 'static) {
    thread::spawn(move || {
        let mut gilrs = match GilrsBuilder::new().with_force_feedback(false).build() {
            Ok(gilrs) => gilrs,
            Err(error) => return terminal::warn(format_args!("gamepads will not work: {error}")),
        };
        // Pads that are plugged in already send no event to say so.
        let mut listening = gilrs.gamepads().all(|(_, pad)| send(connected(&pad)));
        while listening {
            if let Some(event) = gilrs.next_event_blocking(None) {
                listening = translate(&gilrs.gamepad(event.id), event.event).is_none_or(&send);
            }
        }
    });
}

fn connected(pad: &Gamepad<'_>) -> PadEvent {
    PadEvent::Connected { id: pad.id().into(), model: pad.uuid() }
}

fn translate(pad: &Gamepad<'_>, event: EventType) -> Option<PadEvent> {
    let id = pad.id().into();
    Some(match event {
        EventType::Connected => connected(pad),
        EventType::Disconnected => PadEvent::Disconnected { id },
        EventType::ButtonPressed(name, code) | EventType::ButtonReleased(name, code) => {
            let down = matches!(event, EventType::ButtonPressed(..));
            PadEvent::Button { id, control: button(name, code), down }
        }
        EventType::AxisChanged(name, value, code) => {
            PadEvent::Axis { id, axis: axis(name, code), value }
        }
        _ => return None,
    })
}

fn button(name: Button, code: Code) -> PadControl {
    match name {
        Button::South => PadControl::South,
        Button::East => PadControl::East,
        Button::West => PadControl::West,
        Button::North => PadControl::North,
        Button::Start => PadControl::Start,
        Button::Select => PadControl::Select,
        Button::Mode => PadControl::Guide,
        Button::LeftTrigger => PadControl::LeftShoulder,
        Button::RightTrigger => PadControl::RightShoulder,
        Button::LeftTrigger2 => PadControl::LeftTrigger,
        Button::RightTrigger2 => PadControl::RightTrigger,
        Button::LeftThumb => PadControl::LeftThumb,
        Button::RightThumb => PadControl::RightThumb,
        Button::DPadUp => PadControl::DPadUp,
        Button::DPadDown => PadControl::DPadDown,
        Button::DPadLeft => PadControl::DPadLeft,
        Button::DPadRight => PadControl::DPadRight,
        Button::C | Button::Z | Button::Unknown => PadControl::Button(code.into_u32()),
    }
}

fn axis(name: Axis, code: Code) -> PadAxis {
    match name {
        Axis::LeftStickX => PadAxis::StickX,
        Axis::LeftStickY => PadAxis::StickY,
        Axis::RightStickX => PadAxis::RightStickX,
        Axis::RightStickY => PadAxis::RightStickY,
        Axis::DPadX => PadAxis::DPadX,
        Axis::DPadY => PadAxis::DPadY,
        Axis::LeftZ | Axis::RightZ | Axis::Unknown => PadAxis::Raw(code.into_u32()),
    }
}
