//! The league's `generals-coworld` JSON: every frame, and the actions between them.

use generals_game::{Action, MAX_TURNS, Reason, Release, Rules};
use generals_map::{Board, Seat, SeatMap, Teams};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::list::{List, Seats, Turns};
use crate::recorded_frames::{FrameDiff, RecordedFrames};
use crate::seat_status::SeatStatus;
use crate::step::replies;
use crate::verify::Evidence;
use crate::{Ending, Format, Replay, Step};

pub(crate) const FORMAT: &str = "generals-coworld";
pub(crate) const VERSION: u64 = 2;

#[derive(Deserialize)]
pub(crate) struct File {
    version: u64,
    ruleset: Ruleset,
    seed: Option<Box<RawValue>>,
    players: SeatMap<String>,
    frames: RecordedFrames,
    turns: List<Turn, Turns>,
    /// A game that was stopped early has no result, or one that makes no sense.
    result: Option<Box<RawValue>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ruleset {
    Classic,
    BuildCastles,
}

#[derive(Deserialize)]
struct Turn {
    actions: List<Action, Seats>,
    #[serde(default)]
    timed_out: List<bool, Seats>,
    #[serde(default)]
    forfeited: List<Seat, Seats>,
    #[serde(default)]
    surrendered: List<Seat, Seats>,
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
    /// The same game from the league's JSON, taken to be one of `release`. Any other replay knows its rules, and stays
    /// as it is.
    #[must_use]
    pub fn under(self, release: Release) -> Self {
        if self.format() != Format::LeagueJson {
            return self;
        }
        Self { rules: rules(release, &self.start, self.steps.len(), self.rules.building), ..self }
    }
}

/// The file says who forfeited and where the game stopped, so the rules leave both to it.
fn rules(release: Release, start: &Board, step_count: usize, building: bool) -> Rules {
    let mut rules = Rules::league(release, start.teams().seat_count(), building);
    rules.misses_to_forfeit = None;
    let outlasts_cap = start.turn() as usize + step_count > rules.max_turns as usize;
    if outlasts_cap { rules.with_max_turns(MAX_TURNS) } else { rules }
}

impl File {
    pub(crate) fn into_replay(self) -> Result<Replay, String> {
        let diffs = &self.frames.diffs;
        if diffs.len() != self.turns.len() + 1 {
            let (frames, turns) = (diffs.len(), self.turns.len());
            return Err(format!("there are {frames} frames, but {turns} turns need {}", turns + 1));
        }
        let teams = Teams::solo(self.players.values().len()).map_err(|error| error.to_string())?;
        let start = self.frames.start(teams)?;
        let step = |(turn, [before, after]): (Turn, &[FrameDiff; 2])| {
            turn.read(&start, before, after).map_err(|fault| format!("turn {}: {fault}", before.turn))
        };
        let steps: Vec<Step> =
            self.turns.0.into_iter().zip(diffs.array_windows()).map(step).collect::<Result<_, _>>()?;
        let release = if self.version == 1 { Release::V0_3 } else { Release::V0_7 };
        Ok(Replay {
            rules: rules(release, &start, steps.len(), self.ruleset == Ruleset::BuildCastles),
            players: self.players,
            seed: if_sensible(self.seed),
            start_standings: SeatStatus::all_of(&SeatStatus::scores(&diffs[0].standings, &start)),
            start,
            steps,
            ending: if_sensible::<RecordedResult>(self.result).map(Ending::from),
            evidence: Evidence::Frames(self.frames),
            caveats: Vec::new(),
        })
    }
}

fn if_sensible<T: DeserializeOwned>(field: Option<Box<RawValue>>) -> Option<T> {
    serde_json::from_str(field?.get()).ok()
}

impl Turn {
    fn read(&self, start: &Board, before: &FrameDiff, after: &FrameDiff) -> Result<Step, String> {
        if !matches!(after.turn.checked_sub(before.turn), Some(0 | 1)) {
            return Err(format!("the next frame is of turn {}", after.turn));
        }
        let missed = |seat: Seat| self.timed_out.get(seat.index()) == Some(&true);
        let replies = replies(start, &self.actions, missed, &[&*self.forfeited, &*self.surrendered].concat())?;
        Ok(Step::new(replies, after.checksum))
    }
}

impl From<RecordedResult> for Ending {
    fn from(RecordedResult { winner, reason, turns, scores, placements }: RecordedResult) -> Self {
        let place = |score: &f64| 1 + scores.values().iter().filter(|&other| other > score).count() as u32;
        let placements = placements.unwrap_or_else(|| scores.map(place));
        Self { winner: usize::try_from(winner).ok().and_then(Seat::new), reason, turns, scores, placements }
    }
}
