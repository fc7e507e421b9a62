use std::borrow::Cow;

use generals_combat::HiddenStack;
use generals_fog::Opponent;
use generals_map::{Board, Cell, Seat, Tile, TileSet};
use generals_team::Operation;

use super::rescue::Call;

/// What the team asks of the bot on one turn. It is empty without an ally.
#[derive(Debug, Default)]
pub(crate) struct Briefing {
    /// What both allies have agreed on.
    pub(super) operation: Option<Operation>,
    /// A tile that the ally pinged, and the turn by which to bring army there.
    pub(super) errand: Option<(Tile, u32)>,
    pub(super) call: Option<Call>,
    /// The opponent that the team's army is to be used on, if we hold that army.
    pub(super) quarry: Option<Seat>,
    /// The land that the opening leaves to the ally.
    pub(super) claimed: TileSet,
    /// The generals that the ally has placed more surely than we have.
    pub(super) generals: Vec<(Seat, Tile)>,
    /// The stacks that the ally saw go into fog, and we did not.
    pub(crate) sightings: Vec<HiddenStack>,
}

impl Briefing {
    /// Where to look for the general of `opponent`, unless the team is after another.
    pub(crate) fn aim_at(&self, opponent: Opponent<'_>) -> Option<Tile> {
        let seat = opponent.seat();
        let told = self.generals.iter().find(|&&(whose, _)| whose == seat).map(|&(_, tile)| tile);
        told.or_else(|| opponent.guess()).filter(|_| self.quarry.is_none_or(|quarry| quarry == seat))
    }

    /// `board` with the neutral land that the ally has claimed walled off.
    pub(crate) fn our_part_of<'a>(&self, board: &'a Board) -> Cow<'a, Board> {
        let mut part = Cow::Borrowed(board);
        for tile in self.claimed.iter().filter(|&tile| board[tile].owner().is_none()) {
            part.to_mut()[tile] = Cell::MOUNTAIN;
        }
        part
    }
}
