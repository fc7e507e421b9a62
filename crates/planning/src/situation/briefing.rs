use std::borrow::Cow;

use generals_combat::HiddenStack;
use generals_fog::Opponent;
use generals_map::{Army, Board, Cell, Seat, Tile, TileSet};
use generals_team::{Goal, Operation};

/// What the team asks of the bot on one turn. It is empty without an ally.
#[derive(Debug, Default)]
pub struct Briefing {
    /// The strike that both allies have agreed on.
    pub operation: Option<Operation>,
    /// A tile that the ally pinged, and the turn by which to bring army there.
    pub errand: Option<(Tile, u32)>,
    /// What the ally needs for its general.
    pub call: Option<Call>,
    /// The land that the opening leaves to the ally.
    pub claimed: TileSet,
    /// The generals that the ally has placed more surely than we have.
    pub generals: Vec<(Seat, Tile)>,
    /// The stacks that the ally saw go into fog, and we did not.
    pub sightings: Vec<HiddenStack>,
}

/// A general that its owner cannot hold alone.
#[derive(Clone, Debug)]
pub struct Call {
    /// Where it stands.
    pub general: Tile,
    /// The army that the defence lacks.
    pub army: Army,
    /// The turn on which the general would fall.
    pub turn: u32,
    /// The team's tiles on the attacker's way, each with the moves in which army must be there to block it.
    pub posts: Vec<(Tile, Option<u32>)>,
}

impl Briefing {
    /// Where to look for the general of `opponent`, unless the team is after another.
    pub(crate) fn aim_at(&self, opponent: Opponent<'_>) -> Option<Tile> {
        let seat = opponent.seat();
        let told = self.generals.iter().find(|&&(whose, _)| whose == seat).map(|&(_, tile)| tile);
        told.or_else(|| opponent.guess()).filter(|_| self.operation.is_none_or(|it| it.goal == Goal::General(seat)))
    }

    /// `board` with the neutral land that the ally has claimed walled off.
    pub fn our_part_of<'a>(&self, board: &'a Board) -> Cow<'a, Board> {
        let mut part = Cow::Borrowed(board);
        for tile in self.claimed.iter().filter(|&tile| board[tile].owner().is_none()) {
            part.to_mut()[tile] = Cell::MOUNTAIN;
        }
        part
    }
}
