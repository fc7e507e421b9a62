//! Lines of defence against every walk of every enemy stack.

use std::cmp::Reverse;

use generals_map::{Army, Board, Budget, Distances, Move, Path, Tile, TileSet};

use super::defended::DefendedBoard;
use crate::Combat;
use crate::bound::Post;
use crate::march::{March, Origin};
use crate::proof::Choice;
use crate::reinforce::reinforce;

/// How often a line is extended to meet the next walk that beats it.
const MAX_EXTENSIONS: usize = 4;
/// How late a last try may be.
const GRACE_TURNS: u32 = 6;

/// The soonest walk that beats a line.
#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub(crate) path: Path,
    short_by: Army,
    /// The most that the line is short by against any walk, however late.
    worst: Army,
}

/// A line of defence, and what beats it if anything does.
#[derive(Clone, Debug)]
pub(crate) struct Stand {
    pub(crate) line: Vec<Choice>,
    pub(crate) breach: Option<Breach>,
}

impl Stand {
    /// Greater for a line that holds, then for one that falls later or by less, then for a shorter one.
    fn merit(&self) -> impl Ord + use<> {
        let fall = self.breach.as_ref().map(|breach| (Reverse(breach.path.turns()), breach.short_by));
        Reverse((fall, self.line.len()))
    }
}

/// The enemy stacks that can reach home within some turns.
#[derive(Debug)]
pub(crate) struct Siege<'a> {
    board: &'a Board,
    home: Tile,
    goals: Distances,
    origins: Vec<Origin>,
    /// The last turn on which an attack counts.
    pub(crate) turns: u32,
}

impl<'a> Siege<'a> {
    pub(crate) fn new(combat: &Combat<'a>, home: Tile, turns: u32, budget: &mut Budget) -> Self {
        let goals = combat.approaches(&TileSet::from_iter([home]), turns, budget);
        Self { board: combat.board, home, origins: combat.enemy_origins(&goals), goals, turns }
    }

    /// Tries `line` against every walk.
    pub(crate) fn test(&self, line: Vec<Choice>, budget: &mut Budget) -> Stand {
        if self.origins.is_empty() {
            return Stand { line, breach: None };
        }
        let defended = DefendedBoard::new(self.board, self.home, &line);
        let march = March::new(&defended, &self.origins, &self.goals, self.turns, budget);
        let kills = march.arrivals(self.home).filter(|step| step.army > 0);
        let breach = kills.clone().min_by_key(|step| (step.turn, Reverse(step.army))).map(|first| Breach {
            path: march.path(first),
            short_by: first.army,
            worst: kills.map(|step| step.army).fold(first.army, Army::max),
        });
        Stand { line, breach }
    }

    /// The best line found that begins as `opening` does.
    ///
    /// It gathers to home, which every walk must enter; then to the attacker's path, which is often nearer; then, if
    /// the attacker can step round that, to the tiles that all of its walks so far have in common.
    pub(crate) fn hold(&self, opening: &Stand, budget: &mut Budget) -> Stand {
        let mut common = TileSet::all(self.board.size());
        let mut best = self.extend(opening, &TileSet::from_iter([self.home]), &mut common, budget);
        for posts in [Some(TileSet::all(self.board.size())), None] {
            let unbeatable = best.breach.is_none() && best.line.len() <= opening.line.len() + 1;
            let posts = posts.unwrap_or(common);
            if unbeatable || budget.is_spent() || posts.len() == 1 {
                break;
            }
            let stand = self.extend(opening, &posts, &mut common, budget);
            let held = stand.breach.is_none();
            if stand.merit() > best.merit() {
                best = stand;
            }
            if held {
                break;
            }
        }
        best
    }

    /// Gathers against one breach after another to those of its tiles that are `allowed`, and narrows `common`.
    fn extend(&self, opening: &Stand, allowed: &TileSet, common: &mut TileSet, budget: &mut Budget) -> Stand {
        let (mut stand, mut best) = (opening.clone(), opening.clone());
        for _ in 0..MAX_EXTENSIONS {
            let Some(breach) = &stand.breach else { break };
            *common &= breach.path.tiles().iter().copied().collect();
            let moves = self.reinforcements(&stand.line, breach, allowed, 0, budget);
            if moves.is_empty() {
                break;
            }
            stand = self.test(stand.line.iter().copied().chain(moves.into_iter().map(Some)).collect(), budget);
            if stand.merit() > best.merit() {
                best = stand.clone();
            }
            if budget.is_spent() {
                break;
            }
        }
        best
    }

    /// For a `lost` stand, the line that would hold soonest if the attacker lost time, as one that must search does.
    pub(crate) fn late(&self, lost: Stand, budget: &mut Budget) -> Stand {
        let Some(breach) = self.test(Vec::new(), budget).breach else { return lost };
        let breach = Breach { worst: breach.short_by, ..breach };
        let moves = self.reinforcements(&[], &breach, &TileSet::from_iter([self.home]), GRACE_TURNS, budget);
        self.test(moves.into_iter().map(Some).collect(), budget)
    }

    /// The moves after `line` that meet `breach` on those of its tiles that are `allowed`, up to `grace` turns late.
    fn reinforcements(
        &self,
        line: &[Choice],
        breach: &Breach,
        allowed: &TileSet,
        grace: u32,
        budget: &mut Budget,
    ) -> Vec<Move> {
        let Breach { path, worst, .. } = breach;
        let post = |(step, &tile): (u32, &Tile)| {
            let deadline = ((step + 1).min(path.turns()) + grace).saturating_sub(line.len() as u32);
            allowed.contains(tile).then_some(Post { tile, deadline })
        };
        let posts: Vec<Post> = (0..).zip(path.tiles()).filter_map(post).collect();
        let mut board = DefendedBoard::new(self.board, self.home, line).after;
        // Army on the attacker's path counts already, so moving it gains nothing.
        for &tile in path.tiles().iter().filter(|&&tile| self.board.is_friendly(tile)) {
            board[tile] = board[tile].with_army(1);
        }
        reinforce(&board, &posts, *worst, budget)
    }

    /// The most turns, up to `limit`, for which `line` can be put off and still hold.
    ///
    /// It always finishes, in O(log `limit`) tries. A slack cut short would call army home that could stay out.
    pub(crate) fn slack(&self, line: &[Choice], limit: u32, budget: &mut Budget) -> u32 {
        let (mut holds, mut fails) = (0, limit + 1);
        let mut delay = limit;
        while delay > holds {
            let delayed = std::iter::repeat_n(None, delay as usize).chain(line.iter().copied()).collect();
            if self.test(delayed, budget).breach.is_none() {
                holds = delay;
            } else {
                fails = delay;
            }
            delay = u32::midpoint(holds, fails);
        }
        holds
    }
}
