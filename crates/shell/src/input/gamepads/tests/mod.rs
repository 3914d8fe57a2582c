mod mappings;
mod seats;
mod tables;

use super::{Database, Gamepad, PadControl, PadInfo, Platform, parse_guid};

const BUTTONS: u32 = 400;
const AXES: u32 = 32;

/// The system's code for the first button, the first axis and the first hat's axis across.
fn first_codes(platform: Platform) -> [u32; 3] {
    match platform {
        Platform::Linux => [0x1_0120, 0x3_0000, 0x3_0010],
        Platform::MacOs => [0x9_0001, 0x1_0030, 0x1_0039],
        Platform::Windows => [0, 0x1_0000, 0x2_0000],
    }
}

/// The code of SDL's axis `index`. On Linux and macOS a hat's codes lie among those of the axes.
fn axis_code(platform: Platform, index: u32) -> u32 {
    let [_, axis, hat] = first_codes(platform);
    if axis + index < hat { axis + index } else { axis + index + 8 }
}

/// A pad with more parts than any mapping names.
fn large_pad(platform: Platform, guid: &str, name: &str) -> PadInfo {
    let [button, _, hat] = first_codes(platform);
    let buttons: Vec<_> = (button..button + BUTTONS).collect();
    let mut axes: Vec<_> = (0..AXES).map(|index| (axis_code(platform, index), 0..=255)).collect();
    axes.extend([(hat, -1..=1), (hat + 1, -1..=1)]);
    axes.sort_by_key(|axis| axis.0);
    PadInfo::new(platform, parse_guid(guid).unwrap(), name, &buttons, &axes)
}

/// The controls that are down when one part has a value.
fn held(database: &Database, info: &PadInfo, code: u32, value: f32) -> Vec<PadControl> {
    let mut pad = Gamepad::new(info.clone(), database.find(info).expect("no line matches"));
    pad.set(code, value, 0.4, |_| false);
    pad.held_controls()
}
