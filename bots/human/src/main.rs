//! `human`, the league bot: the strategy crate's agent behind the league's protocols or that of generals.io.

mod generalsio;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser as OneOf, TypedValueParser};
use clap::{CommandFactory, Parser, ValueEnum};
use generals_files::{Kind, Outputs};
use generals_game::{Agent, Release, text};
use generals_io::UserIdError;
use generals_io::socket::EndpointError;
use generals_options::{Flags, OptionError};
use generals_softmax::stdio::{self, PlayError};
use generals_softmax::{Client, ClientError, Traced, redact};
use tracing::level_filters::LevelFilter;

const FAILURE: u8 = 1;
const WRONG_USAGE: u8 = 2;
const LOG_LEVELS: [&str; 6] = ["off", "error", "warn", "info", "debug", "trace"];
const EXAMPLES: &str = "\
Examples:
  human                                              Play the league game at $COWORLD_PLAYER_WS_URL
  human --stdio --effort fast --trace trace.jsonl    Play over stdio, and record each decision
  human --generalsio ws://127.0.0.1:8080 --lobby x   Play in a lobby of a local generals.io server";

/// Plays Generals: one game in the Softmax league, over a WebSocket or over stdio, or game after game on generals.io.
#[derive(Parser)]
#[command(name = "human", version, after_help = EXAMPLES)]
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
    #[arg(long, value_name = "RELEASE", default_value_t, requires = "stdio")]
    #[arg(value_parser = OneOf::new(["0.3", "0.7"]).try_map(|name| name.parse::<Release>()))]
    league: Release,

    /// Write a line of JSON about each decision to this file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// Write the trace even over an input, a file of another kind, or one that another run is writing
    #[arg(long, requires = "trace")]
    force: bool,

    /// How much to log to standard error
    #[arg(long, value_name = "LEVEL", default_value_t = LevelFilter::INFO)]
    #[arg(value_parser = OneOf::new(LOG_LEVELS).try_map(|name| name.parse::<LevelFilter>()))]
    log: LevelFilter,

    /// Print a script that completes these flags in a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,

    #[command(flatten)]
    bot: Flags,

    #[command(flatten)]
    site: generalsio::Options,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Ruleset {
    Classic,
    BuildCastles,
}

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => return fail(WRONG_USAGE, &error.to_string()),
    };
    // The writer drops colour where it is not wanted. Reporting that it is closed would panic, and lose the game.
    tracing_subscriber::fmt().with_writer(anstream::stderr).with_max_level(args.log).log_internal_errors(false).init();

    match run(&args) {
        Err(error) if matches!(error.downcast_ref(), Some(ClientError::NoUrl | ClientError::BadUrl(_))) => {
            let advice = "Give the seat's URL with --url, or play over --stdio. For more information, try '--help'.";
            fail(WRONG_USAGE, &format!("error: {error}\n\n{advice}"))
        }
        Err(error) if !is_closed_pipe(&error) => {
            let is_misused = error.is::<EndpointError>()
                || matches!(error.downcast_ref(), Some(UserIdError::Unset))
                || matches!(error.downcast_ref(), Some(OptionError::Value(_)));
            fail(if is_misused { WRONG_USAGE } else { FAILURE }, &format!("error: {error:#}"))
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Any error may quote an argument, and a misplaced argument may be the URL, so every error is redacted.
fn fail(code: u8, message: &str) -> ExitCode {
    let text = message.trim_end().replace(|letter: char| text::is_control(letter) && letter != '\n', " ");
    _ = writeln!(io::stderr(), "{}", redact(&text));
    ExitCode::from(code)
}

/// Whoever reads the output has seen enough: a referee whose game is over, or `head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = if let Some(PlayError::Io(cause)) = error.downcast_ref() { Some(cause) } else { error.downcast_ref() };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn run(args: &Args) -> Result<()> {
    if let Some(shell) = args.completions {
        // The generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "human", &mut script);
        io::stdout().write_all(&script)?;
    } else if let Some(client) = args.site.client()? {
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
    let (builder, inputs) = args.bot.builder(generals_files::read_text)?;
    let Some(path) = &args.trace else { return Ok(Box::new(builder.build())) };
    let outputs = Outputs::default().force(args.force).reading(inputs);
    let file = outputs.claim(path, Kind::TRACE).context("cannot write the trace")?;
    Ok(Box::new(Traced::new(builder.build(), file.into_stream())))
}
