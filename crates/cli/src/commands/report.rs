use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use generals_arena::stats::Sprt;
use generals_replay::Replay;
use generals_review::{IdleRun, Loss, Moment, Profile, Report, Reviewer};
use serde_json::{Map, Value, json};

use crate::output::{self, counted, percent, review, standings, table};
use crate::replay_file::League;

const EXAMPLES: &str = "\
Examples:
  generals report results.jsonl
  generals report shard-*.jsonl --sprt 0,10
  generals report losses/ --player human";

/// Merge results and replays, and say how each player plays and loses
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Results files, replays of any format, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Describe only the player of this name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The losses of each cause to list; --json has them all
    #[arg(long, value_name = "N", default_value_t = 10)]
    losses: usize,
    /// Point to the costliest mistake in each listed loss, as `generals review` does. It takes seconds a game
    #[arg(long, conflicts_with = "json")]
    review: bool,
    /// Judge each match by this sequential test
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    league: League,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let report = Report::read_under(&self.files, self.league.release)?;
        report.left_out().iter().for_each(|file| output::note(format_args!("Left out {file}")));
        report.warnings().iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
        let names: Vec<&String> = report.profiles().keys().collect();
        anyhow::ensure!(!names.is_empty(), "these files hold no game");
        if let Some(name) = &self.player {
            anyhow::ensure!(names.contains(&name), "no player is called {name:?}; the players are {names:?}");
        }
        if report.repeats() > 0 {
            output::note(format_args!("Left out {} counted already.", counted(report.repeats(), "game")));
        }
        report.contests().for_each(standings::note_faults);

        let is_wanted = |&(name, _): &(&String, &Profile)| self.player.as_ref().is_none_or(|wanted| wanted == name);
        let profiles = report.profiles().iter().filter(is_wanted);
        if self.json {
            let contests: Vec<Value> = report.contests().map(|it| standings::to_json(it, self.sprt)).collect();
            let profiles: Map<_, _> = profiles.map(|(name, profile)| (name.clone(), profile_json(profile))).collect();
            let json = json!({"games": report.games(), "contests": contests, "profiles": profiles});
            return Ok(output::json(out, &json)?);
        }
        for contest in report.contests() {
            standings::write(out, contest, self.sprt)?;
            writeln!(out)?;
        }
        for (name, profile) in profiles {
            self.write_profile(out, name, profile)?;
        }
        let mut losses = report.profiles().values().flat_map(|profile| &profile.losses);
        if !self.review && losses.any(|loss| loss.at.replay.is_some() && loss.downfall.is_some()) {
            writeln!(out, "A fall need not be a mistake. With --review, each loss points to its costliest mistake.")?;
        }
        Ok(())
    }

    fn write_profile(&self, out: &mut dyn Write, name: &str, profile: &Profile) -> io::Result<()> {
        let name = output::printable(name);
        writeln!(out, "{name}: {}, {} lost", counted(profile.games, "game"), profile.losses.len())?;
        table(out, habit_rows(profile))?;
        if profile.growth().next().is_some() {
            writeln!(out)?;
            let rows = profile
                .growth()
                .map(|at| format!("  {}\t{:.1}\t{:.1}\t{:.2}\t{}", at.turn, at.land, at.army, at.castles, at.games));
            table(out, std::iter::once("  Turn\tLand\tArmy\tCastles\tGames".to_owned()).chain(rows))?;
        }
        let mut by_cause: BTreeMap<String, Vec<&Loss>> = BTreeMap::new();
        for loss in &profile.losses {
            let cause = loss.downfall.as_ref().map_or_else(|| loss.kind.to_string(), |fall| fall.cause.to_string());
            by_cause.entry(cause).or_default().push(loss);
        }
        for (cause, losses) in by_cause {
            writeln!(out, "\n  Lost, {cause}: {}", losses.len())?;
            losses.iter().take(self.losses).try_for_each(|loss| writeln!(out, "    {}", self.line(loss)))?;
        }
        writeln!(out)
    }

    fn line(&self, loss: &Loss) -> String {
        let Some(path) = loss.at.replay.as_ref().filter(|_| self.review) else { return describe(loss) };
        let found = Replay::load(path).map_err(anyhow::Error::from).and_then(|replay| {
            let replay = self.league.release.into_iter().fold(replay, Replay::under);
            Ok(review::run(Reviewer::default(), &replay, loss.at.seat)?)
        });
        let found = found.inspect_err(|error| output::note(format_args!("warning: not reviewed: {error}"))).ok();
        let Some(mistake) = found.and_then(|found| found.mistakes.into_iter().next()) else { return describe(loss) };
        let mut start = loss.at.clone();
        start.turn = mistake.turn;
        format!("{}  # {}, {} points", show_command(path, &start), mistake.kind, review::cost(&mistake))
    }
}

fn habit_rows(profile: &Profile) -> [String; 7] {
    let habits = profile.habits;
    let share = |part: u64, whole: u64| percent(part as f64 / whole.max(1) as f64);
    [
        format!("  Passes\t{} of turns", share(habits.passes, habits.turns)),
        format!("  Undone\t{} of moves", share(habits.undone, habits.moves)),
        format!("  Without effect\t{} of moves", share(habits.without_effect, habits.moves)),
        format!("  Captures\t{} of moves", share(habits.captures, habits.moves)),
        format!("  Strikes\t{}, of which {} kill", habits.strikes, share(habits.strike_kills, habits.strikes)),
        format!("  Longest idle run\t{}", profile.longest_idle.as_ref().map_or_else(|| "none".to_owned(), idle_run)),
        format!("  Time per move\t{}", output::pace(&profile.thinking)),
    ]
}

fn idle_run(IdleRun { length, at, .. }: &IdleRun) -> String {
    let command = at.replay.as_ref().map(|replay| format!(" ({})", show_command(replay, at))).unwrap_or_default();
    format!("{}: {}{command}", counted((*length).into(), "turn"), place(at))
}

/// The rest of the line is a comment, so that all of it can be pasted into a shell.
fn describe(Loss { at, downfall, .. }: &Loss) -> String {
    let Some(downfall) = downfall else { return where_to_look(at) };
    let mut start = at.clone();
    start.turn = downfall.turns[0];
    format!("{}  # {downfall}", where_to_look(&start))
}

fn where_to_look(at: &Moment) -> String {
    at.replay.as_ref().map_or_else(|| place(at), |replay| show_command(replay, at))
}

fn place(Moment { turn, seat, seed, .. }: &Moment) -> String {
    let game = seed.map(|seed| format!("seed {seed}, ")).unwrap_or_default();
    format!("{game}seat {seat}, turn {turn}")
}

fn show_command(replay: &Path, Moment { turn, seat, .. }: &Moment) -> String {
    format!("generals show {} --turn {turn} --seat {seat}", output::quoted(replay))
}

fn profile_json(profile: &Profile) -> Value {
    json!({
        "games": profile.games,
        "habits": profile.habits,
        "thinking": profile.thinking,
        "growth": profile.growth().collect::<Vec<_>>(),
        "losses": profile.losses,
        "longest_idle": profile.longest_idle,
    })
}
