//! Decides when a sound card is lost, when to say so, and when to try it again.

use std::time::Duration;

/// A card that has played for this long is taken to work.
const PROVEN: Duration = Duration::from_secs(1);
/// Wireless speakers can take seconds to start asking for sound.
const STALLED: Duration = Duration::from_secs(5);
/// More dropouts between two checks than a working card has time for.
const MAX_DROPOUTS: u32 = 100;
const RETRY: Duration = Duration::from_secs(2);
/// Trying a card that has no clock keeps a core busy until the next check.
const RETRY_RUNAWAY: Duration = Duration::from_secs(30);

/// What a stream has done since it was last checked.
#[derive(Clone, Debug, Default)]
pub struct CardStatus {
    /// How much sound it took.
    pub played: Duration,
    pub dropouts: u32,
    pub failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    #[error("no sound card could be opened ({})", .0.trim_end_matches('.'))]
    Absent(String),
    #[error("the sound card failed ({})", .0.trim_end_matches('.'))]
    Failed(String),
    #[error("the sound card stopped playing")]
    Stopped,
    #[error("the sound card does not keep time")]
    Runaway,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Next {
    pub warn: bool,
    pub retry_in: Duration,
}

#[derive(Default)]
pub struct Watch {
    working_for: Duration,
    idle_for: Duration,
    warned: bool,
}

impl Watch {
    /// Whether the open stream should be given up, from its `status` over the last `elapsed`.
    pub fn check(&mut self, elapsed: Duration, status: CardStatus) -> Option<Loss> {
        if let Some(cause) = status.failure {
            return Some(Loss::Failed(cause));
        }
        if status.dropouts > MAX_DROPOUTS {
            return Some(Loss::Stopped);
        }
        // A new stream may fill a long buffer at once.
        if status.played > elapsed * 2 + Duration::from_secs(2) {
            return Some(Loss::Runaway);
        }
        if status.played.is_zero() {
            self.idle_for += elapsed;
        } else {
            self.idle_for = Duration::ZERO;
            self.working_for += elapsed;
        }
        (self.idle_for > STALLED).then_some(Loss::Stopped)
    }

    /// What to do about a stream that was given up, or could not be opened.
    pub fn lost(&mut self, loss: &Loss) -> Next {
        let before = std::mem::take(self);
        // When headphones are pulled out there is often another card, and then nothing to report.
        if before.working_for >= PROVEN {
            return Next { warn: false, retry_in: Duration::ZERO };
        }
        self.warned = true;
        let retry_in = if *loss == Loss::Runaway { RETRY_RUNAWAY } else { RETRY };
        Next { warn: !before.warned, retry_in }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHECK: Duration = Duration::from_millis(100);

    fn playing() -> CardStatus {
        CardStatus { played: CHECK, dropouts: 2, failure: None }
    }

    fn absent() -> Loss {
        Loss::Absent("none".into())
    }

    fn play(watch: &mut Watch, checks: u32) {
        assert!((0..checks).all(|_| watch.check(CHECK, playing()).is_none()));
    }

    #[test]
    fn with_no_card_there_is_one_warning_and_the_search_goes_on() {
        let mut watch = Watch::default();
        assert_eq!(watch.lost(&absent()), Next { warn: true, retry_in: RETRY });
        assert!((0..50).all(|_| watch.lost(&absent()) == Next { warn: false, retry_in: RETRY }));
    }

    #[test]
    fn each_unplugging_gets_one_warning_unless_another_card_takes_over() {
        let mut watch = Watch::default();
        for _ in 0..2 {
            play(&mut watch, 50);
            let loss = watch.check(CHECK, CardStatus { failure: Some("gone".into()), ..playing() });
            assert_eq!(watch.lost(&loss.unwrap()), Next { warn: false, retry_in: Duration::ZERO });
            assert!(watch.lost(&absent()).warn);
            assert!(!watch.lost(&absent()).warn);
        }
    }

    #[test]
    fn a_card_that_opens_and_dies_again_and_again_gets_one_warning() {
        let mut watch = Watch::default();
        let warnings = (0..9).filter(|_| {
            play(&mut watch, 3);
            let loss = watch.check(CHECK, CardStatus { dropouts: 8000, ..playing() }).unwrap();
            watch.lost(&loss).warn
        });
        assert_eq!(warnings.count(), 1);
    }

    #[test]
    fn a_card_that_stops_asking_or_never_waits_is_given_up() {
        let mut watch = Watch::default();
        assert_eq!(
            (0..99).position(|_| watch.check(CHECK, CardStatus::default()).is_some()),
            Some(50)
        );
        let racing = CardStatus { played: CHECK * 300, ..playing() };
        assert_eq!(Watch::default().check(CHECK, racing), Some(Loss::Runaway));
    }
}
