use generals_game::Game;
use generals_map::{Board, Cell, Tile};

use super::{Ending, Replay};

/// Where a replay's actions first fail to lead to what it records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Divergence {
    /// A tile of a recorded frame differs.
    #[error("turn {turn} differs at {tile}: the replay has {recorded}, but its actions lead to {replayed}")]
    Tile {
        /// The turn of the frame.
        turn: u32,
        /// The first tile that differs.
        tile: Tile,
        /// What the frame has there.
        recorded: Cell,
        /// What the rules give.
        replayed: Cell,
    },
    /// A board does not have the recorded checksum.
    #[error("turn {turn} differs: the actions do not lead to the board that was recorded")]
    Checksum {
        /// The turn of the board.
        turn: u32,
    },
    /// Every board agrees, but the game ends otherwise than recorded.
    #[error("the actions do not lead to the result that was recorded")]
    Ending,
}

impl Replay {
    /// Plays the actions under the [rules](Self::rules), and compares every board. Takes O(turns × tiles).
    ///
    /// Of a league replay only the three grids are compared; of ours, the checksums and the result.
    ///
    /// # Errors
    ///
    /// At the first difference.
    pub fn verify(&self) -> Result<(), Divergence> {
        let mut game = Game::new(self.rules, self.start.clone());
        for (index, step) in self.steps.iter().enumerate() {
            let was_over = game.outcome().is_some();
            game.referee(step.replies.values());
            match &self.recorded {
                Some(frames) => compare(&frames[index + 1].board, game.board())?,
                None if was_over => return Err(Divergence::Ending),
                None if step.checksum != checksum(game.board()) => {
                    return Err(Divergence::Checksum { turn: game.turn() });
                }
                None => {}
            }
        }
        let agrees = self.is_from_league() || self.ending == game.outcome().map(Ending::from);
        if agrees { Ok(()) } else { Err(Divergence::Ending) }
    }
}

fn compare(recorded: &Board, replayed: &Board) -> Result<(), Divergence> {
    let turn = recorded.turn();
    let differing = recorded.size().tiles().find(|&tile| recorded[tile] != replayed[tile]);
    differing
        .map_or(Ok(()), |tile| Err(Divergence::Tile { turn, tile, recorded: recorded[tile], replayed: replayed[tile] }))
}

/// The CRC-32 of six bytes for each tile, row by row: the army, little-endian, then the codes of terrain and owner.
pub(crate) fn checksum(board: &Board) -> u32 {
    let bytes_of = |cell: &Cell| {
        let [a, b, c, d] = (cell.army() as u32).to_le_bytes();
        [a, b, c, d, cell.terrain() as u8, cell.owner().map_or(0, |seat| seat.index() as u8 + 1)]
    };
    let tiles: Vec<[u8; 6]> = board.cells().as_slice().iter().map(bytes_of).collect();
    crc32fast::hash(tiles.as_flattened())
}

pub(crate) fn checksum_of_words(words: impl Iterator<Item = u32>) -> u32 {
    crc32fast::hash(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}
