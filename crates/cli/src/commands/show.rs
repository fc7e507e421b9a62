use std::io::Write;

use anyhow::{Context, ensure};
use generals_game::{Action, Explanation, Reply};
use generals_map::Seat;
use generals_replay::{Frame, Replay, Step};

use crate::output::{board, printable};
use crate::replay_file::ReplayFile;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  generals show game.json.gz --turn 120
  generals show game.json.gz --turn 120 --seat a
  generals show game.json.gz --turn 120 > position.txt && generals play --maps position.txt";

/// Print one turn of a replay as a text position, with the actions and their reasons as comments
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    replay: ReplayFile,
    /// The turn [default: the last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Show only what this seat saw: a letter from a, or a number from 0
    #[arg(long, value_name = "S", value_parser = values::seat)]
    seat: Option<Seat>,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let replay = self.replay.open()?;
        let teams = replay.start().teams();
        if let Some(seat) = self.seat {
            ensure!(teams.contains(seat), "the game has {} seats, so no seat {seat}", teams.seat_count());
        }
        let frame = self.frame(&replay)?;
        let mut position = frame.position();
        if let Some(seat) = self.seat {
            position.board = frame.seen_by(seat);
        }
        board::write(out, &position.to_string(), &position.board)?;

        let step = replay.step_at(frame.board.turn());
        for (seat, score) in frame.scores.entries() {
            let standing = format!("{seat} {}: {} land, {} army", replay.players()[seat], score.land, score.army);
            let is_shown = self.seat.is_none_or(|shown| shown == seat) && !score.eliminated;
            let decision = step.filter(|_| is_shown).map(|step| decision(step, seat)).unwrap_or_default();
            // Names and notes are a stranger's text, and must stay within comments for the position to parse.
            let mut comments = std::iter::once(standing).chain(decision.iter().map(|line| format!("  {line}")));
            comments.try_for_each(|line| writeln!(out, "# {}", printable(&line)))?;
        }
        Ok(())
    }

    fn frame(&self, replay: &Replay) -> anyhow::Result<Frame> {
        let last = || replay.frames().last();
        self.turn.map_or_else(last, |turn| replay.frame_at(turn)).with_context(|| {
            let (first, last) = (replay.start().turn(), last().map_or(0, |frame| frame.board.turn()));
            format!("{} has only turns {first} to {last}", self.replay.name())
        })
    }
}

/// What `seat` did, and why.
fn decision(step: &Step, seat: Seat) -> Vec<String> {
    let deed = match step.replies()[seat] {
        Reply::Action(Action::Move(mv)) => format!("moves {mv}"),
        Reply::Action(Action::Build(tile)) => format!("builds at {tile}"),
        Reply::Action(Action::Pass) => "passes".to_owned(),
        Reply::Quit => "quits".to_owned(),
        _ => "misses the turn".to_owned(),
    };
    std::iter::once(deed).chain(step.explanation(seat).into_iter().flat_map(reasons)).collect()
}

fn reasons(explanation: &Explanation) -> Vec<String> {
    let Explanation { plan, value, rivals, arrows, notes, generals, .. } = explanation;
    let mut lines = Vec::new();
    lines.extend((!plan.is_empty()).then(|| format!("plan {plan}: {value:.2}")));
    lines.extend(rivals.iter().map(|rival| format!("rival {}: {:.2}", rival.plan, rival.value)));
    for group in arrows {
        let steps: Vec<String> = group.steps.iter().map(|(from, to)| format!("{from}>{to}")).collect();
        lines.push(format!("arrows {}: {}", group.name, steps.join(" ")));
    }
    lines.extend(generals.iter().map(|it| format!("general of {} at {}: {:.2}", it.seat, it.tile, it.probability)));
    lines.extend(notes.iter().cloned());
    lines
}
