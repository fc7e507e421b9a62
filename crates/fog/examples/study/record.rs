use std::path::PathBuf;

use anyhow::{Result, ensure};
use generals_files::Lines;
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
        for line in Lines::open(path)? {
            let line = line?;
            records.push(line.json::<Record>()?.checked().map_err(|fault| line.error(fault))?);
        }
    }
    ensure!(!records.is_empty(), "the files hold no game");
    Ok(records)
}

impl Record {
    fn checked(self) -> Result<Self> {
        ensure!(self.version == VERSION, "the record has version {}, and only {VERSION} is known", self.version);
        let seats = self.variant.seat_count();
        ensure!(self.players.len() == seats, "{} has {seats} players, not {}", self.variant, self.players.len());
        Ok(self)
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
