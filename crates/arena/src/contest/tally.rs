use std::collections::BTreeMap;

use generals_stats::Sprt;

use super::schedule::Schedule;
use super::{GameRecord, Standings};

/// Counts games in the order of the schedule, however they arrive, so that a sequential test always stops at the same
/// game. Counting them as they finish would also favour short games.
pub(super) struct Tally {
    standings: Standings,
    schedule: Schedule,
    sprt: Option<Sprt>,
    /// The game to count next, until the contest is over.
    due: Option<u64>,
    later: Box<dyn Iterator<Item = u64> + Send>,
    /// Finished games that wait for an earlier one.
    waiting: BTreeMap<u64, GameRecord>,
}

impl Tally {
    pub(super) fn new(standings: Standings, schedule: Schedule, sprt: Option<Sprt>) -> Self {
        let mut games = Box::new(schedule.games());
        Self { standings, schedule, sprt, due: games.next(), later: games, waiting: BTreeMap::new() }
    }

    pub(super) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// The games that are counted, and those that will be once the earlier ones are in.
    pub(super) fn games_in_hand(&self) -> u64 {
        self.standings.games() + if self.is_closed() { 0 } else { self.waiting.len() as u64 }
    }

    pub(super) fn due(&self) -> Option<u64> {
        self.due
    }

    pub(super) fn is_closed(&self) -> bool {
        self.due.is_none()
    }

    /// Whether `game` is still to be played.
    pub(super) fn lacks(&self, game: u64) -> bool {
        self.due.is_some_and(|due| due <= game) && self.schedule.contains(game) && !self.waiting.contains_key(&game)
    }

    /// Takes a game, unless it is not in the schedule or has been taken before.
    pub(super) fn enter(&mut self, record: GameRecord) {
        if self.lacks(record.game) {
            self.waiting.insert(record.game, record);
        }
        while let Some(record) = self.due.and_then(|due| self.waiting.remove(&due)) {
            self.standings.add(&record);
            let decided = self.sprt.is_some_and(|sprt| sprt.decide(&self.standings.set_scores()).is_some());
            self.due = self.later.next().filter(|_| !decided);
        }
    }
}
