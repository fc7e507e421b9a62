//! How long to stay away after each failure.

use std::time::Duration;

/// A ban appears to follow too many connections, so an early retry would prolong it.
const AFTER_BAN: Duration = Duration::from_mins(1);
/// Pauses are longer by up to this share, so that bots that were dropped together do not return together.
const JITTER: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct BackOff {
    first: Duration,
    longest: Duration,
    /// The pause that the failures since the last finished game have earned.
    earned: Duration,
}

impl BackOff {
    pub(super) fn new(first: Duration, longest: Duration) -> Self {
        Self { first, longest, earned: Duration::ZERO }
    }

    pub(super) fn fail(&mut self, banned: bool) {
        let doubled = self.earned.saturating_mul(2).max(self.first).min(self.longest);
        self.earned = if banned { doubled.max(AFTER_BAN) } else { doubled };
    }

    pub(super) fn succeed(&mut self) {
        self.earned = Duration::ZERO;
    }

    /// The pause before the next attempt.
    pub(super) fn pause(&self) -> Duration {
        self.earned.saturating_add(self.earned.mul_f64(rand::random_range(0.0..JITTER)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_doubles_up_to_a_limit_is_a_minute_after_a_ban_and_ends_with_a_success() {
        let mut back_off = BackOff::new(Duration::from_secs(1), Duration::from_secs(5));
        for (banned, seconds) in [(false, 1.0), (false, 2.0), (false, 4.0), (false, 5.0), (true, 60.0), (false, 5.0)] {
            back_off.fail(banned);
            assert!((seconds..=seconds * 1.25).contains(&back_off.pause().as_secs_f64()), "{back_off:?}");
        }
        back_off.succeed();
        assert_eq!(back_off.pause(), Duration::ZERO);
    }
}
