use std::fs::read_to_string;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use generals_fog::{Belief, Method, Tracker};
use generals_game::{Action, Game, Release, Variant};
use generals_map::Seat;
use serde::Deserialize;

const VERSION: u32 = 1;

#[derive(Deserialize)]
pub(crate) struct Record {
    version: u32,
    pub(crate) variant: Variant,
    pub(crate) release: Release,
    pub(crate) seed: u64,
    pub(crate) players: Vec<String>,
    pub(crate) actions: Vec<Vec<Action>>,
}

pub(crate) fn read(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        let text = read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            records.push(Record::parse(line).with_context(|| format!("{}, line {number}", path.display()))?);
        }
    }
    ensure!(!records.is_empty(), "the files hold no game");
    Ok(records)
}

impl Record {
    fn parse(line: &str) -> Result<Self> {
        let record: Self = serde_json::from_str(line.trim_start_matches('\u{feff}'))?;
        ensure!(record.version == VERSION, "the record has version {}, and only {VERSION} is known", record.version);
        let seats = record.variant.seat_count();
        ensure!(record.players.len() == seats, "{} has {seats} players, not {}", record.variant, record.players.len());
        Ok(record)
    }

    /// Replays the game from the first two seats in turn, calling `watch` on each turn until it returns false.
    pub(crate) fn replay(&self, method: Method, mut watch: impl FnMut(&Game, &Belief) -> bool) {
        let start = Game::new(self.variant.rules(self.release), self.variant.generate(self.release, self.seed));
        for seat in [Seat::A, Seat::B] {
            let mut game = start.clone();
            let mut tracker = Tracker::with_method(&game.info(seat), method);
            for actions in &self.actions {
                tracker.observe(&game.observe(seat));
                if !game.is_alive(seat) || !watch(&game, tracker.belief()) {
                    break;
                }
                game.step(actions);
            }
        }
    }
}
