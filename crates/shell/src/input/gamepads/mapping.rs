//! Reads and writes the fields of an SDL gamepad mapping, such as `a:b2,dpup:-a1,lefty:a3~`.

use super::{End, PadControl, PadInfo, Part, Rule};

#[rustfmt::skip]
const BUTTONS: &[(&str, PadControl)] = {
    use PadControl::*;
    &[
        ("a", South), ("b", East), ("x", West), ("y", North),
        ("start", Start), ("back", Select), ("guide", Guide),
        ("leftshoulder", LeftShoulder), ("rightshoulder", RightShoulder),
        ("lefttrigger", LeftTrigger), ("righttrigger", RightTrigger),
        ("leftstick", LeftThumb), ("rightstick", RightThumb),
        ("dpup", DPadUp), ("dpdown", DPadDown), ("dpleft", DPadLeft), ("dpright", DPadRight),
    ]
};

/// Each stick's axis, with the controls at its low and high ends.
const STICKS: [(&str, PadControl, PadControl); 4] = {
    use PadControl::*;
    [
        ("leftx", StickLeft, StickRight),
        ("lefty", StickUp, StickDown),
        ("rightx", RightStickLeft, RightStickRight),
        ("righty", RightStickUp, RightStickDown),
    ]
};

/// How the fields start that SDL knows and that name no control here.
const OTHER_FIELDS: [&str; 9] =
    ["misc", "paddle", "touchpad", "platform", "crc", "hint", "type", "face", "sdk"];

/// Each bit of a hat's mask, with which of the hat's axes it is and which end.
const HAT_BITS: [(u8, usize, End); 4] =
    [(1, 1, End::Low), (2, 0, End::High), (4, 1, End::High), (8, 0, End::Low)];

/// What stands after a field's colon.
#[derive(Clone, Copy, Debug)]
enum Input {
    Button(usize),
    Axis { index: usize, from: f32, to: f32 },
    Hat { index: usize, mask: u8 },
}

/// What stands before it.
#[derive(Clone, Copy, Debug)]
enum Output {
    Control(PadControl),
    Stick { low: PadControl, high: PadControl },
}

#[derive(Clone, Debug, Default)]
pub struct Mapping(Vec<(Output, Input)>);

impl Mapping {
    pub fn parse(fields: &str) -> Result<Self, String> {
        let mut elements = Vec::new();
        for field in fields.split(',').map(str::trim).filter(|field| !field.is_empty()) {
            let shown = field.escape_debug();
            let plain = field.replace(' ', "").to_ascii_lowercase();
            let Some((output, input)) = plain.split_once(':') else {
                return Err(format!("`{shown}` has no colon. Write it as in `a:b0`"));
            };
            if input.is_empty() || OTHER_FIELDS.iter().any(|other| output.starts_with(other)) {
                continue;
            }
            let Some(output) = parse_output(output) else {
                return Err(format!(
                    "`{shown}` names no control. Use one of SDL's, such as `a`, `dpup` or `leftx`"
                ));
            };
            let Some(input) = parse_input(input) else {
                return Err(format!(
                    "`{shown}` names no part. Write one as in `b0`, `a1`, `-a1`, `a1~` or `h0.4`"
                ));
            };
            elements.push((output, input));
        }
        Ok(Self(elements))
    }

    /// Whether the pad has every part that this names.
    pub(super) fn fits(&self, info: &PadInfo) -> bool {
        self.0.iter().all(|(_, input)| match *input {
            Input::Button(index) => index < info.buttons.len(),
            Input::Axis { index, .. } => index < info.axes.len(),
            Input::Hat { index, .. } => index < info.hats.len(),
        })
    }

    /// The rules for the parts that the pad has.
    pub(super) fn rules(&self, info: &PadInfo) -> Vec<Rule> {
        let mut rules = Vec::new();
        for &(output, input) in &self.0 {
            let (Output::Control(control) | Output::Stick { high: control, .. }) = output;
            match input {
                Input::Button(index) => {
                    let Some(&code) = info.buttons.get(index) else { continue };
                    rules.push(Rule::half(code, End::High, control));
                }
                Input::Hat { index, mask } => {
                    let Some(hat) = info.hats.get(index) else { continue };
                    for (bit, axis, end) in HAT_BITS {
                        if mask & bit != 0 {
                            rules.push(Rule::half(hat[axis], end, control));
                        }
                    }
                }
                Input::Axis { index, from, to } => {
                    let Some(&code) = info.axes.get(index) else { continue };
                    if let Output::Stick { low, high } = output {
                        let middle = (from + to) / 2.0;
                        rules.push(Rule { code, from: middle, to: from, control: low });
                        rules.push(Rule { code, from: middle, to, control: high });
                    } else {
                        rules.push(Rule { code, from, to, control });
                    }
                }
            }
        }
        rules
    }
}

/// The field that makes a part of a pad a control, if both have names in a mapping.
pub fn mapping_field(control: PadControl, part: Part, info: &PadInfo) -> Option<String> {
    let button = BUTTONS.iter().find(|button| button.1 == control);
    let output = match button {
        Some((name, _)) => (*name).to_owned(),
        None => {
            let (name, low, _) = STICKS.iter().find(|it| it.1 == control || it.2 == control)?;
            format!("{}{name}", if *low == control { '-' } else { '+' })
        }
    };
    if let Some(index) = info.buttons.iter().position(|&code| code == part.code) {
        return Some(format!("{output}:b{index}"));
    }
    if let Some(index) = info.axes.iter().position(|&code| code == part.code) {
        let sign = if part.end == End::Low { '-' } else { '+' };
        return Some(format!("{output}:{sign}a{index}"));
    }
    let index = info.hats.iter().position(|hat| hat.contains(&part.code))?;
    let hat = info.hats[index];
    let (mask, ..) = HAT_BITS.iter().find(|bit| hat[bit.1] == part.code && bit.2 == part.end)?;
    Some(format!("{output}:h{index}.{mask}"))
}

fn split_sign(text: &str) -> (Option<End>, &str) {
    match text.split_at_checked(1) {
        Some(("-", rest)) => (Some(End::Low), rest),
        Some(("+", rest)) => (Some(End::High), rest),
        _ => (None, text),
    }
}

fn parse_output(text: &str) -> Option<Output> {
    let (half, name) = split_sign(text);
    if let Some(&(_, control)) = BUTTONS.iter().find(|button| button.0 == name) {
        return Some(Output::Control(control));
    }
    let &(_, low, high) = STICKS.iter().find(|stick| stick.0 == name)?;
    Some(match half {
        Some(End::Low) => Output::Control(low),
        Some(End::High) => Output::Control(high),
        None => Output::Stick { low, high },
    })
}

fn parse_input(text: &str) -> Option<Input> {
    let (half, part) = split_sign(text);
    match part.trim_end_matches('~').split_at_checked(1)? {
        ("b", index) => Some(Input::Button(index.parse().ok()?)),
        ("h", hat) => {
            let (index, mask) = hat.split_once('.')?;
            Some(Input::Hat { index: index.parse().ok()?, mask: mask.parse().ok()? })
        }
        ("a", index) => {
            let mut from = if half.is_some() { 0.0 } else { -1.0 };
            let mut to = half.map_or(1.0, End::value);
            if part.ends_with('~') {
                std::mem::swap(&mut from, &mut to);
            }
            Some(Input::Axis { index: index.parse().ok()?, from, to })
        }
        _ => None,
    }
}
