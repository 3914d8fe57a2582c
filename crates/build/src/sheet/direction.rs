//! The order of an animation's frames, which sidecars and Aseprite tags both give.

use serde::Deserialize;

/// The order in which an animation plays its frames.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    #[serde(alias = "pingpong")]
    PingPong,
    #[serde(alias = "pingpong-reverse")]
    PingPongReverse,
}

impl Direction {
    /// Orders `frames` for one loop. A bounce does not show its end frames twice.
    pub(super) fn arrange<T: Copy>(self, mut frames: Vec<T>) -> Vec<T> {
        if matches!(self, Self::Reverse | Self::PingPongReverse) {
            frames.reverse();
        }
        if matches!(self, Self::PingPong | Self::PingPongReverse) {
            let back: Vec<T> = frames.iter().skip(1).rev().skip(1).copied().collect();
            frames.extend(back);
        }
        frames
    }
}
