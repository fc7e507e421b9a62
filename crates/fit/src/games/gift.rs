use std::ops::Range;

use generals_game::{BASE_PRICE, Game};
use generals_map::{Army, Board, Cell, Seat, Side, Terrain, Tile};
use rand::Rng;

/// The turns on which a recorded game may get a gift, and the sizes of a fine.
const TURNS: Range<u32> = 90..400;
const FINES: Range<Army> = 5..30;

/// A change to one seat's holdings that its own play would seldom bring about.
///
/// Games in which nobody invests teach that only leaders own castles. These show what a castle or a loss is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gift {
    /// This much army is taken from its richest tiles.
    Fine(Army),
    /// It gets the most sheltered castle beside its land, or one on its land where castles are built.
    FreeCastle,
    /// The same, and the price is taken at once from its richest tiles.
    PaidCastle,
}

impl Gift {
    /// `board` after the change to `seat`, unless it has no site or cannot pay.
    pub fn given(self, board: &Board, seat: Seat, can_build: bool) -> Option<Board> {
        let mut board = board.clone();
        let price = match self {
            Self::Fine(army) => army,
            Self::FreeCastle | Self::PaidCastle => {
                let site = sheltered_site(&board, seat, can_build)?;
                let price = if can_build { BASE_PRICE } else { board.army(site) };
                let kept = if can_build { board.army(site) } else { 1 };
                board[site] = Cell::new(Terrain::Castle, Some(seat), kept);
                if self == Self::PaidCastle { price + 1 } else { 0 }
            }
        };
        let land = board.land(seat);
        for _ in 0..price {
            let richest = land.iter().max_by_key(|&tile| board.army(tile)).filter(|&tile| board[tile].spare() > 0)?;
            board[richest] = board[richest].with_army(board.army(richest) - 1);
        }
        Some(board)
    }

    /// A random gift, and the turn for it.
    pub(crate) fn draw(random: &mut impl Rng) -> (u32, Self) {
        let gifts = [Self::Fine(random.random_range(FINES)), Self::FreeCastle, Self::PaidCastle, Self::PaidCastle];
        (random.random_range(TURNS), gifts[random.random_range(0..gifts.len())])
    }

    /// Makes the change in `game`, and says whether it could.
    pub(crate) fn give(self, game: &mut Game, seat: Seat) -> bool {
        // A new game forgets who has a kill, so no gift is made once a seat is out.
        let is_whole = game.scores().values().iter().all(|score| !score.eliminated);
        let board = self.given(game.board(), seat, game.rules().building).filter(|_| is_whole);
        board.map(|board| *game = Game::new(*game.rules(), board)).is_some()
    }
}

fn sheltered_site(board: &Board, seat: Seat, can_build: bool) -> Option<Tile> {
    let mut view = board.clone();
    view.set_viewer(seat);
    let (land, from_enemy) = (board.land(seat), board.distances_from(&view.tiles_of(Side::Enemy)));
    let sites = if can_build {
        land & board.tiles_where(|cell| cell.terrain() == Terrain::Plain)
    } else {
        land.spread(board.size())
            & board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.owner().is_none())
    };
    sites.iter().max_by_key(|&tile| from_enemy.to(tile))
}
