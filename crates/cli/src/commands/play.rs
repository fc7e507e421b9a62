use std::io::{self, Write};
use std::path::PathBuf;

use generals_arena::Played;
use generals_files::Kind;
use generals_map::Seat;
use serde_json::json;

use crate::options::{Force, GameOptions};
use crate::output::{self, board, printable};
use crate::players;

const DEFAULT_OPPONENT: &str = "hunter";
const EXAMPLES: &str = "\
Examples:
  generals play
  generals play human rusher --seed 7 --replay game.json.gz --explain
  generals play 'stdio:python3 bot.py' expander --variant ffa
  generals play human hunter --variant 2v2";

/// Play one game, and print the final board
#[derive(Debug, clap::Args)]
#[command(after_help = players::help(EXAMPLES))]
pub(crate) struct Args {
    #[arg(value_name = "PLAYER", help = format!(
        "The players in seat order, or one for each team; the last takes any seats left [default: {} {DEFAULT_OPPONENT}]",
        players::first()
    ))]
    players: Vec<String>,
    /// Save the replay here, gzipped if the name ends in .gz
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Put the players' reasons for each move, and outside bots' standard error, in the replay
    #[arg(long, requires = "replay")]
    explain: bool,
    /// Print the result as one JSON object, without the board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let mut conditions = self.game.conditions()?;
        conditions.explain = self.explain;
        let seated = players::line_up(
            &self.players,
            [&players::first(), DEFAULT_OPPONENT],
            conditions.side_count(),
            players::parse,
        )?;
        let outputs = self.force.outputs().reading(self.game.inputs(&seated));
        let file = self.replay.map(|path| outputs.claim(&path, Kind::REPLAY)).transpose()?;
        let played = generals_arena::play(&seated, &conditions)?;
        for (seat, faults) in played.faults.entries() {
            for fault in faults {
                let (name, times) = (&played.replay.players()[seat], output::counted(fault.count.into(), "time"));
                output::note(format_args!("{name}: {} {times}, first on turn {}", fault.cause, fault.turn));
            }
        }
        // Saved first, as a closed pipe ends the command; reported last, so that a full disk does not hide the game.
        let saved = file.map(|mut file| played.replay.save_to(&mut file)).transpose();
        let written = if self.json {
            let mut json = json!(played.ending);
            json["players"] = json!(played.replay.players());
            json["faults"] = json!(played.faults);
            output::json(out, &json)
        } else {
            write_summary(out, &played)
        };
        saved?;
        Ok(written?)
    }
}

fn write_summary(out: &mut dyn Write, Played { replay, ending, thinking, .. }: &Played) -> io::Result<()> {
    let Some(last) = replay.frames().last() else { return Ok(()) };
    board::write(out, &last.board.to_string(), &last.board)?;
    writeln!(out)?;
    let row = |(seat, name): (Seat, &String)| {
        let (score, place) = (last.scores[seat], ending.placements[seat]);
        let name = printable(name);
        format!("{seat}\t{name}\t{place}\t{}\t{}\t{}", score.land, score.army, output::pace(&thinking[seat]))
    };
    let heads = "Seat\tPlayer\tPlace\tLand\tArmy\tTime per move".to_owned();
    output::table(out, std::iter::once(heads).chain(replay.players().entries().map(row)))?;
    let (reason, turns) = (ending.reason, ending.turns);
    match ending.winner {
        Some(seat) => {
            let (name, colour) = (printable(&replay.players()[seat]), board::colour_of(seat).bold());
            let team = output::team_of(seat, replay.start().teams());
            writeln!(out, "\n{colour}{name}{colour:#}{team} wins by {reason} on turn {turns}.")
        }
        None => writeln!(out, "\nA draw by {reason} on turn {turns}."),
    }
}
