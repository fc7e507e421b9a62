//! Games against a bot that has never replied measure nothing. They must not reach the results file either, or a run
//! with the bot mended would resume from them.

use super::GameRecord;
use crate::{ArenaError, Player};

/// One silent game could be the map's or the seat's doing.
const GAMES_TO_GIVE_UP: usize = 2;

/// Holds back each game until all of its players have replied, in that game or in another.
pub(super) struct HeldGames<'a> {
    players: &'a [Player],
    held: Vec<GameRecord>,
}

impl<'a> HeldGames<'a> {
    /// Watches `players`, in the contest's order. With none, it holds nothing back.
    pub(super) fn new(players: &'a [Player]) -> Self {
        Self { players, held: Vec::new() }
    }

    /// Takes a finished game, and gives up those that can now be counted.
    pub(super) fn pass(&mut self, record: GameRecord) -> Vec<GameRecord> {
        self.held.push(record);
        self.held.extract_if(.., |record| silent_player(self.players, record).is_none()).collect()
    }

    /// Fails once enough games are held, among them the one `due` to be counted. Broken games finish first, so that
    /// one shows that no sound game is still under way before them.
    pub(super) fn check(&self, due: Option<u64>) -> Result<(), ArenaError> {
        let is_hopeless = self.held.len() >= GAMES_TO_GIVE_UP && self.held.iter().any(|held| Some(held.game) == due);
        if is_hopeless { self.close() } else { Ok(()) }
    }

    /// Fails if any game is held.
    pub(super) fn close(&self) -> Result<(), ArenaError> {
        self.held.iter().find_map(|record| silent_player(self.players, record)).map_or(Ok(()), Err)
    }
}

/// The first of `players` that was asked in this game, and has never replied.
pub(super) fn silent_player(players: &[Player], record: &GameRecord) -> Option<ArenaError> {
    record.seats.values().iter().filter(|seat| seat.thinking.moves > 0).find_map(|seat| {
        let player = players.get(seat.player).filter(|player| !player.history.has_replied())?;
        Some(ArenaError::NeverReplied { player: player.to_string(), fault: seat.faults.last().cloned().map(Box::new) })
    })
}
