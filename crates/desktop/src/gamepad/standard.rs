//! The layout of a pad that no mapping knows, from the system's usual codes.

use dotori_shell::input::{
    End, Layout, Origin,
    PadControl::{self, *},
    PadInfo, Platform, Rule,
};
use gilrs_core::{EvCode, native_ev_codes::*};

const BUTTONS: [(EvCode, PadControl); 17] = [
    (BTN_SOUTH, South),
    (BTN_EAST, East),
    (BTN_WEST, West),
    (BTN_NORTH, North),
    (BTN_START, Start),
    (BTN_SELECT, Select),
    (BTN_MODE, Guide),
    (BTN_LT, LeftShoulder),
    (BTN_RT, RightShoulder),
    (BTN_LT2, LeftTrigger),
    (BTN_RT2, RightTrigger),
    (BTN_LTHUMB, LeftThumb),
    (BTN_RTHUMB, RightThumb),
    (BTN_DPAD_UP, DPadUp),
    (BTN_DPAD_DOWN, DPadDown),
    (BTN_DPAD_LEFT, DPadLeft),
    (BTN_DPAD_RIGHT, DPadRight),
];

const TRIGGERS: [(EvCode, PadControl); 4] = [
    (AXIS_LT, LeftShoulder),
    (AXIS_RT, RightShoulder),
    (AXIS_LT2, LeftTrigger),
    (AXIS_RT2, RightTrigger),
];

/// Each with the controls at its low and high ends.
const AXES: [(EvCode, PadControl, PadControl); 6] = [
    (AXIS_LSTICKX, StickLeft, StickRight),
    (AXIS_LSTICKY, StickUp, StickDown),
    (AXIS_RSTICKX, RightStickLeft, RightStickRight),
    (AXIS_RSTICKY, RightStickUp, RightStickDown),
    (AXIS_DPADX, DPadLeft, DPadRight),
    (AXIS_DPADY, DPadUp, DPadDown),
];

pub fn layout(info: &PadInfo) -> Layout {
    let mut rules = Vec::new();
    for (code, control) in BUTTONS {
        rules.push(Rule::half(code.into_u32(), End::High, control));
    }
    for (code, control) in TRIGGERS {
        rules.push(Rule::trigger(code.into_u32(), control));
    }
    for (code, low, high) in AXES {
        rules.push(Rule::half(code.into_u32(), End::Low, low));
        rules.push(Rule::half(code.into_u32(), End::High, high));
    }
    rules.retain(|Rule { code, .. }| {
        info.buttons.contains(code) || info.axes.contains(code) || info.is_hat(*code)
    });
    if is_standard(info) {
        Layout { rules, origin: Origin::Inferred }
    } else {
        Layout::guess(info, rules)
    }
}

/// Whether a driver gave the parts their codes by where they are, and not just in order.
fn is_standard(info: &PadInfo) -> bool {
    let has = |code: EvCode| info.buttons.contains(&code.into_u32());
    match Platform::CURRENT {
        // The generic driver counts up from South, so its third button is C.
        Platform::Linux => has(BTN_SOUTH) && !has(BTN_C),
        // gilrs-core gives no GUID to the pads that Windows knows as gamepads.
        Platform::Windows => info.guid == [0; 16],
        Platform::MacOs => false,
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// The controls of a pad's buttons, which are given by the kernel's codes.
    fn controls(codes: impl IntoIterator<Item = u32>) -> (Vec<PadControl>, Origin) {
        let buttons: Vec<_> = codes.into_iter().map(|code| 0x1_0000 | code).collect();
        let layout = layout(&PadInfo::new(Platform::Linux, [1; 16], "", &buttons, &[]));
        let control = |code| Some(layout.rules.iter().find(|rule| rule.code == code)?.control);
        (buttons.into_iter().filter_map(control).collect(), layout.origin)
    }

    #[test]
    fn the_kernels_gamepad_codes_are_believed() {
        let (controls, origin) = controls([0x130, 0x131, 0x133, 0x134, 0x13a, 0x13b, 0x220]);
        assert_eq!(controls, [South, East, North, West, Select, Start, DPadUp]);
        assert_eq!(origin, Origin::Inferred);
    }

    #[test]
    fn a_joysticks_buttons_are_guessed_in_order() {
        let (controls, origin) = controls(0x120..0x12c);
        assert_eq!(controls[..4], [South, East, West, North]);
        assert_eq!(controls[8..], [Select, Start]);
        assert_eq!(origin, Origin::Guessed);
    }

    #[test]
    fn gamepad_codes_that_only_count_up_work_and_are_doubted() {
        let (controls, origin) = controls(0x130..0x13c);
        assert_eq!(controls[..4], [South, East, North, West]);
        assert_eq!(origin, Origin::Guessed);
    }
}
