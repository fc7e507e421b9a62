//! The first turns of a plan, against an enemy that moves by a rule of thumb.

use generals_game::Action;
use generals_map::{Board, Distances, Move, Seat, Terrain, Tile};

use crate::{Plan, Situation, forecast};
use generals_planning::LEAST_STACK;

/// What the enemy does meanwhile.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reply {
    /// It takes land, as we do once the plan has ended.
    Captures,
    /// Its stack on the first tile goes for ours on the second.
    Chase(Tile, Tile),
}

/// A game that goes on from an imagined board.
#[derive(Debug)]
pub(crate) struct Playout<'a> {
    pub(crate) board: Board,
    situation: &'a Situation<'a>,
    actions: &'a [Action],
    reply: Reply,
    /// Whether we have taken a general, or lost ours. Nothing moves after that.
    pub(crate) is_won: Option<bool>,
}

impl<'a> Playout<'a> {
    pub(crate) fn new(board: &Board, plan: &'a Plan, reply: Reply, situation: &'a Situation<'a>) -> Self {
        Self { board: board.clone(), situation, actions: &plan.actions, reply, is_won: None }
    }

    /// Takes O(tiles × turns).
    pub(crate) fn play(&mut self, turns: usize) {
        for _ in 0..turns {
            let (theirs, ours) = (self.their_move(), self.our_move());
            let mut moves = [ours.map(|mv| (self.board.viewer(), mv)), theirs];
            // A chaser moves first.
            if ours.zip(theirs).is_some_and(|(ours, (_, theirs))| theirs.to() == ours.from) {
                moves.reverse();
            }
            for (seat, mv) in moves.into_iter().flatten() {
                self.make(seat, mv);
            }
            self.board.advance(1);
        }
    }

    fn make(&mut self, seat: Seat, mv: Move) {
        let board = &mut self.board;
        if self.is_won.is_none() && board.allows(seat, mv) {
            let before = board[mv.to()];
            board.play(seat, mv);
            if before.terrain() == Terrain::General && board[mv.to()].owner() != before.owner() {
                self.is_won = Some(seat == board.viewer());
            }
        }
    }

    fn our_move(&mut self) -> Option<Move> {
        let target = self.situation.assessment().targets.first();
        let mv = match self.actions.split_off_first() {
            Some(&Action::Move(mv)) => Some(mv).filter(|&mv| self.board.allows(self.board.viewer(), mv)),
            Some(&Action::Build(tile)) => {
                forecast::build(&mut self.board, tile, self.situation);
                None
            }
            Some(Action::Pass) => None,
            None => capture(&self.board, self.board.viewer(), &target?.steps),
        };
        if let (Reply::Chase(_, prey), Some(mv)) = (&mut self.reply, mv)
            && mv.from == *prey
        {
            *prey = mv.to();
        }
        mv
    }

    fn their_move(&mut self) -> Option<(Seat, Move)> {
        let (board, home) = (&self.board, &self.situation.home);
        match &mut self.reply {
            Reply::Captures => {
                let seat = self.situation.target()?;
                Some((seat, capture(board, seat, home)?))
            }
            Reply::Chase(chaser, prey) => {
                let seat = board[*chaser].owner().filter(|_| board.is_enemy(*chaser))?;
                let nearer = self.situation.open.neighbours(*chaser);
                let next = nearer.min_by_key(|&tile| (tile.manhattan(*prey), home.to(tile)))?;
                Some((seat, Move::between(std::mem::replace(chaser, next), next)?))
            }
        }
    }
}

/// A capture by a small tile of `seat`, or else a move of its largest stack: onto an enemy, or towards `goal`.
fn capture(board: &Board, seat: Seat, goal: &Distances) -> Option<Move> {
    let is_friendly = |tile: Tile| board[tile].owner().is_some_and(|owner| board.teams().together(owner, seat));
    let is_enemy = |tile: Tile| board[tile].owner().is_some() && !is_friendly(tile);
    let takes = |from: Tile, to: Tile| !is_friendly(to) && board[from].spare() > board.army(to);
    let sources = board.tiles_where(|cell| cell.army() > 1 && cell.owner() == Some(seat));
    let small = sources.iter().filter(|&tile| board[tile].spare() < LEAST_STACK);
    let captures =
        small.flat_map(|from| board.exits(from).filter(move |&to| takes(from, to)).map(move |to| (from, to)));
    let (from, to) = captures.max_by_key(|&(_, to)| is_enemy(to)).or_else(|| {
        let from = sources.iter().max_by_key(|&tile| board.army(tile))?;
        let prizes = board.exits(from).filter(|&to| is_enemy(to) && takes(from, to));
        let prize = prizes.min_by_key(|&to| (!board[to].terrain().is_structure(), board.army(to)));
        let onward = goal.nearer(from).filter(|&to| is_friendly(to) || takes(from, to));
        Some((from, prize.or_else(|| onward.max_by_key(|&to| if is_friendly(to) { board.army(to) } else { 2 }))?))
    })?;
    Move::between(from, to)
}
