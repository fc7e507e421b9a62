use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use generals_arena::evaluated_frames;
use generals_eval::{Evaluator, Trace};
use generals_game::Scoring;
use generals_replay::{Frame, Replay};
use serde_json::{Map, Value, json};

use crate::output::{self, percent};
use crate::replay_file::ReplayFile;

const EXAMPLES: &str = "\
Examples:
  generals eval game.json.gz
  generals eval game.json.gz --turn 120
  generals eval game.json.gz --json --weights fitted.toml";

/// Give each seat's chance of winning on every turn of a replay
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    replay: ReplayFile,
    /// Print the terms of this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The weights, as `generals fit` writes them [default: those that ship]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Print a JSON object for each turn
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let mut evaluator = evaluator(self.weights.as_deref())?;
        let replay = self.replay.open()?;
        let mut outlook = evaluated_frames(&replay, 1, &mut evaluator);
        if let Some(turn) = self.turn {
            let (frame, trace) = outlook.find(|(frame, _)| frame.board.turn() == turn).with_context(|| {
                let last = replay.frames().last().map_or(0, |frame| frame.board.turn());
                format!("the game has only turns {} to {last}", replay.start().turn())
            })?;
            let mut line = to_json(&replay, &frame, &trace);
            line["terms"] = terms_json(&trace);
            return Ok(if self.json { writeln!(out, "{line}") } else { writeln!(out, "{trace}") }?);
        }
        if self.json {
            return Ok(outlook.try_for_each(|(frame, trace)| writeln!(out, "{}", to_json(&replay, &frame, &trace)))?);
        }
        let seats = replay.start().teams().seats();
        let row = |first: String, cells: Vec<String>| format!("{first}\t{}", cells.join("\t"));
        let names = replay.players().entries().map(|(seat, name)| format!("{seat} {}", output::printable(name)));
        let rows = outlook.map(|(frame, trace)| {
            let chances = seats.clone().map(|seat| percent(trace.chances().win(seat).into()));
            row(frame.board.turn().to_string(), chances.collect())
        });
        Ok(output::table(out, std::iter::once(row("Turn".to_owned(), names.collect())).chain(rows))?)
    }
}

/// The evaluator with the weights of `file`, or those that ship.
fn evaluator(file: Option<&Path>) -> anyhow::Result<Evaluator> {
    let evaluator = Evaluator::default();
    let Some(file) = file else { return Ok(evaluator) };
    Evaluator::with_weights(generals_files::parse_text(file, |text| evaluator.weights().clone().with_toml(text))?)
        .context("the weights are not an evaluation's")
}

fn to_json(replay: &Replay, frame: &Frame, trace: &Trace) -> Value {
    let (seats, chances) = (frame.board.teams().seats(), trace.chances());
    let wins: Vec<f64> = seats.clone().map(|seat| rounded(chances.win(seat))).collect();
    let mut line = json!({"turn": frame.board.turn(), "win": wins});
    if replay.rules().scoring == Scoring::Placement {
        line["score"] = seats.map(|seat| rounded(chances.score(seat))).collect();
    }
    line
}

/// By the first seat of each side, what each term adds to its log odds.
fn terms_json(trace: &Trace) -> Value {
    let terms = |side| trace.contributions(side).map(|(name, adds)| (name, rounded(adds))).collect::<Value>();
    trace.sides().iter().map(|side| (side.seat().to_string(), terms(side))).collect::<Map<_, _>>().into()
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e6).round() / 1e6
}
