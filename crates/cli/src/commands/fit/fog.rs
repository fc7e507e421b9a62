use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use generals_fit::FogSamples;
use generals_replay::Replay;

use crate::output::{self, counted, progress};

/// Fit the weights with which the tracker looks for a general, and print them
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Recorded games, in any format
    #[arg(value_name = "REPLAY", required = true)]
    replays: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let mut samples = FogSamples::default();
        for path in progress::bar(self.replays.len() as u64, "games").wrap_iter(self.replays.iter()) {
            samples.add(&Replay::load(path)?);
        }
        let fit = samples.fit().context("no seat in these games has an unseen general to guess")?;
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&fit)?)?);
        }
        let count = counted(fit.samples as u64, "sample");
        output::note(format_args!("On the {count} that were fitted to, the log loss is {:.3}.", fit.log_loss));
        Ok(fit.weights.iter().try_for_each(|(name, weight)| writeln!(out, "{name} = {weight:.2}"))?)
    }
}
