//! Float functions that give the same bits on every platform, and easing curves.
//!
//! The standard library's `sin` and `powf` differ between a native build and a cartridge, which
//! would break replays. These are free functions because a method of the same name would be
//! silently replaced by the standard library's in tests.
//!
//! ```
//! use dotori_sdk::math;
//!
//! assert_eq!(math::sqrt(9.0), 3.0);
//! assert_eq!(math::approach(5.0, 0.0, 2.0), 3.0);
//! assert_eq!(math::wrap(-1.0, 8.0), 7.0);
//! ```

pub use core::f32::consts::{PI, TAU};

macro_rules! from_libm {
    ($($(#[$doc:meta])* $name:ident($($arg:ident),*) = $libm:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($arg: f32),*) -> f32 {
            libm::$libm($($arg),*)
        }
    )*};
}

from_libm! {
    /// The sine.
    sin(radians) = sinf;
    /// The cosine.
    cos(radians) = cosf;
    /// The tangent.
    tan(radians) = tanf;
    /// The angle in radians whose sine is `x`.
    asin(x) = asinf;
    /// The angle in radians whose cosine is `x`.
    acos(x) = acosf;
    /// The angle in radians of the vector `(x, y)`.
    atan2(y, x) = atan2f;
    /// The square root.
    sqrt(x) = sqrtf;
    /// The length of the vector `(x, y)`.
    hypot(x, y) = hypotf;
    /// `base` to the power `exponent`.
    powf(base, exponent) = powf;
    /// `e` to the power `x`.
    exp(x) = expf;
    /// The natural logarithm.
    ln(x) = logf;
    /// The largest whole number not above `x`.
    floor(x) = floorf;
    /// The smallest whole number not below `x`.
    ceil(x) = ceilf;
    /// The nearest whole number, with halves going away from zero.
    round(x) = roundf;
}

/// `x` wrapped into `0.0..period`, negative values too.
pub fn wrap(x: f32, period: f32) -> f32 {
    let rest = libm::fmodf(x, period);
    let wrapped = if rest < 0.0 { rest + period } else { rest };
    // A tiny negative rest rounds up to the period itself.
    if wrapped < period { wrapped } else { 0.0 }
}

/// A blend that is `from` at 0 and `to` at 1.
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// `value` moved towards `target` by at most `step`.
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    // Not `min` and `max`, which may give either of 0 and −0.
    let up = value + step;
    let down = value - step;
    match value < target {
        true if up < target => up,
        false if down > target => down,
        _ => target,
    }
}

/// How much of `duration` has passed, from 0 to 1.
pub fn progress(ticks: u32, duration: u32) -> f32 {
    if ticks >= duration { 1.0 } else { ticks as f32 / duration as f32 }
}

/// A sine wave between −1 and 1 that repeats every `period` ticks, for bobbing and swaying.
pub fn wave(tick: u32, period: u32) -> f32 {
    sin(TAU * progress(tick % period.max(1), period))
}

/// From 0 to 1, starting slowly.
pub fn ease_in(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t
}

/// From 0 to 1, ending slowly.
pub fn ease_out(t: f32) -> f32 {
    1.0 - ease_in(1.0 - t)
}

/// From 0 to 1, starting and ending slowly.
pub fn ease_in_out(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// From 0 to 1, going a little past the end and coming back.
pub fn overshoot(t: f32) -> f32 {
    let left = 1.0 - t.clamp(0.0, 1.0);
    1.0 + left * left * (2.0 - 3.0 * left)
}

/// From 0 up to 1 and back to 0, like a thrown ball.
pub fn arc(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    4.0 * t * (1.0 - t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_easing_runs_from_zero_to_one_and_holds_outside() {
        for ease in [ease_in, ease_out, ease_in_out, overshoot] {
            assert_eq!([-1.0, 0.0, 1.0, 2.0].map(ease), [0.0, 0.0, 1.0, 1.0]);
        }
        assert!(overshoot(0.6) > 1.0);
        assert_eq!([0.0, 0.5, 1.0].map(arc), [0.0, 1.0, 0.0]);
    }

    #[test]
    fn wrap_never_returns_the_period() {
        assert_eq!(wrap(-1e-10, 8.0), 0.0);
        assert_eq!(wrap(16.0, 8.0), 0.0);
    }

    #[test]
    fn a_period_of_zero_is_no_division_by_zero() {
        assert_eq!(progress(0, 0), 1.0);
        assert!(wave(5, 0).abs() < 1e-6);
    }
}
