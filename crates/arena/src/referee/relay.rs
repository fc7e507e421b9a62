use generals_replay::Replay;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Conditions, Seated};

/// Carries chat and pings between allies, and loses the share of them that the conditions ask for.
#[derive(Clone, Debug)]
pub struct Relay {
    loss_percent: u8,
    random: Pcg64Mcg,
}

impl Relay {
    /// The relay of one game. The same `seed` loses the same signals.
    pub fn new(conditions: &Conditions, seed: u64) -> Self {
        Self { loss_percent: conditions.chat_loss_percent, random: Pcg64Mcg::seed_from_u64(seed) }
    }

    /// Adds what `players` have just sent to the last step of `replay`, for [`Seated::ask`] to hand on next turn.
    pub fn carry<'a>(&mut self, players: impl IntoIterator<Item = &'a mut Seated>, replay: &mut Replay) {
        let sent = players.into_iter().flat_map(|player| std::mem::take(&mut player.sent));
        replay.record_signals(sent.filter(|_| self.random.random_range(0..100) >= self.loss_percent));
    }
}
