//! Gamepads for tests.

use super::{End, Layout, Origin, PadControl, PadEvent, PadInfo, Platform, Rule};
use crate::input::control::NAMED_PAD_CONTROLS;

/// Plugs in a pad that has a button for every control with a name, and 400 buttons in all.
pub fn plug_known(id: usize, model: u8) -> PadEvent {
    let info = PadInfo { guid: [model; 16], buttons: (0..400).collect(), ..PadInfo::default() };
    let rules = (0..).zip(NAMED_PAD_CONTROLS).map(|(code, &it)| Rule::half(code, End::High, it));
    let layout = Layout { rules: rules.collect(), origin: Origin::Exact };
    PadEvent::Connected { id, info: Box::new(info), layout }
}

/// Presses or releases a control of the pad of [`plug_known`].
pub fn press(id: usize, control: PadControl, down: bool) -> PadEvent {
    let code = match control {
        PadControl::Button(code) => code,
        _ => NAMED_PAD_CONTROLS.iter().position(|&it| it == control).unwrap() as u32,
    };
    PadEvent::Moved { id, code, value: f32::from(u8::from(down)) }
}

/// Linux's codes for the parts of the pad of [`plug_unknown`].
pub const FIRST_BUTTON: u32 = 0x1_0120;
pub const STICK_X: u32 = 0x3_0000;
pub const STICK_Y: u32 = 0x3_0001;
pub const TRIGGER: u32 = 0x3_0002;
pub const HAT_X: u32 = 0x3_0010;
pub const HAT_Y: u32 = 0x3_0011;

/// Plugs in a pad that is in no table, with twelve buttons, a stick, a trigger and a hat.
pub fn plug_unknown(id: usize, model: u8) -> PadEvent {
    use PadControl::*;
    let buttons: Vec<_> = (FIRST_BUTTON..FIRST_BUTTON + 12).collect();
    let axes = [
        (STICK_X, 0..=255),
        (STICK_Y, 0..=255),
        (TRIGGER, 0..=255),
        (HAT_X, -1..=1),
        (HAT_Y, -1..=1),
    ];
    let info = PadInfo::new(Platform::Linux, [model; 16], "Twin USB Joypad", &buttons, &axes);
    let mut rules = Vec::new();
    for (code, low, high) in [
        (STICK_X, StickLeft, StickRight),
        (STICK_Y, StickUp, StickDown),
        (HAT_X, DPadLeft, DPadRight),
        (HAT_Y, DPadUp, DPadDown),
    ] {
        rules.extend([Rule::half(code, End::Low, low), Rule::half(code, End::High, high)]);
    }
    PadEvent::Connected { id, layout: Layout::guess(&info, rules), info: Box::new(info) }
}
