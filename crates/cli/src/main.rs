//! `generals`: plays, compares, studies and tunes Generals bots.

mod commands;
mod options;
mod output;
mod players;
mod replay_file;
mod signals;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use generals_arena::{ArenaError, PlayerError};

use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  generals play                              Play one game: human against hunter
  generals serve                             Play against human in your browser
  generals match 'stdio:./bot' hunter        Measure your own bot
  generals report results.jsonl              See how it plays and loses
  generals help match                        More on one command";

/// Plays, compares, studies and tunes Generals bots.
#[derive(Debug, Parser)]
#[command(name = "generals", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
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
