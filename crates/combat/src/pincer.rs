//! Two stacks that strike together.

use std::cmp::Reverse;

use generals_map::{Army, Board, Budget, Cell, Move, Path, Tile, TileSet};

use crate::Combat;
use crate::bound::Post;
use crate::combat::growth_if_owned;
use crate::march::{March, Origin, surroundings};
use crate::reinforce::reinforce;

/// Less army is only picked up on a stack's way.
const LEAST_PARTNER: Army = 6;

/// Two enemy stacks that would take the general between them, and the gather that stops them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pincer {
    /// Where they stand, the larger first.
    pub stacks: [Tile; 2],
    /// The turns that both walks take together.
    pub turns: u32,
    /// The army that the general lacks.
    pub short_by: Army,
    /// The fewest moves found that bring that army home in time, or else those that bring most.
    pub moves: Vec<Move>,
    /// Whether they bring enough.
    pub holds: bool,
}

impl Pincer {
    /// The turns that can pass before the gather must start.
    pub fn slack(&self) -> u32 {
        self.turns.saturating_sub(self.moves.len() as u32)
    }
}

impl Combat<'_> {
    /// The strike of an enemy's two largest stacks, if it takes the general within the horizon. The smaller joins the
    /// larger's way, or follows it in. [`defence`](Self::defence) sees each of them alone.
    ///
    /// Takes O(tiles × horizon), and ignores hidden stacks.
    ///
    /// ```
    /// # use generals_combat::Combat;
    /// # use generals_map::{Board, Budget};
    /// let board: Board = "b20 a1 aG25 a1 b20 \n M M a30 M M".parse()?;
    /// let pincer = Combat::new(&board, &Default::default()).pincer(&mut Budget::unlimited());
    /// assert_eq!(pincer.map(|pincer| (pincer.turns, pincer.holds, pincer.slack())), Some((4, true, 3)));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn pincer(&self, budget: &mut Budget) -> Option<Pincer> {
        let (board, home) = (self.board, self.home()?);
        let large = board.tiles_where(|cell| cell.spare() >= LEAST_PARTNER);
        let near = large.iter().filter(|&tile| board.is_enemy(tile) && tile.manhattan(home) <= self.horizon);
        let mut stacks: Vec<Origin> = near.filter_map(|tile| Origin::on(board, tile)).collect();
        stacks.sort_by_key(|stack| (stack.seat, Reverse(stack.army)));
        let pairs = stacks.chunk_by(|one, other| one.seat == other.seat).filter_map(<[Origin]>::first_chunk);
        let strikes = pairs.filter_map(|&pair| self.joint_strike(pair, home, budget));
        let mut pincer = strikes.min_by_key(|pincer| pincer.turns)?;
        pincer.moves = reinforce(board, &[Post { tile: home, deadline: pincer.turns }], pincer.short_by, budget);
        let mut after = board.clone();
        pincer.moves.iter().for_each(|&mv| _ = after.play(board.viewer(), mv));
        pincer.holds = after.army(home) - board.army(home) >= pincer.short_by;
        Some(pincer)
    }

    fn joint_strike(&self, [first, second]: [Origin; 2], home: Tile, budget: &mut Budget) -> Option<Pincer> {
        if first.army + second.army <= self.board.army(home) {
            return None;
        }
        let mut board = self.board.clone();
        board[second.tile] = board[second.tile].with_army(1);
        let (way, left) = soonest(&board, first, &TileSet::from_iter([home]), self.horizon, budget)?;
        // The first has paid for its way, and has met the garrison.
        for &tile in way.tiles() {
            board[tile] = Cell::new(board[tile].terrain(), Some(first.seat), 0);
        }
        let trail = way.tiles().iter().copied().collect();
        let (approach, joins) = soonest(&board, second, &trail, self.horizon - way.turns(), budget)?;
        let turns = way.turns() + approach.turns();
        let short_by = left + joins - growth_if_owned(self.board, home, way.turns() - 1, turns - 1);
        let stacks = [first.tile, second.tile];
        (short_by > 0).then(|| Pincer { stacks, turns, short_by, moves: Vec::new(), holds: false })
    }
}

/// The quickest walk of `stack` to one of `goals`, and the army that it has left there, which may be less than none.
fn soonest(board: &Board, stack: Origin, goals: &TileSet, turns: u32, budget: &mut Budget) -> Option<(Path, Army)> {
    let march = March::new(board, &[stack], &surroundings(board, goals, turns, budget), turns, budget);
    let arrivals = march.steps().filter(|step| goals.contains(step.tile));
    arrivals.min_by_key(|step| (step.turn, Reverse(step.army))).map(|step| (march.path(step), step.army))
}
