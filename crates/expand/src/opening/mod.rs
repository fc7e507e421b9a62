//! The first round: when to launch from the general, and where to walk.

mod backward;
mod forward;
mod outlook;
mod search;
mod start;
mod waves;

use generals_map::{Board, Budget, MapMatrix, Move};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use self::search::{Line, Search};
use self::waves::WaveTable;

/// The dives in a row that may find nothing better before the search rests.
const PATIENCE: u32 = 3000;
/// A launch settles much of the opening, so none is planned before this turn until the search has done this much work.
const THINKING_TURNS: u32 = 12;
const THINKING_UNITS: u64 = 1_500_000;

/// A search for the most land at the land bonus, which carries on from turn to turn.
///
/// It tries launch turns and paths in short randomised dives: from the last wave back to the first, which finds tight
/// timetables, and in the order of play, which mends and improves a line. Among lines with equal land it prefers open
/// frontier, vision, a covered general and the caller's [preference](Self::prefer).
///
/// The result is not always [optimal](Self::is_optimal). Beyond its budget a call takes O(tiles) and one dive.
///
/// ```
/// use generals_expand::Opening;
/// use generals_map::{Board, Budget};
///
/// let board: Board = ". . . aG1 . . M .".parse()?;
/// let mut opening = Opening::new();
/// assert_eq!(opening.next_move(&board, &mut Budget::new(40_000)), None, "one army cannot move");
/// assert_eq!((opening.land(), opening.is_optimal()), (6, true));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Opening {
    /// The moves to come, each with its turn.
    moves: Vec<(u32, Move)>,
    land: u32,
    most_land: u32,
    preference: Option<MapMatrix<f32>>,
    fruitless_dives: u32,
    work: u64,
    waves: WaveTable,
    random: Pcg32,
}

impl Opening {
    /// A search that has not begun.
    pub fn new() -> Self {
        Self::seeded(0)
    }

    /// As [`new`](Self::new), with another seed for its random choices.
    pub fn seeded(seed: u64) -> Self {
        Self {
            moves: Vec::new(),
            land: 0,
            most_land: u32::MAX,
            preference: None,
            fruitless_dives: 0,
            work: 0,
            waves: WaveTable::new(),
            random: Pcg32::seed_from_u64(seed),
        }
    }

    /// Sets what holding each tile is worth in a tie on land, where 1 is one more single-move capture in the next
    /// round. Tiles that `preference` lacks, or gives no finite number, are worth 0.
    pub fn prefer(&mut self, preference: MapMatrix<f32>) {
        if self.preference.as_ref() != Some(&preference) {
            self.preference = Some(preference);
            self.fruitless_dives = 0;
        }
    }

    /// [Thinks](Self::think), and gives the move for the turn of `board`, or none if it is best to wait.
    pub fn next_move(&mut self, board: &Board, budget: &mut Budget) -> Option<Move> {
        self.think(board, budget);
        self.moves.first().filter(|&&(turn, _)| turn == board.turn()).map(|&(_, mv)| mv)
    }

    /// Keeps what still works of the plan on `board`, and looks for a better one until the budget is spent or the
    /// search has long found nothing. A viewer without a general gets an empty plan.
    pub fn think(&mut self, board: &Board, budget: &mut Budget) {
        let spent_before = budget.spent();
        budget.spend(3 * board.size().area() as u64);
        let held = board.land(board.viewer()).len() as u32;
        let Some(mut search) = Search::new(board, self.preference.as_ref(), &mut self.waves, &mut self.random) else {
            (self.moves, self.land, self.most_land) = (Vec::new(), held, u32::MAX);
            return;
        };
        let (layout, now) = (search.field.layout, board.turn());
        let on_board = |mv: Move| board.size().contains(mv.from) && board.size().contains(mv.to());
        let to_come = self.moves.iter().filter(|&&(turn, mv)| turn >= now && on_board(mv));
        let mut best: Line = search.salvage(to_come.map(|&(turn, mv)| (turn - now, layout.hop(mv))));
        if held + best.captures != self.land {
            self.fruitless_dives = 0;
        }
        while self.fruitless_dives < PATIENCE && search.start.most_captures > 0 && !budget.is_spent() {
            self.fruitless_dives += 1;
            let is_early = self.work + (budget.spent() - spent_before) < THINKING_UNITS;
            search.start.first_launch = if is_early { THINKING_TURNS.saturating_sub(now) } else { 0 };
            if let Some(line) = search.dive(&best, budget).filter(|line| line.rank() >= best.rank()) {
                if line.rank() > best.rank() {
                    self.fruitless_dives = 0;
                }
                best = line;
            }
        }
        self.moves = best.hops.iter().map(|&(turn, hop)| (now.saturating_add(turn), layout.to_move(hop))).collect();
        self.work = self.work.saturating_add(budget.spent() - spent_before);
        self.land = held + best.captures;
        self.most_land = held + search.start.most_captures;
    }

    /// The moves to come, each with the turn on which to play it.
    pub fn moves(&self) -> &[(u32, Move)] {
        &self.moves
    }

    /// The land that the plan holds at the bonus.
    pub fn land(&self) -> u32 {
        self.land
    }

    /// Whether the land is proved to be the most: each army that the viewer has or grows takes a tile, or each turn
    /// does, or no tile within reach is left.
    pub fn is_optimal(&self) -> bool {
        self.land >= self.most_land
    }
}

impl Default for Opening {
    fn default() -> Self {
        Self::new()
    }
}
