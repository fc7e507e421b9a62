use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use generals_arena::Replay;
use generals_game::Release;

use crate::output::counted;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  generals verify game.json.gz
  generals verify league-episode.json --league 0.3";

/// Replay a game's actions, and fail at the first board that differs from the record
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// One of our replays, or one of the league's
    replay: PathBuf,
    /// The release to play a league replay under, as it names none
    #[arg(long, value_name = "RELEASE", default_value_t, value_parser = values::release())]
    league: Release,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let replay = Replay::load(&self.replay)?.under(self.league);
        let (path, release) = (self.replay.display(), replay.rules().release);
        if let Err(divergence) = replay.verify() {
            let other = if release == Release::V0_3 { Release::V0_7 } else { Release::V0_3 };
            let agrees = replay.under(other).verify().is_ok();
            let hint = if agrees { format!(" (it agrees with --league {other})") } else { String::new() };
            bail!("{path}: {divergence}{hint}");
        }
        let turns = counted(replay.steps().len() as u64, "turn");
        Ok(writeln!(out, "{path}: {turns} agree with the rules of league {release}")?)
    }
}
