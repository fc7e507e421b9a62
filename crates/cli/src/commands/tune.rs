use std::io::Write;
use std::path::PathBuf;

use clap::value_parser;
use generals_arena::Placeholder;
use generals_arena::tune::Tuning;
use generals_files::Kind;

use crate::options::{Force, GameOptions};
use crate::output::{self, progress};
use crate::players;

const EXAMPLES: &str = "\
Examples:
  generals tune --out tuned.toml
  generals tune human:params=start.toml --only NAME,NAME --against human --against rusher --out tuned.toml
  generals match human:params=tuned.toml human --sprt 0,10 --seed 1
  generals tune 'stdio:python3 bot.py {launch}' --param launch=25:10..45 --against hunter --out bot.toml";

/// Search for better parameters by playing games (SPSA)
#[derive(Debug, clap::Args)]
#[command(after_help = players::help(EXAMPLES))]
pub(crate) struct Args {
    /// The player to tune, with the parameters to start from
    #[arg(default_value_t = players::first())]
    player: String,
    /// A number that fills {NAME} in an outside bot's command. It stays whole if all three are written whole
    #[arg(long = "param", value_name = "NAME=START:MIN..MAX")]
    placeholders: Vec<Placeholder>,
    /// The parameters to tune [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// The pool of opponents, which take turns [default: the player as it starts]
    #[arg(long, value_name = "PLAYER", num_args = 1..)]
    against: Vec<String>,
    /// The steps of the search. Run again with more to carry it further
    #[arg(long, value_name = "N", default_value_t = 1000)]
    steps: u32,
    /// The maps that each of a step's two trials plays from every seat
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    step_maps: u16,
    /// Where to write the best table after each step. The search resumes from FILE.state
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let player = players::parse(&self.player)?.with_placeholders(&self.placeholders)?;
        let pool = if self.against.is_empty() { vec![player.clone()] } else { players::parse_all(&self.against)? };
        let outputs = self.force.outputs().reading(self.game.inputs(pool.iter().chain([&player])));
        let mut table = outputs.claim(&self.out, Kind::PARAMS)?;
        let tuning = Tuning::new(player.clone(), pool)
            .only(self.only)
            .under(self.game.conditions()?)
            .steps(self.steps.into())
            .maps_per_step(self.step_maps.into())
            .jobs(self.jobs.unwrap_or(0).into())
            .checkpoint(self.out.with_added_extension("state"))
            .force(self.force.is_given);

        let bar = progress::bar(self.steps.into(), "steps");
        let mut is_first = true;
        let search = tuning.run_watched(|search| {
            bar.set_position(search.steps());
            if std::mem::take(&mut is_first) {
                progress::resume(&bar, search.steps(), "step");
            }
            table.replace(search.best().to_toml().as_bytes())
        })?;
        drop(bar);

        let mut rows = vec!["Parameter\tStart\tTuned".to_owned()];
        for ((spec, start), (_, best)) in
            player.params().iter().flat_map(|it| it.entries()).zip(search.best().entries())
        {
            rows.extend(search.tuned().contains(&spec).then(|| format!("{}\t{start}\t{best}", spec.name)));
        }
        output::table(out, rows)?;
        if player.is_outside() {
            let tuned = output::printable(player.with_params(search.best()).filled_name());
            writeln!(out, "\nThe tuned player is {}", shlex::try_quote(&tuned)?)?;
        }
        Ok(())
    }
}
