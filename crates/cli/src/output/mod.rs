//! How results are shown. They go to standard output; progress and messages go to standard error.

pub(crate) mod board;
pub(crate) mod browser;
pub(crate) mod chat;
pub(crate) mod progress;
pub(crate) mod review;
pub(crate) mod standings;

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use clap::Parser;
use generals_arena::Thinking;
use generals_game::text;
pub(crate) use generals_game::text::printable;
use generals_map::{Seat, Teams};
use generals_replay::Replay;
use serde::Serialize;
use tabwriter::TabWriter;
use tracing::Level;

/// Parses the command line, or exits with clap's message, in which what was typed is only text.
pub(crate) fn arguments<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        let words = env::args_os().map(|word| printable(word.to_string_lossy()));
        T::try_parse_from(words).err().unwrap_or(error).exit()
    })
}

/// Shows the libraries' warnings.
pub(crate) fn log_to_stderr() {
    let log = tracing_subscriber::fmt().with_writer(|| Warnings).with_max_level(Level::WARN);
    // An author's program may have a log of its own.
    _ = log.with_ansi(false).without_time().with_target(false).try_init();
}

/// Takes a whole warning in each write, and puts it above any progress bar.
struct Warnings;

impl Write for Warnings {
    fn write(&mut self, warning: &[u8]) -> io::Result<usize> {
        progress::BARS.suspend(|| note(String::from_utf8_lossy(warning)));
        Ok(warning.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
pub(crate) fn note(message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    _ = writeln!(anstream::stderr(), "{}", lines.join("\n"));
}

/// Writes `value` as a line of JSON, with escapes for the characters that a terminal would obey.
pub(crate) fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", text::escape_controls(&serde_json::to_string(value)?))
}

/// `path` as a word to paste into a shell. It may come from a stranger's results.
pub(crate) fn quoted(path: &Path) -> String {
    shlex::try_quote(&printable(path.to_string_lossy())).unwrap_or_default().into_owned()
}

/// Writes `rows`, whose cells are separated by tabs, in aligned columns.
pub(crate) fn table(out: &mut dyn Write, rows: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut aligned = TabWriter::new(out).minwidth(0);
    rows.into_iter().try_for_each(|row| writeln!(aligned, "{row}"))?;
    aligned.flush()
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `count` of a thing whose plural takes an s.
pub(crate) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The mean time of a move, and the slowest.
pub(crate) fn pace(thinking: &Thinking) -> String {
    let Some(mean) = thinking.mean() else { return "-".to_owned() };
    format!("{:.3} ms, at most {:.1}", mean.as_secs_f64() * 1e3, thinking.slowest_nanos as f64 / 1e6)
}

/// What follows the name of a winner that has allies, such as ` (team a and b)`.
pub(crate) fn team_of(seat: Seat, teams: &Teams) -> String {
    let team: Vec<String> = teams.seats().filter(|&it| teams.together(it, seat)).map(|it| it.to_string()).collect();
    if team.len() > 1 { format!(" (team {})", team.join(" and ")) } else { String::new() }
}

/// How the game ended, as a sentence.
pub(crate) fn verdict(replay: &Replay) -> String {
    let Some(ending) = replay.ending() else { return "Unfinished.".to_owned() };
    let win = |seat| format!("{}{} wins", printable(&replay.players()[seat]), team_of(seat, replay.start().teams()));
    format!("{} by {} on turn {}.", ending.winner.map_or("A draw".to_owned(), win), ending.reason, ending.turns)
}
