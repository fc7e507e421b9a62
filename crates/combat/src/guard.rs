use generals_game::{Action, build_price};
use generals_map::{Board, Budget, Move, Seat, Terrain, Tile};

use crate::Combat;
use crate::bound::may_kill;
use crate::defence::{DETOUR_TURNS, Siege};
use crate::proof::{Aim, Choice, PROOF_TURNS, Prover};

/// An action loses the general, and another does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Veto {
    /// The safest action found.
    pub replacement: Action,
    /// The turns in which the general would fall.
    pub turns: u32,
    /// Whether exact search showed the loss. If not, a stack's walk beats every defence that was tried.
    pub proven: bool,
}

impl Combat<'_> {
    /// A veto if after `action` the enemy can take the general, while after some other action it cannot.
    ///
    /// Within four turns it searches exactly. Up to the horizon it asks whether a [`defence`](Self::defence)
    /// still holds after the action. With no enemy stack in range it takes O(tiles).
    ///
    /// ```
    /// # use generals_combat::Combat;
    /// # use generals_map::{Board, Budget, Direction, Move, Tile};
    /// let board: Board = ". aG20 b15".parse()?;
    /// let wander = Move::new(Tile::new(0, 1), Direction::Left).into();
    /// assert!(Combat::new(&board, &Default::default()).guard(wander, &mut Budget::unlimited()).is_some());
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn guard(&self, action: Action, budget: &mut Budget) -> Option<Veto> {
        let home = self.home()?;
        let built = self.after_build(action);
        let acted = Combat { board: built.as_ref().unwrap_or(self.board), ..*self };
        let choice = action.as_move().filter(|&mv| self.board.allows(self.board.viewer(), mv));
        let near = budget.lend(budget.remaining() / 2, |half| self.guard_near(&acted, home, choice, half));
        near.or_else(|| self.guard_far(&acted, home, choice, budget))
    }

    /// The board after `action`, if that is a build that succeeds. Builds come before all moves.
    fn after_build(&self, action: Action) -> Option<Board> {
        let Action::Build(tile) = action else { return None };
        let site = *self.board.cells().get(tile).filter(|cell| cell.terrain() == Terrain::Plain)?;
        let structures = self.board.tiles_where(|cell| cell.terrain().is_structure());
        let left = site.army() - build_price(tile, structures.iter().filter(|&tile| self.board.is_mine(tile)));
        (self.rules.building && self.board.is_mine(tile) && left >= 0).then(|| {
            let mut board = self.board.clone();
            board[tile] = site.with_terrain(Terrain::Castle).with_army(left);
            board
        })
    }

    fn guard_near(&self, acted: &Combat<'_>, home: Tile, choice: Choice, budget: &mut Budget) -> Option<Veto> {
        acted.foes_at_the_gate(home, choice, budget).into_iter().find_map(|foe| {
            let mut prover = Prover::new(acted.worst_case([home]), self.rules, foe, Aim::Survival, budget);
            let turns = (1..=PROOF_TURNS).find(|&turns| prover.works(choice, turns, budget) == Ok(false))?;
            let mut prover = Prover::new(self.worst_case([home]), self.rules, foe, Aim::Survival, budget);
            let mut safest = prover.solve(turns, budget).ok()??;
            // A planned defence also answers what lies beyond the exact search.
            if let Some(defence) = self.defence(budget).filter(|defence| defence.proven_turns() >= turns) {
                return Some(Veto { replacement: defence.action(), turns, proven: true });
            }
            for longer in turns + 1..=PROOF_TURNS {
                let Ok(Some(safer)) = prover.solve(longer, budget) else { break };
                safest = safer;
            }
            Some(Veto { replacement: safest.into(), turns, proven: true })
        })
    }

    /// The seats that might kill within [`PROOF_TURNS`], if the army that `choice` moves counted for nothing.
    fn foes_at_the_gate(&self, home: Tile, choice: Choice, budget: &mut Budget) -> Vec<Seat> {
        let mut board = self.worst_case([home]);
        if let Some(mv) = choice {
            board[mv.from] = board[mv.from].with_army(0);
            if board[mv.to()].owner().is_none() {
                board[mv.to()] = board[mv.to()].with_army(0);
            }
        }
        let is_foe = |&seat: &Seat| !board.teams().together(seat, board.viewer());
        board.teams().seats().filter(is_foe).filter(|&foe| may_kill(&board, foe, home, PROOF_TURNS, budget)).collect()
    }

    fn guard_far(&self, acted: &Combat<'_>, home: Tile, choice: Choice, budget: &mut Budget) -> Option<Veto> {
        let mut siege = Siege::new(acted, home, self.horizon, budget);
        let turns = siege.test(vec![choice], budget).breach?.path.turns();
        siege.turns = siege.turns.min(turns + DETOUR_TURNS);
        let mut holds_after = |choice: Choice| siege.hold(&siege.test(vec![choice], budget), budget).breach.is_none();
        if holds_after(choice) {
            return None;
        }
        let half = choice.map(Move::halved).filter(|&half| Some(half) != choice && holds_after(Some(half)));
        let replacement = match self.defence(budget) {
            Some(defence) if defence.holds() => defence.action(),
            Some(_) => return None,
            None => half.into(),
        };
        let excused = replacement.as_move() == choice && std::ptr::eq(acted.board, self.board)
            || self.wins_by_force(choice, turns, budget)
            || self.guard_near(self, home, replacement.as_move(), budget).is_some();
        (!excused).then_some(Veto { replacement, turns, proven: false })
    }

    /// Whether `choice` begins a forced kill of at most `turns`.
    fn wins_by_force(&self, choice: Choice, turns: u32, budget: &mut Budget) -> bool {
        let generals = self.board.tiles_where(|cell| cell.terrain() == Terrain::General);
        let mut kills = generals.iter().filter_map(|general| self.horizon(turns).forced_kill(general, budget));
        kills.any(|kill| kill.action().as_move() == choice)
    }
}
