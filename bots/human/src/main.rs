//! `human`, the league bot: the strategy crate's agent behind the league's protocols or that of generals.io.

mod generalsio;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use generals_game::{Agent, Effort, ParamTable, Release};
use generals_io::UserIdError;
use generals_io::socket::EndpointError;
use generals_softmax::{Client, ClientError, Traced, redact, stdio};
use generals_strategy::{Human, Params};
use tracing::level_filters::LevelFilter;

const WRONG_USAGE: u8 = 2;

/// Plays Generals: one game in the Softmax league, over a WebSocket or over stdio, or game after game on generals.io.
#[derive(Parser)]
#[command(name = "human", version)]
struct Args {
    #[arg(long, help = "The seat's WebSocket URL [default: $COWORLD_PLAYER_WS_URL]")]
    #[arg(conflicts_with_all = ["stdio", "ruleset", "league"])]
    url: Option<String>,

    /// Play over standard input and output
    #[arg(long)]
    stdio: bool,

    /// The ruleset, which stdio does not announce
    #[arg(long, value_enum, default_value_t = Ruleset::Classic, requires = "stdio")]
    ruleset: Ruleset,

    /// The league's release, which stdio does not announce
    #[arg(long, value_name = "0.3|0.7", default_value_t, requires = "stdio")]
    league: Release,

    /// How much to think in a turn
    #[arg(long, value_name = "fast|league|N", default_value_t = Effort::LEAGUE)]
    effort: Effort,

    /// A TOML file of parameters that replace the defaults
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,

    /// The seed of the bot's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Write a line of JSON about each decision to this file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// How much to log to standard error: off, error, warn, info, debug or trace
    #[arg(long, value_name = "LEVEL", default_value_t = LevelFilter::INFO)]
    log: LevelFilter,

    #[command(flatten)]
    site: generalsio::Options,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Ruleset {
    Classic,
    BuildCastles,
}

// Any error may quote an argument, and a misplaced argument may be the URL, so every error is redacted.
fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            eprint!("{}", redact(&error.to_string()));
            return ExitCode::from(WRONG_USAGE);
        }
    };
    // Reporting that standard error is closed would panic, and lose the game.
    tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(args.log).log_internal_errors(false).init();

    let Err(error) = play(&args) else { return ExitCode::SUCCESS };
    eprintln!("error: {}", redact(&format!("{error:#}")));
    if matches!(error.downcast_ref(), Some(ClientError::NoUrl | ClientError::BadUrl(_))) {
        eprintln!("\nGive the seat's URL with --url, or play over --stdio. For more information, try '--help'.");
        return ExitCode::from(WRONG_USAGE);
    }
    let is_misused = error.is::<EndpointError>() || matches!(error.downcast_ref(), Some(UserIdError::Unset));
    if is_misused { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
}

fn play(args: &Args) -> Result<()> {
    if let Some(client) = args.site.client()? {
        args.site.play(client, agent(args)?)?;
    } else if args.stdio {
        let building = args.ruleset == Ruleset::BuildCastles;
        stdio::play(agent(args)?, args.league, building, io::stdin().lock(), io::stdout().lock())?;
    } else {
        let client = args.url.as_deref().map_or_else(Client::from_env, Client::new)?;
        client.play(agent(args)?)?;
    }
    Ok(())
}

fn agent(args: &Args) -> Result<Box<dyn Agent + Send>> {
    let mut builder = Human::builder().effort(args.effort).seed(args.seed);
    if let Some(path) = &args.params {
        builder = builder.params(read_params(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    let Some(path) = &args.trace else { return Ok(Box::new(builder.build())) };
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Box::new(Traced::new(builder.build(), file)))
}

fn read_params(path: &Path) -> Result<ParamTable> {
    Ok(Params::table().with_toml(&fs::read_to_string(path)?)?)
}
