//! Works out the moves of one turn from the boards before and after it.

use generals_map::{Army, Board, Cell, Move, Seat, Tile, TileSet, growth};
use smallvec::SmallVec;

/// A move of which at least one end was in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeenMove {
    /// The turn that it produced.
    pub turn: u32,
    /// Where the army left, unless it came out of fog.
    pub from: Option<Tile>,
    /// Where the army arrived, unless it went into fog by one of several ways.
    pub to: Option<Tile>,
    /// The army sent.
    pub army: Army,
}

pub(crate) type SeenMoves = SmallVec<[(Seat, SeenMove); 4]>;

/// How one end of a supposed move compares with what was observed there.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Fits,
    /// It changed by another amount, so a second move touched it too.
    Disturbed,
    Unchanged,
    Unseen,
}

/// Explains the changes in sight one move at a time, the best-fitting first.
pub(crate) struct Inference<'a> {
    /// The earlier board with the moves found so far played on it.
    expected: &'a mut Board,
    observed: &'a Board,
    /// The tiles in sight on both turns.
    watched: &'a TileSet,
    /// Our tiles that dropped out of sight, and so were captured.
    lost: &'a TileSet,
}

impl<'a> Inference<'a> {
    pub(crate) fn new(expected: &'a mut Board, observed: &'a Board, watched: &'a TileSet, lost: &'a TileSet) -> Self {
        Self { expected, observed, watched, lost }
    }

    /// Finds at most one move for each seat, and plays those with two known ends on the earlier board.
    pub(crate) fn explain(mut self, changed: &TileSet, sources: &TileSet, we_stood_still: bool) -> SeenMoves {
        let me = self.expected.viewer();
        let mut moves = SeenMoves::new();
        let has_moved = |moves: &SeenMoves, seat: Seat| moves.iter().any(|&(mover, _)| mover == seat);
        while let Some((_, seat, mv)) = (sources.iter())
            .filter_map(|from| Some((self.expected[from].owner()?, from)))
            .filter(|&(seat, _)| !(has_moved(&moves, seat) || seat == me && we_stood_still))
            .filter_map(|(seat, from)| self.best_move(seat, from).map(|(fit, mv)| (fit, seat, mv)))
            .max_by_key(|&(fit, seat, _)| (fit, seat == me))
        {
            moves.push((seat, self.play(seat, mv)));
        }
        for to in changed {
            if let Some(seat) = self.observed[to].owner().filter(|&seat| seat != me && !has_moved(&moves, seat))
                && self.gain(seat, to) > 0
            {
                let army = self.gain(seat, to);
                moves.push((seat, SeenMove { turn: self.observed.turn(), from: None, to: Some(to), army }));
            }
        }
        moves
    }

    fn best_move(&self, seat: Seat, from: Tile) -> Option<(u8, Move)> {
        if self.expected.army(from) < 2 {
            return None;
        }
        (self.expected.exits(from))
            .filter_map(|to| Move::between(from, to))
            .flat_map(|mv| [mv.halved(), mv])
            .filter_map(|mv| Some((self.fit(seat, mv)?, mv)))
            .max_by_key(|&(fit, mv)| (fit, !mv.half))
    }

    /// How well `mv` explains what was seen: the higher the better.
    fn fit(&self, seat: Seat, mv: Move) -> Option<u8> {
        let sent = mv.sends(self.expected.army(mv.from));
        let takes_lost_tile = self.lost.contains(mv.to()) && sent > self.expected.army(mv.to());
        match (self.end(seat, mv.from, -sent), self.end(seat, mv.to(), sent)) {
            (End::Fits, End::Fits) => Some(6),
            (End::Unseen, End::Fits) => Some(5),
            (End::Fits | End::Unseen, End::Unseen) if takes_lost_tile && seat != self.expected.viewer() => Some(4),
            (End::Fits, End::Disturbed) => Some(3),
            (End::Disturbed, End::Fits) => Some(2),
            (End::Fits, End::Unseen) => Some(1),
            _ => None,
        }
    }

    fn end(&self, seat: Seat, tile: Tile, change: Army) -> End {
        match self.watched.contains(tile).then(|| self.gain(seat, tile)) {
            None => End::Unseen,
            Some(gain) if gain == change => End::Fits,
            Some(0) => End::Unchanged,
            Some(_) => End::Disturbed,
        }
    }

    /// The unexplained change on `tile`, as the army that `seat` would have had to bring there.
    fn gain(&self, seat: Seat, tile: Tile) -> Army {
        let signed = |cell: Cell| if cell.owner() == Some(seat) { cell.army() } else { -cell.army() };
        signed(before_growth(self.observed, tile)) - signed(self.expected[tile])
    }

    fn play(&mut self, seat: Seat, mv: Move) -> SeenMove {
        let source = self.expected[mv.from];
        let army = mv.sends(source.army());
        let is_unseen = |tile: &Tile| !self.watched.contains(*tile) && !self.lost.contains(*tile);
        let is_ambiguous = is_unseen(&mv.to()) && self.expected.exits(mv.from).filter(is_unseen).count() > 1;
        if is_unseen(&mv.to()) {
            self.expected[mv.from] = source.with_army(source.army() - army);
        } else {
            self.expected.play(seat, mv);
        }
        SeenMove { turn: self.observed.turn(), from: Some(mv.from), to: (!is_ambiguous).then(|| mv.to()), army }
    }
}

/// The cell on `tile` as the last moves left it.
pub(crate) fn before_growth(board: &Board, tile: Tile) -> Cell {
    let cell = board[tile];
    cell.with_army(cell.army() - growth::of_cell(cell, board.turn().saturating_sub(1), board.turn()))
}
