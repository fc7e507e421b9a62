use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{ArgGroup, value_parser};
use generals_game::Action;
use generals_map::Seat;
use generals_replay::Replay;
use generals_review::{Habit, Mistake, Review, Reviewer, replays_in};
use serde_json::json;

use crate::output::{self, counted, printable, progress, quoted, review, table};
use crate::replay_file::ReplayFile;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  generals review game.json.gz --seat a
  generals review game.json.gz --seat a --turn 341 --try '15,14 left'
  generals review losses/ --player mybot";

/// Find a seat's costliest mistakes, with a better plan for each
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("who").required(true))]
#[command(mut_arg("path", |path| path.help("A replay of any format, or a folder of them, to sum up as habits")))]
pub(crate) struct Args {
    #[command(flatten)]
    replay: ReplayFile,
    /// The seat to review: a letter from a, or a number from 0
    #[arg(long, value_name = "S", value_parser = values::seat, group = "who")]
    seat: Option<Seat>,
    /// Review the first seat that has a player of this name
    #[arg(long, value_name = "NAME", group = "who")]
    player: Option<String>,
    /// Only compare this action with the one played on --turn: '3,4 left', '3,4 left half', '3,4 build' or pass
    #[arg(long = "try", value_name = "ACTION", value_parser = values::action, requires = "turn")]
    tried: Option<Action>,
    /// The turn of --try
    #[arg(long, value_name = "N", requires = "tried")]
    turn: Option<u32>,
    /// The pairs of playouts behind each cost; four times as many halve its margin [default: 16]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(4..=10_000))]
    playouts: Option<u32>,
    /// Decides how the playouts vary
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        if self.replay.path.is_dir() && self.tried.is_none() {
            return self.sum_up(out);
        }
        let replay = self.replay.open()?;
        let seat = self.seat_in(&replay)?;
        if let Some((turn, action)) = self.turn.zip(self.tried) {
            let answer = self.reviewer().what_if(&replay, seat, turn, action)?;
            return Ok(if self.json {
                output::json(out, &answer)
            } else {
                writeln!(out, "{}", review::what_if(action, answer))
            }?);
        }
        let found = review::run(self.reviewer(), &replay, seat)?;
        Ok(if self.json { output::json(out, &found) } else { write_review(out, &found, &replay, &self.replay.path) }?)
    }

    fn reviewer(&self) -> Reviewer {
        self.playouts.into_iter().fold(Reviewer::default().seed(self.seed), Reviewer::playouts)
    }

    fn seat_in(&self, replay: &Replay) -> anyhow::Result<Seat> {
        let (players, name) = (replay.players(), self.player.as_deref().unwrap_or_default());
        let named = || players.entries().find(|(_, player)| *player == name).map(|(seat, _)| seat);
        self.seat
            .or_else(named)
            .with_context(|| format!("no player is called {name:?}; the players are {:?}", players.values()))
    }

    /// Reviews each game in the folder, and writes the habits.
    fn sum_up(&self, out: &mut dyn Write) -> anyhow::Result<()> {
        let files = replays_in(&self.replay.path)?;
        let (bar, mut paths, mut reviews) = (progress::bar(files.len() as u64, "files"), Vec::new(), Vec::new());
        for (path, replay) in bar.wrap_iter(files) {
            match replay.map_err(anyhow::Error::from).and_then(|replay| self.review_one_of_many(&path, replay)) {
                Ok(found) => {
                    paths.push(path);
                    reviews.push(found);
                }
                Err(error) => bar.suspend(|| output::note(format_args!("Left out {error:#}"))),
            }
        }
        drop(bar);
        anyhow::ensure!(!reviews.is_empty(), "{} holds no game to review", self.replay.name());
        let habits = Habit::of(&reviews);
        if !self.json {
            return Ok(write_habits(out, &habits, &paths, &reviews)?);
        }
        let files: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        Ok(output::json(out, &json!({"habits": habits, "files": files, "reviews": reviews}))?)
    }

    fn review_one_of_many(&self, path: &Path, replay: Replay) -> anyhow::Result<Review> {
        let replay = self.replay.under_league(replay);
        replay.warnings().iter().for_each(|warning| tracing::warn!("{}: {warning}", path.display()));
        let found = self.seat_in(&replay).and_then(|seat| Ok(review::run(self.reviewer(), &replay, seat)?));
        found.with_context(|| path.display().to_string())
    }
}

fn write_review(out: &mut dyn Write, found: &Review, replay: &Replay, path: &Path) -> io::Result<()> {
    let seat = found.seat;
    writeln!(out, "{} in seat {seat}", printable(&replay.players()[seat]))?;
    if let Some(downfall) = &found.downfall {
        writeln!(out, "The steepest fall was from {downfall}: {}.", downfall.cause)?;
    }
    if found.mistakes.is_empty() {
        writeln!(out, "\nNo mistake stands out from the noise.")?;
    }
    found.mistakes.iter().try_for_each(|mistake| write_mistake(out, mistake))?;
    if !found.bad_luck.is_empty() {
        writeln!(out, "\nBad luck, and no mistake: these were costly only because of what the fog hid.")?;
    }
    found.bad_luck.iter().try_for_each(|mistake| write_mistake(out, mistake))?;
    writeln!(out, "\nTo see it on the board: generals view {} --review {seat} --serve", quoted(path))
}

fn write_mistake(out: &mut dyn Write, mistake: &Mistake) -> io::Result<()> {
    let Mistake { turn, kind, summary, .. } = mistake;
    let [played, better] = [mistake.played, mistake.better].map(review::action);
    writeln!(out, "\nTurn {turn}, {kind}: {} points. Played {played}; better {better}.", review::cost(mistake))?;
    writeln!(out, "  {summary}")
}

fn write_habits(out: &mut dyn Write, habits: &[Habit], paths: &[PathBuf], reviews: &[Review]) -> io::Result<()> {
    let mistakes: usize = habits.iter().map(|habit| habit.count).sum();
    writeln!(out, "{} in {}", counted(mistakes as u64, "mistake"), counted(reviews.len() as u64, "game"))?;
    let row = |&Habit { kind, count, cost_per_game, ref worst, worst_review, .. }: &Habit| {
        let (file, seat) = (quoted(&paths[worst_review]), reviews[worst_review].seat);
        let command = format!("generals show {file} --turn {} --seat {seat}", worst.turn);
        format!("{kind}\t{count}\t{cost_per_game:.1}\t{command}  # {} points", review::cost(worst))
    };
    let heading = (mistakes > 0).then(|| "Habit\tTimes\tPoints a game\tThe costliest".to_owned());
    table(out, heading.into_iter().chain(habits.iter().map(row)))
}
