//! Tells the part that a player pushes on purpose from an axis that merely rests at one end.
//!
//! No system says reliably where an axis rests, so that is read from how it moves.

use std::collections::BTreeMap;

use super::{End, Part};

/// How far from the middle an axis is at one of its ends.
pub(super) const PUSHED: f32 = 0.5;
/// A stick that is left alone stays nearer the middle than this.
const DRIFT: f32 = 0.25;
/// A smaller move may be noise.
const NOISE: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
struct Track {
    value: f32,
    /// Whether `value` is the first that the axis ever gave, which may be a rest or a push.
    is_first: bool,
    rest: Option<End>,
}

/// Watches the axes of one pad while the console waits for a press.
#[derive(Debug)]
pub struct Gesture(BTreeMap<u32, Track>);

impl Gesture {
    /// Takes the axes that have ever moved to be at rest now.
    pub fn new(values: &BTreeMap<u32, f32>) -> Self {
        let track = |value| Track { value, is_first: false, rest: end_beyond(value, PUSHED) };
        Self(values.iter().map(|(&code, &value)| (code, track(value))).collect())
    }

    /// Takes an axis's new value, and returns the end that is pushed.
    pub fn axis(&mut self, code: u32, value: f32) -> Option<Part> {
        let track = self.0.entry(code).or_insert(Track { value, is_first: true, rest: None });
        let before = std::mem::replace(&mut track.value, value);
        if value == before {
            return None;
        }
        let is_switch = before.abs() > 1.0 - NOISE / 2.0 && (value - before).abs() > 1.0 - NOISE;
        if std::mem::take(&mut track.is_first) {
            if is_switch {
                // A switch says nothing until it is pressed, so this is its release.
                track.rest = end_beyond(value, PUSHED);
                return end_beyond(before, PUSHED).map(|end| Part { code, end });
            }
            // A stick sets out from the middle, and a trigger towards it.
            let moves_outward = (value - before) * before.signum() > NOISE;
            track.rest = end_beyond(before, DRIFT).filter(|_| !moves_outward);
        } else if is_switch && value.abs() < NOISE {
            // It was a D-pad that was still held.
            track.rest = None;
        }
        let end = end_beyond(value, PUSHED).filter(|&end| Some(end) != track.rest)?;
        Some(Part { code, end })
    }
}

fn end_beyond(value: f32, distance: f32) -> Option<End> {
    (value.abs() > distance).then_some(if value < 0.0 { End::Low } else { End::High })
}

#[cfg(test)]
mod tests {
    use super::{End::*, *};

    /// The first end that is taken as pushed, of an axis whose last value may be known.
    fn pushed(known: Option<f32>, values: &[f32]) -> Option<End> {
        let mut gesture = Gesture::new(&known.map(|value| (5, value)).into_iter().collect());
        values.iter().find_map(|&value| gesture.axis(5, value)).map(|part| part.end)
    }

    #[test]
    fn a_trigger_gives_its_pull_whichever_end_it_rests_at() {
        let pulls: [&[f32]; 5] = [
            &[-0.95, -0.7, -0.2, 0.4, 1.0, 0.0, -1.0],
            &[-1.0, -0.9, 0.0, 1.0, -1.0],
            &[-0.4, 0.8, 1.0, -1.0],
            &[-0.97, -1.0, -0.97, 0.0, 1.0],
            &[1.0, -1.0],
        ];
        for pull in pulls {
            let mirrored: Vec<_> = pull.iter().map(|value| -value).collect();
            for known in [None, Some(1.0)] {
                assert_eq!(pushed(known.map(|it: f32| -it), pull), Some(High), "{pull:?}");
                assert_eq!(pushed(known, &mirrored), Some(Low), "{mirrored:?}");
            }
        }
    }

    #[test]
    fn a_trigger_that_is_touched_and_let_go_gives_nothing() {
        for known in [None, Some(-1.0)] {
            assert_eq!(pushed(known, &[-0.9, -0.3, 0.1, -0.6, -1.0]), None);
        }
    }

    #[test]
    fn a_stick_or_a_d_pad_gives_the_way_that_it_is_pushed() {
        for known in [None, Some(0.0)] {
            assert_eq!(pushed(known, &[-0.1, -0.4, -0.9]), Some(Low));
            assert_eq!(pushed(known, &[-0.7, -1.0]), Some(Low));
            assert_eq!(pushed(known, &[-1.0, 0.0]), Some(Low));
            assert_eq!(pushed(known, &[1.0, 0.0]), Some(High));
            assert_eq!(pushed(known, &[0.1, 0.3, -0.2]), None);
        }
    }

    #[test]
    fn a_d_pad_that_was_still_held_can_be_pressed_again() {
        assert_eq!(pushed(Some(1.0), &[0.0, 1.0]), Some(High));
    }
}
