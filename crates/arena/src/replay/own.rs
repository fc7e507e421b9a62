//! Our format: the rules, the start, and what each seat did.

use generals_game::{Action, Explanation, Reply, Rules, Signal};
use generals_map::{Board, Grids, Seat, SeatMap, Teams, Tile};
use serde::{Deserialize, Serialize};

use super::{Ending, Replay, Step, replies};

pub(super) const FORMAT: &str = "generals-replay";
pub(super) const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct File {
    format: String,
    version: u64,
    rules: Rules,
    players: SeatMap<String>,
    teams: Teams,
    seed: Option<u64>,
    result: Option<Ending>,
    start_turn: u32,
    start: Grids,
    turns: Vec<Turn>,
}

#[derive(Serialize, Deserialize)]
struct Turn {
    actions: Vec<Action>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missed: Vec<Seat>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    quit: Vec<Seat>,
    checksum: u32,
    /// By seat, or empty if nobody explained.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    explanations: Vec<Option<Explanation>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    team: Vec<Sent>,
}

/// What one seat sent its allies.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Sent {
    Chat { from: Seat, text: String },
    Ping { from: Seat, ping: Tile },
}

impl Sent {
    fn of(signal: &Signal) -> Option<Self> {
        match *signal {
            Signal::Chat { from, ref text, .. } => Some(Self::Chat { from, text: text.clone() }),
            Signal::Ping { from, tile } => Some(Self::Ping { from, ping: tile }),
            _ => None,
        }
    }

    fn to_signal(&self, start: &Board) -> Result<Signal, String> {
        match *self {
            Self::Chat { from, .. } | Self::Ping { from, .. } if !start.teams().contains(from) => {
                Err(format!("seat {from} sends a signal, but is not in the game"))
            }
            Self::Ping { ping, .. } if !start.size().contains(ping) => {
                Err(format!("the ping at {ping} is off the board"))
            }
            Self::Chat { from, ref text } => Ok(Signal::team_chat(from, text)),
            Self::Ping { from, ping } => Ok(Signal::Ping { from, tile: ping }),
        }
    }
}

impl File {
    pub(super) fn into_replay(self) -> Result<Replay, String> {
        let mut start = self.start.to_board(self.teams, Seat::A).map_err(|error| format!("the start: {error}"))?;
        start.set_turn(self.start_turn);
        let step = |(number, turn): (u64, Turn)| {
            let replies = replies(&start, &turn.actions, |seat| turn.missed.contains(&seat), &turn.quit);
            let explained = self.teams.seats().zip(turn.explanations);
            let signals: Result<_, _> = turn.team.iter().map(|sent| sent.to_signal(&start)).collect();
            let on_turn = |fault: String| format!("turn {number}: {fault}");
            Ok(Step {
                replies: replies.map_err(on_turn)?,
                signals: signals.map_err(on_turn)?,
                explanations: explained.filter_map(|(seat, explanation)| Some((seat, explanation?))).collect(),
                checksum: turn.checksum,
            })
        };
        let steps = (u64::from(self.start_turn)..).zip(self.turns).map(step).collect::<Result<_, String>>()?;
        let Self { rules, players, seed, result, .. } = self;
        Ok(Replay { rules, players, seed, start, steps, ending: result, recorded: None })
    }
}

impl From<&Replay> for File {
    fn from(replay: &Replay) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            rules: replay.rules,
            players: replay.players.clone(),
            teams: *replay.start.teams(),
            seed: replay.seed,
            result: replay.ending.clone(),
            start_turn: replay.start.turn(),
            start: Grids::from(&replay.start),
            turns: replay.steps.iter().map(Turn::from).collect(),
        }
    }
}

impl From<&Step> for Turn {
    fn from(step: &Step) -> Self {
        let seats_that = |did: Reply| step.replies.entries().filter(move |&(_, &reply)| reply == did);
        let explainers = step.replies.entries().filter(|_| !step.explanations.is_empty());
        Self {
            actions: step.replies.values().iter().map(|reply| reply.action()).collect(),
            missed: seats_that(Reply::Missed).map(|(seat, _)| seat).collect(),
            quit: seats_that(Reply::Quit).map(|(seat, _)| seat).collect(),
            checksum: step.checksum,
            explanations: explainers.map(|(seat, _)| step.explanation(seat).cloned()).collect(),
            team: step.signals.iter().filter_map(Sent::of).collect(),
        }
    }
}
