use std::io::Write;

use anyhow::bail;
use generals_replay::Format;

use crate::output::{self, counted};
use crate::replay_file::ReplayFile;

const EXAMPLES: &str = "\
Examples:
  generals verify game.json.gz
  generals verify ereq_123.replay
  generals verify league-episode.json --league 0.7";

/// Replay a game's actions, and fail at the first board that differs from the record
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    replay: ReplayFile,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let (replay, path) = (self.replay.load()?, self.replay.name());
        if let Err(divergence) = replay.verify() {
            let hint = replay.agreeing_release().map(|other| format!(" (it agrees with --league {other})"));
            bail!("{path}: {divergence}{}", hint.unwrap_or_default());
        }
        self.replay.warn(replay.caveats());
        // A forfeit's step gives no turn.
        let last_turn = replay.frames().last().map_or(0, |frame| frame.board.turn());
        let turns = counted((last_turn - replay.start().turn()).into(), "turn");
        if replay.format() != Format::GeneralsIo {
            return Ok(writeln!(out, "{path}: {turns} agree with the rules of league {}", replay.rules().release)?);
        }
        writeln!(out, "{path}: {turns} agree with the rules of generals.io")?;
        // The file has no boards to compare, so the ending is all that a person can hold against the site's.
        if replay.ending().is_some_and(|ending| ending.winner.is_some()) {
            writeln!(out, "{}", output::verdict(&replay))?;
        } else {
            writeln!(out, "The moves run out before anybody wins.")?;
        }
        Ok(())
    }
}
