//! Our format: the rules, the start, and what each seat did.

use generals_game::{Action, Explanation, MoveOrder, Reply, Rules, Signal};
use generals_map::{Board, Grids, Seat, SeatMap, Teams, Tile};
use serde::{Deserialize, Serialize};

use crate::list::{List, Seats, Turns};
use crate::seat_status::SeatStatus;
use crate::step::{Countdown, replies};
use crate::verify::Evidence;
use crate::{Ending, Replay, Step};

pub(crate) const FORMAT: &str = "generals-replay";
pub(crate) const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct File {
    format: String,
    version: u64,
    rules: Rules,
    players: SeatMap<String>,
    teams: Teams,
    seed: Option<u64>,
    result: Option<Ending>,
    start_turn: u32,
    start: Grids,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    start_standings: List<SeatStatus, Seats>,
    turns: List<Turn, Turns>,
}

#[derive(Serialize, Deserialize)]
struct Turn {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    countdowns: Vec<Countdown>,
    actions: List<Action, Seats>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    missed: List<Seat, Seats>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    quit: List<Seat, Seats>,
    checksum: u32,
    /// By seat, or empty if nobody explained.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    explanations: List<Option<Explanation>, Seats>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    team: Vec<Sent>,
}

/// A line of chat or a ping, to the sender's allies unless it is public.
#[derive(Serialize, Deserialize)]
struct Sent {
    from: Seat,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ping: Option<Tile>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    public: bool,
}

impl Sent {
    fn of(signal: &Signal) -> Option<Self> {
        match *signal {
            Signal::Chat { from, ref text, team_only } => {
                Some(Self { from, text: Some(text.clone()), ping: None, public: !team_only })
            }
            Signal::Ping { from, tile } => Some(Self { from, text: None, ping: Some(tile), public: false }),
            _ => None,
        }
    }

    fn into_signal(self, start: &Board) -> Result<Signal, String> {
        let Self { from, text, ping, public } = self;
        match (text, ping) {
            _ if !start.teams().contains(from) => Err(format!("seat {from} sends a signal, but is not in the game")),
            (Some(text), _) if public => Ok(Signal::Chat { from, text, team_only: false }),
            (Some(text), _) => Ok(Signal::team_chat(from, &text)),
            (None, Some(tile)) if start.size().contains(tile) => Ok(Signal::Ping { from, tile }),
            (None, Some(tile)) => Err(format!("the ping at {tile} is off the board")),
            (None, None) => Err(format!("a signal of seat {from} has neither `text` nor `ping`")),
        }
    }
}

impl File {
    pub(crate) fn into_replay(self) -> Result<Replay, String> {
        let mut start = self.start.to_board(self.teams, Seat::A).map_err(|error| format!("the start: {error}"))?;
        start.set_turn(self.start_turn);
        let step = |(number, turn): (u64, Turn)| {
            let replies = replies(&start, &turn.actions, |seat| turn.missed.contains(&seat), &turn.quit);
            let explained = self.teams.seats().zip(turn.explanations.0);
            let signals: Result<_, _> = turn.team.into_iter().map(|sent| sent.into_signal(&start)).collect();
            let on_turn = |fault: String| format!("turn {number}: {fault}");
            Ok(Step {
                countdowns: turn.countdowns,
                replies: replies.map_err(on_turn)?,
                signals: signals.map_err(on_turn)?,
                explanations: explained.filter_map(|(seat, explanation)| Some((seat, explanation?))).collect(),
                checksum: turn.checksum,
            })
        };
        let steps = (u64::from(self.start_turn)..).zip(self.turns.0).map(step).collect::<Result<_, String>>()?;
        Ok(Replay {
            rules: self.rules,
            players: self.players,
            seed: self.seed,
            start,
            start_standings: self.start_standings.0,
            steps,
            ending: self.result,
            evidence: Evidence::Checksums,
            caveats: Vec::new(),
        })
    }
}

impl From<&Replay> for File {
    fn from(replay: &Replay) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: lowest_version(replay),
            rules: replay.rules,
            players: replay.players.clone(),
            teams: *replay.start.teams(),
            seed: replay.seed,
            result: replay.ending.clone(),
            start_turn: replay.start.turn(),
            start: Grids::from(&replay.start),
            start_standings: replay.start_standings.iter().copied().collect(),
            turns: replay.steps.iter().map(Turn::from).collect(),
        }
    }
}

/// A game that needs nothing newer is written as version 1, which every release plays back rightly.
fn lowest_version(Replay { rules, start_standings, steps, .. }: &Replay) -> u64 {
    let has_newer_rules = rules.castle_regrowth || !rules.idle_check || rules.move_order == MoveOrder::Alternating;
    let has_newer_fields = !start_standings.is_empty() || steps.iter().any(|step| !step.countdowns.is_empty());
    if has_newer_rules || has_newer_fields { VERSION } else { 1 }
}

impl From<&Step> for Turn {
    fn from(step: &Step) -> Self {
        let seats_that = |did: Reply| step.replies.entries().filter(move |&(_, &reply)| reply == did);
        let explainers = step.replies.entries().filter(|_| !step.explanations.is_empty());
        Self {
            countdowns: step.countdowns.clone(),
            actions: step.replies.values().iter().map(|reply| reply.action()).collect(),
            missed: seats_that(Reply::Missed).map(|(seat, _)| seat).collect(),
            quit: seats_that(Reply::Quit).map(|(seat, _)| seat).collect(),
            checksum: step.checksum,
            explanations: explainers.map(|(seat, _)| step.explanation(seat).cloned()).collect(),
            team: step.signals.iter().filter_map(Sent::of).collect(),
        }
    }
}
