use super::Options;

/// The length of the countdown at speed 1.
const NORMAL_TURNS: f64 = 50.0;

/// The 25 seconds for which a leaver's land stands. The site tells the share that has passed, and the engine counts
/// the turns that are left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Countdown {
    turns: f64,
}

impl Countdown {
    pub(crate) fn new(options: Option<&Options>) -> Self {
        Self { turns: NORMAL_TURNS * options.map_or(1.0, Options::speed) }
    }

    pub(crate) fn turns_left(self, share_passed: f64) -> u32 {
        ((1.0 - share_passed.clamp(0.0, 1.0)) * self.turns).round() as u32
    }

    #[cfg(feature = "server")]
    pub(crate) fn share_passed(self, turns_left: u32) -> f64 {
        (1.0 - f64::from(turns_left) / self.turns).max(0.0)
    }
}
