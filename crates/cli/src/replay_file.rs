//! The arguments of a command that takes one replay.

use std::path::PathBuf;

use generals_files::FileError;
use generals_game::Release;
use generals_replay::Replay;

use crate::{output, values};

#[derive(Debug, clap::Args)]
pub(crate) struct ReplayFile {
    /// A replay: ours, the league's (hosted or JSON), or a .gior or .gioreplay of generals.io
    #[arg(value_name = "REPLAY")]
    pub(crate) path: PathBuf,
    #[command(flatten)]
    league: League,
}

#[derive(Debug, clap::Args)]
pub(crate) struct League {
    /// The release of a game in the league's JSON, which names none [default: 0.3 for version 1, or else 0.7]
    #[arg(long = "league", value_name = "RELEASE", value_parser = values::release())]
    pub(crate) release: Option<Release>,
}

impl ReplayFile {
    /// Reads the replay, and warns if it may not be the game that was played.
    pub(crate) fn open(&self) -> Result<Replay, FileError> {
        self.load().inspect(|replay| self.warn(&replay.warnings()))
    }

    pub(crate) fn load(&self) -> Result<Replay, FileError> {
        Replay::load(&self.path).map(|replay| self.under_league(replay))
    }

    pub(crate) fn under_league(&self, replay: Replay) -> Replay {
        self.league.release.into_iter().fold(replay, Replay::under)
    }

    pub(crate) fn warn(&self, warnings: &[String]) {
        for warning in warnings {
            output::note(format_args!("warning: {}: {warning}", self.name()));
        }
    }

    /// The path, fit for a terminal.
    pub(crate) fn name(&self) -> String {
        output::printable(self.path.to_string_lossy())
    }
}
