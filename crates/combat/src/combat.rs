use generals_game::Rules;
use generals_map::{Army, Board, Budget, Cell, Distances, Seat, Side, Terrain, Tile, TileSet, growth};

use crate::HiddenStack;
use crate::march::{Origin, surroundings};

const DEFAULT_HORIZON: u32 = 12;
const MAX_HORIZON: u32 = 128;

/// A position to ask tactical questions about, for the seat that views the board. It costs nothing to make.
///
/// Fights are between two seats at a time: allies and third seats stand still.
#[derive(Clone, Copy, Debug)]
pub struct Combat<'a> {
    pub(crate) board: &'a Board,
    pub(crate) rules: Rules,
    pub(crate) hidden: &'a [HiddenStack],
    pub(crate) horizon: u32,
}

impl<'a> Combat<'a> {
    /// `board` under `rules`, with nothing hidden and a horizon of 12 turns.
    pub fn new(board: &'a Board, rules: &Rules) -> Self {
        Self { board, rules: *rules, hidden: &[], horizon: DEFAULT_HORIZON }
    }

    /// Adds enemy stacks that the board does not show. Each is taken to be wherever it does most harm.
    #[must_use]
    pub fn hidden(self, hidden: &'a [HiddenStack]) -> Self {
        Self { hidden, ..self }
    }

    /// Sets how many turns ahead to look, up to 128.
    #[must_use]
    pub fn horizon(self, turns: u32) -> Self {
        Self { horizon: turns.min(MAX_HORIZON), ..self }
    }

    pub(crate) fn home(&self) -> Option<Tile> {
        self.board.general(self.board.viewer())
    }

    /// Whose general stands on `tile`, if an enemy's does.
    pub(crate) fn enemy_general_on(&self, tile: Tile) -> Option<Seat> {
        let cell = self.board.cells().get(tile).filter(|cell| cell.terrain() == Terrain::General)?;
        cell.owner().filter(|_| self.board.is_enemy(tile))
    }

    /// The distances to `goals` within `turns`, or of the goals alone if no enemy stack can be that near.
    pub(crate) fn approaches(&self, goals: &TileSet, turns: u32, budget: &mut Budget) -> Distances {
        let board = self.board;
        let shown = board.tiles_where(|cell| cell.army() > 1 && board.side_of(cell.owner()) == Side::Enemy);
        let stacks = self.hidden.iter().fold(shown, |stacks, hidden| stacks | hidden.tiles);
        let in_range = goals.iter().any(|goal| stacks.iter().any(|stack| stack.manhattan(goal) <= turns));
        surroundings(board, goals, if in_range { turns } else { 0 }, budget)
    }

    /// Every enemy stack, shown or hidden, that stands within the `distances`.
    pub(crate) fn enemy_origins(&self, distances: &Distances) -> Vec<Origin> {
        let shown = distances.reached().iter().filter(|&&tile| self.board.is_enemy(tile));
        let hidden = self.hidden.iter().flat_map(|stack| stack.origins(self.board));
        let hidden = hidden.filter(|origin| distances.to(origin.tile).is_some());
        shown.filter_map(|&tile| Origin::on(self.board, tile)).chain(hidden).collect()
    }

    /// The board with a copy of each hidden stack as near as it can be to each of `places`.
    pub(crate) fn worst_case(&self, places: impl IntoIterator<Item = Tile>) -> Board {
        let mut board = self.board.clone();
        for place in places.into_iter().filter(|_| !self.hidden.is_empty()) {
            let distances = self.board.distances_from([place]);
            let nearest =
                |stack: &HiddenStack| stack.origins(self.board).min_by_key(|origin| distances.matrix()[origin.tile]);
            for Origin { tile, seat, army } in self.hidden.iter().filter_map(nearest) {
                let terrain = Some(board[tile].terrain()).filter(|terrain| terrain.is_visible());
                board[tile] = Cell::new(terrain.unwrap_or(Terrain::Plain), Some(seat), army.max(board.army(tile)));
            }
        }
        board
    }
}

/// Whether `cell` belongs to the team of `seat`.
#[inline]
pub(crate) fn sides_with(board: &Board, cell: Cell, seat: Seat) -> bool {
    cell.owner().is_some_and(|owner| owner == seat || board.teams().together(owner, seat))
}

/// What `tile` would gain, if it were owned, from `from` turns ahead to `to` turns ahead.
#[inline]
pub(crate) fn growth_if_owned(board: &Board, tile: Tile, from: u32, to: u32) -> Army {
    let [from, to] = [from, to].map(|turns| board.turn().saturating_add(turns));
    if board[tile].terrain().is_structure() { growth::of_structure(from, to) } else { growth::of_land(from, to) }
}
