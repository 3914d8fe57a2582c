//! Every field of every line of the three tables.

use super::{super::database::table, *};

/// The controls of a field's name: one, or those at the low and high ends of a stick.
fn controls(name: &str) -> Vec<PadControl> {
    use PadControl::*;
    match name {
        "a" => vec![South],
        "b" => vec![East],
        "x" => vec![West],
        "y" => vec![North],
        "back" => vec![Select],
        "start" => vec![Start],
        "guide" => vec![Guide],
        "dpup" => vec![DPadUp],
        "dpdown" => vec![DPadDown],
        "dpleft" => vec![DPadLeft],
        "dpright" => vec![DPadRight],
        "leftshoulder" => vec![LeftShoulder],
        "rightshoulder" => vec![RightShoulder],
        "lefttrigger" => vec![LeftTrigger],
        "righttrigger" => vec![RightTrigger],
        "leftstick" => vec![LeftThumb],
        "rightstick" => vec![RightThumb],
        "leftx" => vec![StickLeft, StickRight],
        "lefty" => vec![StickUp, StickDown],
        "rightx" => vec![RightStickLeft, RightStickRight],
        "righty" => vec![RightStickUp, RightStickDown],
        _ if name.starts_with('-') => vec![controls(&name[1..])[0]],
        _ if name.starts_with('+') => vec![controls(&name[1..])[1]],
        _ => Vec::new(),
    }
}

/// The code of a field's part, and the value at which it is pushed all the way.
fn part(platform: Platform, text: &str) -> (u32, f32) {
    let [button, _, hat] = first_codes(platform);
    let number = || text.trim_matches(|it: char| !it.is_ascii_digit()).parse::<u32>().unwrap();
    match text {
        "h0.1" => (hat + 1, -1.0),
        "h0.2" => (hat, 1.0),
        "h0.4" => (hat + 1, 1.0),
        "h0.8" => (hat, -1.0),
        _ if text.starts_with('b') => (button + number(), 1.0),
        _ if text.starts_with('-') || text.ends_with('~') => (axis_code(platform, number()), -1.0),
        _ => (axis_code(platform, number()), 1.0),
    }
}

#[test]
fn every_part_in_every_table_presses_its_control_and_lets_it_go() {
    for platform in [Platform::Linux, Platform::MacOs, Platform::Windows] {
        let mut whole = Database::empty(platform);
        assert_eq!(whole.add(table(platform)), [""; 0]);
        let mut signed_d_pads = 0;
        for line in table(platform).lines().skip(1).filter(|line| !line.starts_with("xinput")) {
            // A line with a checksum is for a name that the table does not give.
            let line = format!("{}0000{}", &line[..4], &line[8..]);
            let mut alone = Database::empty(platform);
            alone.add(&line);
            let has_checksum = !table(platform).contains(&line);
            let database = if has_checksum { &alone } else { &whole };
            let info = large_pad(platform, &line[..32], "");
            let Some(layout) = database.find(&info) else { panic!("{line} is not found") };
            let mut pad = Gamepad::new(info, layout);
            let mut holds = |code, value, control| {
                pad.set(code, value, 0.4, |_| false);
                let is_down = pad.held_controls().contains(&control);
                pad.set(code, 0.0, 0.4, |_| false);
                is_down
            };
            let fields: Vec<_> = line.split(',').filter_map(|it| it.split_once(':')).collect();
            for &(name, input) in &fields {
                let Some(&control) = controls(name).last() else { continue };
                let (code, pushed) = part(platform, input);
                assert!(holds(code, pushed, control), "{name}:{input} is dead in {line}");
                if input.starts_with(['+', '-']) && controls(name).len() == 2 {
                    continue;
                }
                assert!(!holds(code, 0.0, control), "{name}:{input} sticks in {line}");
                assert!(!holds(code, -pushed, control), "{name}:{input} is reversed in {line}");
                if let ([low, _], true) = (&controls(name)[..], input.starts_with('a')) {
                    assert!(holds(code, -pushed, *low), "{name}:{input} is half dead in {line}");
                }
            }
            signed_d_pads += usize::from(line.contains("dpup:-a"));
        }
        assert!(signed_d_pads >= 20, "{platform:?} has only {signed_d_pads}");
    }
}
