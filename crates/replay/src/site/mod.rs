//! The replays of generals.io, which hold a map, the moves that were made, and who left.

mod file;
mod lz_string;
mod pending_moves;
mod setup;

use generals_files::Limit;
use generals_game::Game;
use generals_map::Seat;

use self::file::Extensible;
pub(crate) use self::file::File;
use self::pending_moves::PendingMoves;
use crate::Replay;
use crate::verify::Evidence;

/// The most bytes in a `.gior`.
pub(crate) const PACKED_LIMIT: Limit = Limit(12 << 20);
/// The most bytes in the array that a `.gior` holds. Sixteen seats that move on every turn need 19 MiB.
pub(crate) const TEXT_LIMIT: Limit = Limit(32 << 20);

/// The one version that is known to have recorded moves which the server refused.
const CARELESS_VERSION: u32 = 5;

/// Whether a file with this `opening` is a `.gior`. These are the bits of a packed `[`, with which no UTF-8 text begins.
pub(crate) fn opens_packed(opening: &[u8]) -> bool {
    matches!(opening, [0x36, 0x80..=0xBF, ..])
}

pub(crate) fn read_packed(packed: &[u8]) -> Result<Replay, String> {
    read_array(lz_string::unpack(packed, TEXT_LIMIT)?.as_bytes())
}

pub(crate) fn read_array(text: &[u8]) -> Result<Replay, String> {
    generals_files::check_nesting(text).map_err(|error| error.to_string())?;
    let Extensible::<File>(file) =
        serde_json::from_slice(text).map_err(|error| format!("in generals.io's array: {error}"))?;
    file.into_replay()
}

impl File {
    pub(crate) fn into_replay(self) -> Result<Replay, String> {
        let mut game = Game::new(self.rules()?, self.board()?);
        if game.is_decided() {
            return Err("the game has fewer than two sides".to_owned());
        }
        let mut pending = PendingMoves::new(&self, game.board())?;
        let mut replay = Replay::begin(&game, |seat| self.name_of(seat), None);
        while game.outcome().is_none() && !pending.is_spent() {
            let (countdowns, replies) = pending.begin_turn(&mut game);
            replay.referee(&mut game, replies.values(), Vec::new());
            if let Some(step) = replay.steps.last_mut() {
                step.countdowns = countdowns;
            }
        }

        let mut fault = pending.first_dropped().or(pending.first_left_over());
        let ends_well = game.outcome().is_some() && pending.first_left_over().is_none();
        if self.version == CARELESS_VERSION && ends_well && fault.take().is_some() {
            let count = pending.dropped.len();
            replay.caveats.push(format!("left out {count} of its moves, as version 5 kept some that were refused"));
        }
        replay
            .caveats
            .extend(self.other_sight().map(|sight| format!("the seats' views here take no account of {sight}")));
        Ok(Replay { evidence: Evidence::Moves(fault.map_or(Ok(()), Err)), ..replay })
    }

    fn name_of(&self, seat: Seat) -> String {
        let name = self.usernames[seat.index()].as_ref().map(|name| &*name.0).filter(|name| !name.is_empty());
        name.unwrap_or("Anonymous").to_owned()
    }
}
