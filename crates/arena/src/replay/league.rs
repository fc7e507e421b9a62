//! The league's `generals-coworld` format: every frame, and the actions between them.

use generals_game::{Action, Game, MAX_TURNS, Reason, Release, Rules};
use generals_map::{Army, Grids, MapMatrix, Seat, SeatMap, Teams};
use serde::Deserialize;
use serde_json::Value;

use super::{Ending, Frame, Replay, Step, checksum, replies};

pub(super) const FORMAT: &str = "generals-coworld";
pub(super) const VERSION: u64 = 1;

#[derive(Deserialize)]
pub(super) struct File {
    ruleset: Ruleset,
    #[serde(default)]
    seed: Value,
    players: SeatMap<String>,
    frames: Vec<RecordedFrame>,
    turns: Vec<Turn>,
    /// A game that was stopped early has no result, or one that makes no sense.
    #[serde(default)]
    result: Value,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ruleset {
    Classic,
    BuildCastles,
}

#[derive(Deserialize)]
struct RecordedFrame {
    turn: u32,
    type_grid: MapMatrix<u8>,
    owner_grid: MapMatrix<u8>,
    army_grid: MapMatrix<Army>,
    #[serde(default)]
    eliminated: Vec<bool>,
    #[serde(default)]
    kills: Vec<u32>,
    #[serde(default)]
    neutralize_in: Vec<i64>,
}

#[derive(Deserialize)]
struct Turn {
    actions: Vec<Action>,
    #[serde(default)]
    timed_out: Vec<bool>,
    #[serde(default)]
    forfeited: Vec<Seat>,
    #[serde(default)]
    surrendered: Vec<Seat>,
}

#[derive(Deserialize)]
struct RecordedResult {
    winner: i64,
    reason: Reason,
    turns: u32,
    scores: SeatMap<f64>,
    placements: Option<SeatMap<u32>>,
}

impl Replay {
    /// The same league replay, taken to be a game of `release`. One of ours knows its rules, and stays as it is.
    #[must_use]
    pub fn under(self, release: Release) -> Self {
        if !self.is_from_league() {
            return self;
        }
        Self { rules: rules(release, self.start.teams(), self.rules.building), ..self }
    }
}

/// The file says who forfeited and where the game stopped, so the rules leave both to it.
fn rules(release: Release, teams: &Teams, building: bool) -> Rules {
    let mut rules = Rules::league(release, teams.seat_count(), building).with_max_turns(MAX_TURNS);
    rules.misses_to_forfeit = None;
    rules
}

impl File {
    pub(super) fn into_replay(self) -> Result<Replay, String> {
        if self.frames.len() != self.turns.len() + 1 {
            let (frames, turns) = (self.frames.len(), self.turns.len());
            return Err(format!("there are {frames} frames, but {turns} turns need {}", turns + 1));
        }
        let teams = Teams::solo(self.players.values().len()).map_err(|error| error.to_string())?;
        let frames = self.frames.into_iter().map(|frame| frame.read(teams)).collect::<Result<Vec<_>, _>>()?;
        let start = frames[0].board.clone();
        let step = |(turn, pair): (&Turn, &[Frame])| {
            turn.read(&pair[0], &pair[1]).map_err(|fault| format!("turn {}: {fault}", pair[0].board.turn()))
        };
        Ok(Replay {
            rules: rules(Release::default(), &teams, self.ruleset == Ruleset::BuildCastles),
            players: self.players,
            seed: self.seed.as_u64(),
            start,
            steps: self.turns.iter().zip(frames.windows(2)).map(step).collect::<Result<_, _>>()?,
            ending: RecordedResult::deserialize(self.result).ok().map(Ending::from),
            recorded: Some(frames),
        })
    }
}

impl RecordedFrame {
    fn read(self, teams: Teams) -> Result<Frame, String> {
        let grids = Grids { type_grid: self.type_grid, owner_grid: self.owner_grid, army_grid: self.army_grid };
        let mut board = grids.to_board(teams, Seat::A).map_err(|error| format!("turn {}: {error}", self.turn))?;
        board.set_turn(self.turn);
        let mut scores = Game::new(Rules::default(), board.clone()).scores().clone();
        for (seat, score) in scores.entries_mut() {
            score.eliminated |= self.eliminated.get(seat.index()) == Some(&true);
            score.has_kill = self.kills.get(seat.index()).is_some_and(|&kills| kills > 0);
            score.neutral_in = self.neutralize_in.get(seat.index()).and_then(|&turns| turns.try_into().ok());
        }
        Ok(Frame { board, scores })
    }
}

impl Turn {
    fn read(&self, before: &Frame, after: &Frame) -> Result<Step, String> {
        let (from, to) = (&before.board, &after.board);
        if to.size() != from.size() {
            return Err(format!("the board changes from {} to {}", from.size(), to.size()));
        }
        if !matches!(to.turn().checked_sub(from.turn()), Some(0 | 1)) {
            return Err(format!("the next frame is of turn {}", to.turn()));
        }
        let missed = |seat: Seat| self.timed_out.get(seat.index()) == Some(&true);
        let replies = replies(from, &self.actions, missed, &[&self.forfeited[..], &self.surrendered].concat())?;
        Ok(Step { replies, explanations: Vec::new(), signals: Vec::new(), checksum: checksum(to) })
    }
}

impl From<RecordedResult> for Ending {
    fn from(RecordedResult { winner, reason, turns, scores, placements }: RecordedResult) -> Self {
        let place = |score: &f64| 1 + scores.values().iter().filter(|&other| other > score).count() as u32;
        let placements = placements.unwrap_or_else(|| scores.map(place));
        Self { winner: usize::try_from(winner).ok().and_then(Seat::new), reason, turns, scores, placements }
    }
}
