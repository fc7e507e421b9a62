//! Kills by a fixed line of moves: a walk to the general, and the stacks that feed it.

use generals_map::{Army, Board, Budget, Move, Path, Seat, Tile};

use crate::bound::{Post, may_kill, most_brought};
use crate::combat::growth_if_owned;
use crate::march::{March, Origin, surroundings};
use crate::reinforce::reinforce;

/// More feeders give the defender more time, so the army wanted is raised a few times.
const FEEDING_ROUNDS: usize = 3;
/// What a turn is worth in army when choosing the walk to feed.
const ARMY_PER_TURN: Army = 2;

/// The viewer's attack on the general of `foe`.
#[derive(Debug)]
pub(super) struct Hunt<'a> {
    pub(super) board: &'a Board,
    pub(super) foe: Seat,
    pub(super) general: Tile,
    /// Whether the foe moves.
    pub(super) opposed: bool,
}

impl Hunt<'_> {
    /// The shortest line found that kills within `turns`.
    pub(super) fn fastest(&self, turns: u32, budget: &mut Budget) -> Option<Vec<Move>> {
        let board = self.board;
        let goals = surroundings(board, [self.general], turns, budget);
        let mine = goals.reached().iter().filter(|&&tile| board.is_mine(tile));
        let origins: Vec<Origin> = mine.filter_map(|&tile| Origin::on(board, tile)).collect();
        if origins.is_empty() || !may_kill(board, board.viewer(), self.general, turns, budget) {
            return None;
        }
        let march = March::new(board, &origins, &goals, turns, budget);
        let arrivals = march.arrivals(self.general);
        let mut walks = arrivals.clone().filter(|step| step.army > 0).map(|step| march.path(step).moves().collect());
        let mut best = walks
            .find(|line: &Vec<Move>| !self.opposed || self.margin(line, budget) > 0 && !self.is_outraced(line, budget));
        let strongest = arrivals.max_by_key(|step| step.army - ARMY_PER_TURN * Army::from(step.turn));
        for walk in strongest.map(|step| march.path(step)).into_iter().chain([Path::new(self.general)]) {
            let limit = best.as_ref().map_or(turns, |line| line.len() as u32 - 1);
            best = self.fed(&walk, limit, budget).or(best);
        }
        best
    }

    /// `walk` after enough feeders to kill, in at most `turns` moves together.
    fn fed(&self, walk: &Path, turns: u32, budget: &mut Budget) -> Option<Vec<Move>> {
        let deadline = turns.checked_sub(walk.turns()).filter(|&spare| spare > 0)?;
        let posts: Vec<Post> = walk.tiles().iter().map(|&tile| Post { tile, deadline }).collect();
        let bare: Vec<Move> = walk.moves().collect();
        let mut lacking = 1 - self.margin(&bare, budget);
        let mut line = bare.clone();
        for _ in 0..FEEDING_ROUNDS {
            let wanted = self.brought(&line) - self.brought(&bare) + lacking;
            if budget.is_spent() {
                break;
            }
            line = [reinforce(self.board, &posts, wanted, budget), bare.clone()].concat();
            lacking = 1 - self.margin(&line, budget);
            if lacking <= 0 {
                return (!self.opposed || !self.is_outraced(&line, budget)).then_some(line);
            }
            if self.brought(&line) - self.brought(&bare) < wanted {
                break;
            }
        }
        None
    }

    /// The least army that `line` throws at the general, counting what stands on its tiles and no more.
    fn brought(&self, line: &[Move]) -> Army {
        let yield_of = |(turn, mv): (u32, &Move)| {
            let (army, growth) = (self.board.army(mv.from), growth_if_owned(self.board, mv.from, 0, turn));
            // A foe who moves may take a tile first, and its growth with it.
            match (self.board.is_friendly(mv.from), self.opposed) {
                (true, false) => army + growth - 1,
                (true, true) => army - growth - 1,
                (false, _) => -army - growth - 1,
            }
        };
        (0..).zip(line).map(yield_of).sum()
    }

    /// The least army that `line` has left on the general. Each army of the foe's can cancel only one of the line's.
    fn margin(&self, line: &[Move], budget: &mut Budget) -> Army {
        let turns = line.len() as u32;
        let margin = self.brought(line) - self.board.army_in(self.general, turns.saturating_sub(1));
        if !self.opposed {
            return margin;
        }
        // A chaser strikes first, so a tile can be hit on the very turn that the line leaves it.
        let mut posts: Vec<Post> = (1..).zip(line).map(|(deadline, mv)| Post { tile: mv.from, deadline }).collect();
        posts.push(Post { tile: self.general, deadline: turns });
        margin - most_brought(self.board, self.foe, &posts, budget)
    }

    /// Whether the foe might take the viewer's general, stripped of all that `line` uses, no later than it lands.
    fn is_outraced(&self, line: &[Move], budget: &mut Budget) -> bool {
        let Some(home) = self.board.general(self.board.viewer()) else { return false };
        let mut stripped = self.board.clone();
        for mv in line.iter().filter(|mv| !self.board.is_enemy(mv.from)) {
            stripped[mv.from] = stripped[mv.from].with_army(0);
        }
        // A general that is emptied late has lost its growth too.
        let garrison_leaves = line.iter().any(|mv| mv.from == home);
        let turns = line.len() as u32;
        if garrison_leaves {
            most_brought(&stripped, self.foe, &[Post { tile: home, deadline: turns }], budget) > 0
        } else {
            may_kill(&stripped, self.foe, home, turns, budget)
        }
    }
}
