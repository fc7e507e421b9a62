use generals_game::Release;
use generals_map::{Board, Cell, Seat, Tile};

use crate::recorded_frames::RecordedFrames;
use crate::{Ending, Format, Replay};

/// What a file has by which its actions can be checked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Evidence {
    /// Those in the steps, and the ending.
    Checksums,
    Frames(RecordedFrames),
    /// The hashes were compared as the file was read.
    Hashes(Result<(), Divergence>),
    /// Only that each move could be made, which was seen as the file was read.
    Moves(Result<(), Divergence>),
}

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
    /// A board does not have the recorded checksum or hash.
    #[error("turn {turn} differs: the actions do not lead to the board that was recorded")]
    Checksum {
        /// The turn of the board.
        turn: u32,
    },
    /// A move that generals.io recorded as made cannot be made. It is left out.
    #[error("turn {turn} differs: the move of seat {seat} cannot be made on the board that the moves lead to")]
    Move {
        /// The turn that the move answered.
        turn: u32,
        /// Whose it was.
        seat: Seat,
    },
    /// Every board agrees, but the game ends otherwise than recorded.
    #[error("the actions do not lead to the result that was recorded")]
    Ending,
}

impl Replay {
    /// Plays the actions under the [rules](Self::rules), and compares all that the file records. Takes O(turns × tiles).
    ///
    /// That is the checksums or hashes and the result; in the league's JSON, the three grids; and in a replay of
    /// generals.io, only that every move can be made.
    ///
    /// # Errors
    ///
    /// At the first difference.
    pub fn verify(&self) -> Result<(), Divergence> {
        match self.evidence {
            Evidence::Checksums => self.verify_checksums(),
            Evidence::Frames(_) => self.verify_frames(),
            Evidence::Hashes(verdict) | Evidence::Moves(verdict) => verdict,
        }
    }

    /// What to tell a person who is shown this game: that it fails to [verify](Self::verify), and its caveats.
    pub fn warnings(&self) -> Vec<String> {
        let warning = |divergence: Divergence| match (self.format() == Format::LeagueJson, self.agreeing_release()) {
            (_, Some(release)) => format!("{divergence} (it agrees with --league {release})"),
            (true, None) => format!("{divergence}; its boards are shown as recorded"),
            (false, None) => format!("{divergence}; from there on, this may not be the game that was played"),
        };
        self.verify().err().map(warning).into_iter().chain(self.caveats.iter().cloned()).collect()
    }

    /// How this differs from the game that was played, though the file is sound: a rule of sight that the engine lacks, say.
    pub fn caveats(&self) -> &[String] {
        &self.caveats
    }

    /// Another release than this one is taken to be of, [under](Self::under) which it verifies.
    pub fn agreeing_release(&self) -> Option<Release> {
        let other = if self.rules.release == Release::V0_3 { Release::V0_7 } else { Release::V0_3 };
        (self.format() == Format::LeagueJson && self.clone().under(other).verify().is_ok()).then_some(other)
    }

    fn verify_checksums(&self) -> Result<(), Divergence> {
        let mut game = self.game();
        for step in &self.steps {
            if game.outcome().is_some() {
                return Err(Divergence::Ending);
            }
            step.play(&mut game);
            if step.checksum != checksum(game.board()) {
                return Err(Divergence::Checksum { turn: game.turn() });
            }
        }
        if self.ending == game.outcome().map(Ending::from) { Ok(()) } else { Err(Divergence::Ending) }
    }

    fn verify_frames(&self) -> Result<(), Divergence> {
        let mut game = self.game();
        self.steps.iter().zip(self.frames().skip(1)).try_for_each(|(step, frame)| {
            step.play(&mut game);
            compare(&frame.board, game.board())
        })
    }
}

fn compare(recorded: &Board, replayed: &Board) -> Result<(), Divergence> {
    let turn = recorded.turn();
    let differing = recorded.size().tiles().find(|&tile| recorded[tile] != replayed[tile]);
    differing
        .map_or(Ok(()), |tile| Err(Divergence::Tile { turn, tile, recorded: recorded[tile], replayed: replayed[tile] }))
}

/// The CRC-32 of six bytes for each tile, row by row: the army, little-endian, then the codes of terrain and owner.
pub fn checksum(board: &Board) -> u32 {
    let bytes_of = |cell: &Cell| {
        let [a, b, c, d] = (cell.army() as u32).to_le_bytes();
        [a, b, c, d, cell.terrain() as u8, cell.owner().map_or(0, |seat| seat.index() as u8 + 1)]
    };
    let tiles: Vec<[u8; 6]> = board.cells().as_slice().iter().map(bytes_of).collect();
    crc32fast::hash(tiles.as_flattened())
}

/// The CRC-32 of `words`, each as four little-endian bytes.
pub fn checksum_of_words(words: impl Iterator<Item = u32>) -> u32 {
    crc32fast::hash(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}
