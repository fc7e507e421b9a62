//! Which turn to answer, with what, and by when. There is no I/O here.

use std::cmp::Ordering;
use std::time::Instant;

use generals_game::{Action, Observation};

use super::thinker::Task;
use crate::message::Prompt;

/// The share of a deadline after which the agent should stop: the league grants only a quarter of a CPU.
const THINKING_SHARE: f64 = 0.4;
/// The share after which a pass goes out. The rest covers the network, and a wait for the next slice of CPU.
const WAITING_SHARE: f64 = 0.75;

#[derive(Default)]
pub(super) struct Turns {
    newest: Option<Newest>,
    eliminated: bool,
    /// No observation has come since a connection was lost, so the next may have been waiting for some time.
    interrupted: bool,
}

struct Newest {
    turn: u32,
    answer: Answer,
    /// Whether the answer is a pass that stands in for the agent's.
    overran: bool,
}

#[derive(Clone, Copy)]
enum Answer {
    Awaited { until: Instant },
    Ready(Action),
    Sent(Action),
}

impl Turns {
    /// Takes an observation, and gives the agent's task unless the agent has no use for it.
    pub(super) fn open(&mut self, prompt: Prompt, arrived: Instant) -> Option<Task> {
        let (game, turn) = (prompt.game(), prompt.observation.turn());
        match self.newest.as_ref().map_or(Ordering::Greater, |newest| turn.cmp(&newest.turn)) {
            Ordering::Less => return None,
            Ordering::Equal => {
                self.interrupted = false;
                return None;
            }
            Ordering::Greater => {}
        }
        if prompt.observation.my_score().eliminated && !self.eliminated {
            tracing::info!("turn {turn}: eliminated, and waiting for the result");
            (self.eliminated, self.newest) = (true, None);
        }
        if self.eliminated {
            return None;
        }
        let behind = self.newest.as_ref().is_some_and(|last| self.interrupted || !last.led_to(&prompt.observation));
        let after = |share| arrived + prompt.timeout.mul_f64(share);
        self.newest = Some(Newest { turn, answer: Answer::Awaited { until: after(WAITING_SHARE) }, overran: false });
        self.interrupted = false;
        Some(Task { game, stop: Some(after(THINKING_SHARE)), behind, observation: prompt.observation })
    }

    /// Takes the agent's action, unless its turn has gone by.
    pub(super) fn decide(&mut self, turn: u32, action: Action) {
        if let Some(Newest { answer: answer @ Answer::Awaited { .. }, .. }) =
            self.newest.as_mut().filter(|newest| newest.turn == turn)
        {
            *answer = Answer::Ready(action);
        }
    }

    /// Holds back any answer until the server shows which turn is open.
    pub(super) fn interrupt(&mut self) {
        self.interrupted = true;
    }

    /// When the wait for the agent ends.
    pub(super) fn alarm(&self) -> Option<Instant> {
        if let Answer::Awaited { until } = self.newest.as_ref()?.answer { Some(until) } else { None }
    }

    /// Offers `send` the answer that is due, if any. Once `send` returns true, that turn is never offered again.
    pub(super) fn answer(&mut self, send: impl FnOnce(u32, Action) -> bool) {
        let overran = self.alarm().is_some_and(|alarm| Instant::now() >= alarm);
        let Some(newest) = &mut self.newest else { return };
        if overran {
            tracing::warn!("turn {}: passing, as the agent is out of time", newest.turn);
            (newest.answer, newest.overran) = (Answer::Ready(Action::Pass), true);
        }
        if let Answer::Ready(action) = newest.answer
            && !self.interrupted
            && send(newest.turn, action)
        {
            newest.answer = Answer::Sent(action);
        }
    }
}

impl Newest {
    /// Whether `next` follows from the agent's own answer to this turn. A late action leaves no receipt.
    fn led_to(&self, next: &Observation) -> bool {
        let played = match self.answer {
            Answer::Sent(Action::Move(_)) => next.receipt.move_executed.is_some(),
            Answer::Sent(Action::Build(_)) => next.receipt.build_executed.is_some(),
            Answer::Sent(Action::Pass) => !self.overran,
            Answer::Awaited { .. } | Answer::Ready(_) => false,
        };
        played && next.turn() == self.turn + 1
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use generals_game::Rules;
    use generals_map::{SeatMap, Teams};
    use generals_testkit::position;

    use super::*;

    #[test]
    fn the_agent_stops_at_two_fifths_of_the_deadline_and_is_replaced_at_three_quarters() {
        let (observation, players) =
            (Observation::new(position("aG1 bG1")), SeatMap::filled(&Teams::DUEL, String::new()));
        let (mut turns, arrived) = (Turns::default(), Instant::now());
        let task = turns.open(Prompt::new(observation, Rules::default(), players, Duration::from_secs(20)), arrived);
        assert_eq!(task.unwrap().stop, Some(arrived + Duration::from_secs(8)));
        assert_eq!(turns.alarm(), Some(arrived + Duration::from_secs(15)));
    }
}
