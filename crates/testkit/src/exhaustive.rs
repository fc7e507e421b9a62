//! Plain exhaustive search of a two-seat game with the real engine, to judge cleverer searches by.
//!
//! The opponent answers each action knowing it, so what is forced here needs no luck. Nobody builds, and a general
//! trade ends the search as neither a kill nor a loss.

use std::cmp::Reverse;
use std::collections::HashMap;

use generals_game::{Action, Game};
use generals_map::{Army, Board, Direction, Move, Seat, Tile};

/// What the searching seat must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To take the other general.
    Kill,
    /// To keep a general.
    Survive,
}

/// A search for one seat and goal, which remembers the positions that it has solved.
#[derive(Debug)]
pub struct Search {
    seat: Seat,
    goal: Goal,
    one_stack: bool,
    solved: HashMap<(Board, u32, Option<Tile>), bool>,
}

impl Search {
    /// A search in which both seats may do anything.
    pub fn new(seat: Seat, goal: Goal) -> Self {
        Self { seat, goal, one_stack: false, solved: HashMap::new() }
    }

    /// Lets the attacker only walk one stack of its choice, by whole moves and without a pause.
    #[must_use]
    pub fn one_stack(self) -> Self {
        Self { one_stack: true, ..self }
    }

    /// Whether the goal can be forced within `turns`.
    pub fn is_forced(&mut self, game: &Game, turns: u32) -> bool {
        self.solve(game, turns, None)
    }

    /// Whether the goal can be forced within `turns` by starting with `action`.
    pub fn is_forced_by(&mut self, game: &Game, action: Action, turns: u32) -> bool {
        self.withstands(game, action, turns, None)
    }

    /// `stack` is where the attacker's one stack stands, once it has set out.
    fn solve(&mut self, game: &Game, turns: u32, stack: Option<Tile>) -> bool {
        if turns == 0 || self.is_out_of_reach(game.board(), turns, stack) {
            return self.goal == Goal::Survive;
        }
        let key = (game.board().clone(), turns, stack);
        if let Some(&known) = self.solved.get(&key) {
            return known;
        }
        let actions = self.actions(game.board(), self.seat, turns, stack);
        let forced = actions.into_iter().any(|action| self.withstands(game, action, turns, stack));
        self.solved.insert(key, forced);
        forced
    }

    fn withstands(&mut self, game: &Game, action: Action, turns: u32, stack: Option<Tile>) -> bool {
        let home = game.board().general(self.seat);
        self.actions(game.board(), opponent(self.seat), turns, stack).into_iter().all(|reply| {
            let actions = in_seat_order(self.seat, action, reply);
            let mut next = game.clone();
            next.step(&actions);
            let walked = actions[self.attacker().index()].as_move().filter(|_| self.one_stack);
            match next.outcome().and_then(|outcome| outcome.winner) {
                Some(winner) => winner == self.seat,
                None if next.board().general(self.seat) != home => self.goal == Goal::Survive,
                None => self.solve(&next, turns - 1, walked.map(Move::to)),
            }
        })
    }

    fn attacker(&self) -> Seat {
        if self.goal == Goal::Kill { self.seat } else { opponent(self.seat) }
    }

    /// Whether the attacker has nothing near enough, or to kill a defender who stands still, too little.
    fn is_out_of_reach(&self, board: &Board, turns: u32, stack: Option<Tile>) -> bool {
        let Some(general) = board.general(opponent(self.attacker())) else { return true };
        let near = |tile: &Tile| tile.manhattan(general) <= turns;
        let land = board.land(self.attacker());
        let army: Army = land.iter().filter(near).map(|tile| board.army_in(tile, turns)).sum();
        let growth_won = Army::from(turns * turns);
        let is_stopped = |tile: Tile| !near(&tile) || !land.contains(tile) || board.army(tile) < 2;
        army == 0 || army + growth_won < board.army(general) || stack.is_some_and(is_stopped)
    }

    /// Every action of `seat`, largest stack first, but for moves that end too far from both generals to matter.
    pub(crate) fn actions(&self, board: &Board, seat: Seat, turns: u32, stack: Option<Tile>) -> Vec<Action> {
        let walking = self.one_stack && seat == self.attacker();
        // A move can matter by hitting a stack that could still hit one on its way to a general.
        let reach = if self.one_stack { turns } else { turns + 1 };
        let generals = [Seat::A, Seat::B].map(|seat| board.general(seat));
        let matters = |mv: &Move| generals.iter().flatten().any(|general| general.manhattan(mv.to()) <= reach);
        let sources = stack.filter(|_| walking).map_or_else(|| board.land(seat), |tile| [tile].into_iter().collect());
        let whole = sources.iter().flat_map(|from| Direction::ALL.map(|way| Move::new(from, way)));
        let mut moves: Vec<Move> = whole.filter(|&mv| board.allows(seat, mv)).filter(matters).collect();
        moves.sort_by_key(|mv| Reverse(board.army(mv.from)));
        let halves = moves.iter().filter(|mv| !walking && board.army(mv.from) > 2).map(|mv| mv.halved());
        let pass = (!walking || moves.is_empty()).then_some(Action::Pass);
        moves.iter().copied().chain(halves).map(Action::from).chain(pass).collect()
    }
}

/// The other seat of a two-seat game.
pub fn opponent(seat: Seat) -> Seat {
    if seat == Seat::A { Seat::B } else { Seat::A }
}

/// The action of `seat` and its opponent's reply, as the engine takes them.
pub fn in_seat_order(seat: Seat, action: Action, reply: Action) -> [Action; 2] {
    if seat == Seat::A { [action, reply] } else { [reply, action] }
}
