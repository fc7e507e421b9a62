//! Recorded games: ours, which hold actions, and the league's, which hold every frame too.

mod frames;
mod league;
mod own;
mod verify;

use std::path::Path;

use generals_game::{Action, Explanation, Game, MAX_TURNS, Outcome, Reason, Reply, Rules, Signal};
use generals_map::{Board, Seat, SeatMap};
use serde::{Deserialize, Serialize};

pub use self::frames::{Frame, Frames};
pub use self::verify::Divergence;
pub(crate) use self::verify::{checksum, checksum_of_words};
use crate::FileError;
use crate::files::{self, FILE_LIMIT, Header};

/// A game that can be played back.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    rules: Rules,
    players: SeatMap<String>,
    seed: Option<u64>,
    start: Board,
    steps: Vec<Step>,
    ending: Option<Ending>,
    /// The league's frames, one more than the steps. Ours has none, and computes them from the steps.
    recorded: Option<Vec<Frame>>,
}

/// What the seats did in one turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    replies: SeatMap<Reply>,
    explanations: Vec<(Seat, Explanation)>,
    signals: Vec<Signal>,
    /// Of the board after the step.
    checksum: u32,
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
        Self { rules: *game.rules(), players, seed, start, steps: Vec::new(), ending: None, recorded: None }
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
        self.steps.push(Step { replies, explanations, signals: Vec::new(), checksum: checksum(game.board()) });
        self.ending = game.outcome().map(Ending::from);
    }

    /// Adds `signals` to the last step.
    pub(crate) fn record_signals(&mut self, signals: impl Iterator<Item = Signal>) {
        if let Some(step) = self.steps.last_mut() {
            step.signals.extend(signals);
        }
    }

    /// Reads one of our replays or one of the league's, gzipped or not.
    ///
    /// # Errors
    ///
    /// If the file is neither, contradicts itself, or is past a limit.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read(path, FILE_LIMIT)?;
        let header: Header = files::parse_json(path, &bytes)?;
        let in_file = |fault: String| FileError::new(path, fault);
        let replay = if header.format == league::FORMAT {
            header.expect(league::FORMAT, league::VERSION).map_err(in_file)?;
            files::parse_json::<league::File>(path, &bytes)?.into_replay()
        } else {
            header.expect(own::FORMAT, own::VERSION).map_err(in_file)?;
            files::parse_json::<own::File>(path, &bytes)?.into_replay()
        };
        replay.and_then(Self::checked).map_err(in_file)
    }

    /// Writes the replay in our format, gzipped if the name ends in `.gz`.
    ///
    /// One of the league's is written as its start and actions under [`rules`](Self::rules).
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, &self.to_json().map_err(|error| FileError::new(path, error))?)
    }

    /// The text that [`save`](Self::save) writes. It begins with the format's name, by which outputs are known.
    pub(crate) fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let mut json = serde_json::to_vec(&own::File::from(self))?;
        json.push(b'\n');
        Ok(json)
    }

    /// The rules. A league file names no release, so it has the default one [until told](Self::under).
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether this was read from a league file, whose frames are as recorded.
    pub fn is_from_league(&self) -> bool {
        self.recorded.is_some()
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

    /// Refuses what would make playback fail, in either format.
    fn checked(self) -> Result<Self, String> {
        let teams = self.start.teams();
        let seat_count = teams.seat_count();
        if self.start.turn() as usize + self.steps.len() > MAX_TURNS as usize {
            return Err(format!("the game is past the limit of {MAX_TURNS} turns"));
        }
        if self.players.values().len() != seat_count {
            return Err(format!("there are {} players for {seat_count} seats", self.players.values().len()));
        }
        if self.ending.as_ref().is_some_and(|ending| !ending.fits(seat_count)) {
            return Err(format!("the result is not one for {seat_count} seats"));
        }
        Ok(self)
    }
}

impl Step {
    /// How each seat answered. A seat that is out passes.
    pub fn replies(&self) -> &SeatMap<Reply> {
        &self.replies
    }

    /// The chat and pings that were sent on this turn and not lost. Allies hear them on the next.
    pub fn signals(&self) -> &[Signal] {
        &self.signals
    }

    /// Why `seat` acted as it did, if it was asked and said.
    pub fn explanation(&self, seat: Seat) -> Option<&Explanation> {
        self.explanations.iter().find(|&&(explainer, _)| explainer == seat).map(|(_, explanation)| explanation)
    }
}

impl Ending {
    /// Whether the game was won, and not by `seat` or its team.
    pub fn is_loss(&self, seat: Seat) -> bool {
        self.winner.is_some() && self.scores.get(seat).is_some_and(|&score| score <= 0.0)
    }

    pub(crate) fn fits(&self, seat_count: usize) -> bool {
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

/// The replies of one turn, from the lists in which both formats keep them.
fn replies(
    start: &Board,
    actions: &[Action],
    missed: impl Fn(Seat) -> bool,
    quit: &[Seat],
) -> Result<SeatMap<Reply>, String> {
    let teams = start.teams();
    if actions.len() != teams.seat_count() {
        return Err(format!("there are {} actions for {} seats", actions.len(), teams.seat_count()));
    }
    for action in actions {
        Action::decode(action.encode(), start.size()).map_err(|error| error.to_string())?;
    }
    Ok(SeatMap::from_fn(teams, |seat| match actions[seat.index()] {
        _ if quit.contains(&seat) => Reply::Quit,
        Action::Pass if missed(seat) => Reply::Missed,
        action => Reply::Action(action),
    }))
}
