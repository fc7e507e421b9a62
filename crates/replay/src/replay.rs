use generals_game::{Action, Explanation, Game, Outcome, Reason, Reply, Rules, Signal};
use generals_map::{Board, Seat, SeatMap};
use serde::{Deserialize, Serialize};

use crate::seat_status::SeatStatus;
use crate::verify::Evidence;
use crate::{Step, checksum, checksum_of_words};

/// A game that can be played back, from a file of any [`Format`] or as it was recorded.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(crate) rules: Rules,
    pub(crate) players: SeatMap<String>,
    pub(crate) seed: Option<u64>,
    pub(crate) start: Board,
    /// By seat, or empty if the start tells them all.
    pub(crate) start_standings: Vec<SeatStatus>,
    pub(crate) steps: Vec<Step>,
    pub(crate) ending: Option<Ending>,
    pub(crate) evidence: Evidence,
    pub(crate) caveats: Vec<String>,
}

/// The kind of file that a [`Replay`] was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Ours, with a checksum of every board. So is a game that was recorded in this process.
    Own,
    /// The league's JSON, with every frame.
    LeagueJson,
    /// The hosted league's binary file, with a hash of every board.
    Hosted,
    /// A `.gior` or `.gioreplay` of generals.io, with moves alone.
    GeneralsIo,
}

/// How a recorded game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// The winner, or the first living seat of the winning team. `None` is a draw.
    pub winner: Option<Seat>,
    /// Why the game ended.
    pub reason: Reason,
    /// The last turn.
    pub turns: u32,
    /// The league's score, from −1 to 1.
    pub scores: SeatMap<f64>,
    /// Each seat's place, from 1.
    pub placements: SeatMap<u32>,
}

impl Replay {
    /// An empty record of `game` from where it stands, with the name of the player in each seat.
    pub fn begin(game: &Game, name_of: impl FnMut(Seat) -> String, seed: Option<u64>) -> Self {
        let mut start = game.board().clone();
        start.set_viewer(Seat::A);
        let players = SeatMap::from_fn(start.teams(), name_of);
        Self {
            rules: *game.rules(),
            players,
            seed,
            start,
            start_standings: SeatStatus::all_of(game.scores()),
            steps: Vec::new(),
            ending: None,
            evidence: Evidence::Checksums,
            caveats: Vec::new(),
        }
    }

    /// Plays one turn of `game` with [`Game::referee`], and records it.
    ///
    /// As in the league, a seat has missed the turn if it has no reply, or one that names a tile off the board.
    pub fn referee(&mut self, game: &mut Game, replies: &[Reply], explanations: Vec<(Seat, Explanation)>) {
        if game.outcome().is_some() {
            return;
        }
        let reply_of = |seat: Seat| {
            let is_on_board = |reply: &Reply| Action::decode(reply.action().encode(), self.start.size()).is_ok();
            replies.get(seat.index()).copied().filter(is_on_board).unwrap_or(Reply::Missed)
        };
        let replies = SeatMap::from_fn(self.start.teams(), reply_of);
        game.referee(replies.values());
        self.steps.push(Step { explanations, ..Step::new(replies, checksum(game.board())) });
        self.ending = game.outcome().map(Ending::from);
    }

    /// Adds chat and pings to the last step.
    pub fn record_signals(&mut self, signals: impl Iterator<Item = Signal>) {
        if let Some(step) = self.steps.last_mut() {
            step.signals.extend(signals);
        }
    }

    /// The rules. The league's JSON names no release: version 1 has 0.3's and version 2 has 0.7's, [until told](Self::under).
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The kind of file that this was read from.
    pub fn format(&self) -> Format {
        match self.evidence {
            Evidence::Checksums => Format::Own,
            Evidence::Frames(_) => Format::LeagueJson,
            Evidence::Hashes(_) => Format::Hosted,
            Evidence::Moves(_) => Format::GeneralsIo,
        }
    }

    /// The name of the player in each seat.
    pub fn players(&self) -> &SeatMap<String> {
        &self.players
    }

    /// The seed of the game, if it is known.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The board before the first step.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The steps in order. Each leads from the frame at its index to the next.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The step that answered `turn`, if one did.
    pub fn step_at(&self, turn: u32) -> Option<&Step> {
        self.steps.get(turn.checked_sub(self.start.turn())? as usize)
    }

    /// How the game ended, unless the record stops before that.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// A number that is the same for two games that went through the same boards.
    pub fn fingerprint(&self) -> u32 {
        checksum_of_words(self.steps.iter().map(|step| step.checksum))
    }

    /// The engine at the start.
    pub(crate) fn game(&self) -> Game {
        Game::resume(self.rules, self.start.clone(), &SeatStatus::scores(&self.start_standings, &self.start))
    }
}

impl Ending {
    /// Whether the game was won, and not by `seat` or its team.
    pub fn is_loss(&self, seat: Seat) -> bool {
        self.winner.is_some() && self.scores.get(seat).is_some_and(|&score| score <= 0.0)
    }

    /// Whether this could be the ending of a game of `seat_count` seats.
    pub fn fits(&self, seat_count: usize) -> bool {
        [self.scores.values().len(), self.placements.values().len()] == [seat_count; 2]
            && self.winner.is_none_or(|winner| winner.index() < seat_count)
    }
}

impl From<&Outcome> for Ending {
    fn from(outcome: &Outcome) -> Self {
        let &Outcome { winner, reason, turns, .. } = outcome;
        Self { winner, reason, turns, scores: outcome.scores.clone(), placements: outcome.placements.clone() }
    }
}
