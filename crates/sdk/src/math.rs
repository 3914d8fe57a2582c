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
    /// Returns the sine of an angle.
    sin(radians) = sinf;
    /// Returns the cosine of an angle.
    cos(radians) = cosf;
    /// Returns the tangent of an angle.
    tan(radians) = tanf;
    /// Returns the angle in radians whose sine is `x`.
    asin(x) = asinf;
    /// Returns the angle in radians whose cosine is `x`.
    acos(x) = acosf;
    /// Returns the angle in radians of the vector `(x, y)`.
    atan2(y, x) = atan2f;
    /// Returns the square root.
    sqrt(x) = sqrtf;
    /// Returns the length of the vector `(x, y)`.
    hypot(x, y) = hypotf;
    /// Returns `base` to the power `exponent`.
    powf(base, exponent) = powf;
    /// Returns `e` to the power `x`.
    exp(x) = expf;
    /// Returns the natural logarithm.
    ln(x) = logf;
    /// Returns the largest whole number not above `x`.
    floor(x) = floorf;
    /// Returns the smallest whole number not below `x`.
    ceil(x) = ceilf;
    /// Rounds to the nearest whole number. Halves round away from zero.
    round(x) = roundf;
}

/// Wraps `x` into `0.0..period`, even if it is negative.
pub fn wrap(x: f32, period: f32) -> f32 {
    let rest = libm::fmodf(x, period);
    let wrapped = if rest < 0.0 { rest + period } else { rest };
    // A tiny negative rest rounds up to the period itself.
    if wrapped < period { wrapped } else { 0.0 }
}

/// Interpolates between two numbers. A `t` of 0 gives `from`, and 1 gives `to`.
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Moves `value` towards `target` by at most `step`.
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    // This avoids `min` and `max`, which may return either 0 or −0 when given both.
    let up = value + step;
    let down = value - step;
    match value < target {
        true if up < target => up,
        false if down > target => down,
        _ => target,
    }
}

/// Returns how much of `duration` has passed, from 0 to 1.
pub fn progress(ticks: u32, duration: u32) -> f32 {
    if ticks >= duration { 1.0 } else { ticks as f32 / duration as f32 }
}

/// Returns a sine wave between −1 and 1 that repeats every `period` ticks. Use it for bobbing and
/// swaying.
pub fn wave(tick: u32, period: u32) -> f32 {
    sin(TAU * progress(tick % period.max(1), period))
}

/// Eases from 0 to 1 as `t` does, starting slowly.
pub fn ease_in(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t
}

/// Eases from 0 to 1 as `t` does, ending slowly.
pub fn ease_out(t: f32) -> f32 {
    1.0 - ease_in(1.0 - t)
}

/// Eases from 0 to 1 as `t` does, starting and ending slowly.
pub fn ease_in_out(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Eases from 0 to 1 as `t` does, going a little past 1 and coming back.
pub fn overshoot(t: f32) -> f32 {
    let left = 1.0 - t.clamp(0.0, 1.0);
    1.0 + left * left * (2.0 - 3.0 * left)
}

/// Rises from 0 to 1 and falls back to 0, like a thrown ball, as `t` goes from 0 to 1.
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
