//! The options that several commands share.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use generals_arena::stats::Sprt;
use generals_arena::{Conditions, Contest, Keep, LEAGUE_DEADLINE, Maps, Player, Shard};
use generals_files::Outputs;
use generals_game::{Release, Variant};

use crate::output::{self, progress, standings};
use crate::values;

/// Whether an output may replace what it otherwise would not.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Force {
    /// Replace a file even if it is an input, of another kind, or being written by another run
    #[arg(long = "force")]
    pub(crate) is_given: bool,
}

impl Force {
    pub(crate) fn outputs(self) -> Outputs {
        Outputs::default().force(self.is_given)
    }
}

/// What games are played under.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Games")]
pub(crate) struct GameOptions {
    /// The kind of game; ffa has four seats [default: that of a text position, or else competition]
    #[arg(long, value_parser = values::variant())]
    variant: Option<Variant>,
    /// The release whose rules and maps apply [default: that of a text position, or else 0.7]
    #[arg(long, value_name = "RELEASE", value_parser = values::release())]
    league: Option<Release>,
    /// Decides the maps, and all that the built-in players do
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Play the maps in this file: the league's JSON lines, or one text position
    #[arg(long, value_name = "FILE")]
    maps: Option<PathBuf>,
    /// Stop each game at this turn [default: the league's cap]
    #[arg(long, value_name = "N")]
    max_turns: Option<u32>,
    /// The milliseconds that an outside bot has for a reply
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = LEAGUE_DEADLINE.as_millis() as u32)]
    deadline: u32,
    /// Let outside bots think for as long as they like
    #[arg(long, conflicts_with = "deadline")]
    no_deadline: bool,
    /// The seconds that an outside bot has to start and first reply [default: 10 deadlines; 360 for ws: to connect]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    startup: Option<Duration>,
    /// Keep each outside bot's standard error in this folder, in a file for each game and seat
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Lose this many in a hundred of the chat lines and pings between allies
    #[arg(long, value_name = "PERCENT", default_value_t, value_parser = value_parser!(u8).range(..=100))]
    chat_loss: u8,
}

impl GameOptions {
    pub(crate) fn conditions(&self) -> anyhow::Result<Conditions> {
        let mut conditions = Conditions::default();
        conditions.choose(self.variant, self.league, self.maps.as_deref().map(Maps::load).transpose()?);
        conditions.seed = self.seed;
        conditions.max_turns = self.max_turns;
        conditions.deadline = (!self.no_deadline).then(|| Duration::from_millis(self.deadline.into()));
        conditions.startup = self.startup;
        conditions.logs.clone_from(&self.logs);
        conditions.chat_loss_percent = self.chat_loss;
        conditions.check()?;
        Ok(conditions)
    }

    /// The files that games between `players` read.
    pub(crate) fn inputs<'a>(&self, players: impl IntoIterator<Item = &'a Player>) -> Vec<PathBuf> {
        players.into_iter().flat_map(Player::inputs).chain(self.maps.clone()).collect()
    }
}

/// How a match or a tournament is run, and what is kept of it.
#[derive(Debug, clap::Args)]
pub(crate) struct ContestOptions {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Play only part I of N; `generals report` merges the parts' results
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Add a line to this file for each finished game, and resume from it
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Save replays in this folder
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// Which replays to save
    #[arg(long, value_enum, default_value = "all", requires = "replays")]
    keep: KeptReplays,
    /// Put the players' reasons for each move, and outside bots' standard error, in the replays
    #[arg(long, requires = "replays")]
    explain: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum KeptReplays {
    /// Every game's
    All,
    /// Those of the games that the first player lost
    Losses,
}

impl ContestOptions {
    /// Plays `contest` under these options, and prints how it came out.
    pub(crate) fn run(&self, contest: Contest, sprt: Option<Sprt>, out: &mut dyn Write) -> anyhow::Result<()> {
        let asked_for = self.apply_to(contest)?;
        let contest = asked_for.clone().whole_sets().require_replies();
        if sprt.is_none() && contest.game_count() > asked_for.game_count() {
            output::note(format_args!("Rounded up to {} games, so that every set is whole.", contest.game_count()));
        }
        let result = progress::run(&contest, sprt)?;
        if self.json {
            output::json(out, &standings::to_json(&result, sprt))?;
        } else {
            standings::write(out, &result, sprt)?;
        }
        Ok(())
    }

    fn apply_to(&self, contest: Contest) -> anyhow::Result<Contest> {
        let mut conditions = self.game.conditions()?;
        conditions.explain = self.explain;
        let mut contest = contest.under(conditions).jobs(self.jobs.unwrap_or(0).into());
        if let Some(shard) = self.shard {
            contest = contest.shard(shard);
        }
        if let Some(file) = &self.results {
            contest = contest.results(file).force(self.force.is_given);
        }
        if let Some(folder) = &self.replays {
            let keep = match self.keep {
                KeptReplays::All => Keep::All,
                KeptReplays::Losses => Keep::Losses,
            };
            contest = contest.replays(folder, keep);
        }
        Ok(contest)
    }
}
