#![doc = include_str!("../README.md")]

mod coach;
mod commands;
mod options;
mod output;
mod players;
mod replay_file;
mod room;
mod signals;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
/// Players and matches, in the version that this crate takes.
pub use generals_arena as arena;
use generals_arena::{ArenaError, Bot, PlayerError};

use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  generals play                              Play one game: human against hunter
  generals serve                             Play against human in your browser
  generals match 'stdio:./bot' hunter        Measure your own bot
  generals report results.jsonl              See how it plays and loses
  generals review game.json.gz --seat a      Find the mistakes in one game
  generals help match                        More on one command";

/// Plays, compares, studies and tunes Generals bots.
#[derive(Debug, Parser)]
#[command(name = "generals", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command that the program's arguments name, with `bots` among the built-in players.
///
/// The first of them takes the place of `human` wherever that is the default. One that has the name of a standard
/// player replaces it.
///
/// ```no_run
/// use generals_cli::arena::Bot;
/// use generals_cli::arena::game::{Action, Agent, Turn};
///
/// struct Idler;
///
/// impl Agent for Idler {
///     fn act(&mut self, _: &mut Turn<'_>) -> Action {
///         Action::Pass
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     generals_cli::run([Bot::new("idler", |_options, _seed| Ok(Box::new(Idler)))])
/// }
/// ```
pub fn run(bots: impl IntoIterator<Item = Bot>) -> ExitCode {
    players::register(bots);
    let Cli { command } = output::arguments();
    output::log_to_stderr();
    let mut out = anstream::stdout();
    match command.run(&mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::from(if is_wrong_usage(&error) { 2 } else { 1 })
        }
    }
}

/// Whoever reads the results has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Whether the arguments are at fault, and not a file or a program that they name.
fn is_wrong_usage(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(ArenaError::Setup(_)))
        || error.downcast_ref::<PlayerError>().is_some_and(|error| !matches!(error, PlayerError::File(_)))
}
