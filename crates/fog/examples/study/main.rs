//! Measures the tracker on recorded games.
//!
//! The `record_games` example of `generals-benches` writes the records.

mod audit;
mod record;
mod score;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

/// Measures the tracker on recorded games.
#[derive(Parser)]
struct Options {
    task: Task,
    /// Files of records, a JSON line to a game.
    #[arg(required = true)]
    records: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Task {
    /// Compares the posterior with the heat map, by release and by style.
    Score,
    /// Compares bounds and estimates with the truth on every turn. Fails if a bound is ever broken.
    Audit,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let records = record::read(&options.records)?;
    match options.task {
        Task::Score => score::run(&records),
        Task::Audit => audit::run(&records),
    }
}

/// A running mean.
#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: impl Into<f64>) {
        self.total += value.into();
        self.count += 1;
    }

    fn get(self) -> f64 {
        self.total / self.count as f64
    }
}
