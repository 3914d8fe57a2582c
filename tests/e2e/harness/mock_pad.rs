//! An Xbox 360 pad made of files, which umockdev shows to the real gilrs as a device.

use std::{fmt::Write, fs, process::Command};

use super::{Desktop, test_console};

const NODE: &str = "/dev/input/event9";
const NAME: &str = "Microsoft X-Box 360 pad";

const DEVICE: &str = "P: /devices/virtual/input/input9/event9
N: input/event9
E: DEVNAME=/dev/input/event9
E: ID_INPUT=1
E: ID_INPUT_JOYSTICK=1
E: MAJOR=13
E: MINOR=73
E: SUBSYSTEM=input
A: dev=13:73
";

const EV_KEY: usize = 1;
const EV_ABS: usize = 3;
const EV_FF: usize = 21;

const BUTTONS: [usize; 11] =
    [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];

/// Each axis with its minimum, maximum, fuzz and flat.
const AXES: [(usize, [i32; 4]); 8] = {
    let (stick, trigger, hat) = ([-32768, 32767, 16, 128], [0, 255, 0, 0], [-1, 1, 0, 0]);
    [
        (0, stick),
        (1, stick),
        (2, trigger),
        (3, stick),
        (4, stick),
        (5, trigger),
        (16, hat),
        (17, hat),
    ]
};

/// The kernel's type, code and value for a press.
#[derive(Clone, Copy)]
pub struct Tap(usize, usize, i32);

pub const SOUTH: Tap = Tap(EV_KEY, 0x130, 1);
pub const EAST: Tap = Tap(EV_KEY, 0x131, 1);
pub const SELECT: Tap = Tap(EV_KEY, 0x13a, 1);
pub const START: Tap = Tap(EV_KEY, 0x13b, 1);
pub const HAT_LEFT: Tap = Tap(EV_ABS, 16, -1);
pub const STICK_UP: Tap = Tap(EV_ABS, 1, -32768);
/// A quarter of the way to the right.
pub const STICK_DRIFT: Tap = Tap(EV_ABS, 0, 8000);

/// A command for the test console, with a pad plugged in that makes these taps in turn.
pub fn console(desktop: &Desktop, taps: &[Tap], arguments: &str) -> Command {
    for (name, text) in [("device", DEVICE), ("ioctl", &ioctl_answers()), ("events", &events(taps))]
    {
        fs::write(desktop.path(name), text).unwrap();
    }
    let mut command = desktop.command("umockdev-run");
    command.args(["-d", "device", "-i", &format!("{NODE}=ioctl"), "-e", &format!("{NODE}=events")]);
    command.arg("--").arg(test_console()).args(arguments.split_whitespace());
    command
}

fn ioctl_answers() -> String {
    let mut text = format!("@DEV {NODE}\n");
    let mut answer = |call: &str, result: usize, data: &[u8]| {
        let hex: String = data.iter().map(|byte| format!("{byte:02X}")).collect();
        writeln!(text, "{call} {result} {hex}").unwrap();
    };
    answer("EVIOCGID", 0, [3, 0x45e, 0x28e, 0x114].map(u16::to_le_bytes).as_flattened());
    answer("EVIOCGNAME(0)", NAME.len() + 1, format!("{NAME:\0<128}").as_bytes());
    let axes = AXES.map(|(code, _)| code);
    for (kind, codes, size) in [(EV_KEY, &BUTTONS[..], 96), (EV_ABS, &axes, 8), (EV_FF, &[], 16)] {
        let mut bits = vec![0; size];
        codes.iter().for_each(|code| bits[code / 8] |= 1 << (code % 8));
        answer(&format!("EVIOCGBIT({kind})"), size, &bits);
    }
    for (code, [low, high, fuzz, flat]) in AXES {
        let info = [0, low, high, fuzz, flat, 0].map(i32::to_le_bytes);
        answer(&format!("EVIOCGABS({code})"), 0, info.as_flattened());
    }
    text
}

fn events(taps: &[Tap]) -> String {
    let changes =
        taps.iter().flat_map(|&Tap(kind, code, value)| [(kind, code, value), (kind, code, 0)]);
    let mut text = String::from("E: 0.000000 0000 0000 0\n");
    for (step, (kind, code, value)) in (10..).zip(changes) {
        let seconds = f64::from(step) / 10.0;
        writeln!(text, "E: {seconds:.6} {kind:04x} {code:04x} {value}").unwrap();
        writeln!(text, "E: {seconds:.6} 0000 0000 0").unwrap();
    }
    text
}
