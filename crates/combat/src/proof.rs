//! Exact search of the last few turns, over every move of both seats that can matter.

use std::cmp::Reverse;

use generals_game::Rules;
use generals_map::{Board, Budget, Distances, Move, Seat, Tile};

use crate::bound::may_kill;
use crate::fight::{Ending, Fight, moves_from};
use crate::march::surroundings;

/// How many turns ahead kills and defences are searched exactly, over all stacks, half moves and move order.
pub(crate) const PROOF_TURNS: u32 = 4;

/// How far the search goes, while the budget lasts, where a fixed line has narrowly failed.
pub(crate) const DEEP_PROOF_TURNS: u32 = 6;

const UNITS_PER_STEP: u64 = 16;

/// What the viewer sets out to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// To take the foe's general whatever the foe does.
    ForcedKill,
    /// To take it if the foe stands still.
    UnopposedKill,
    /// To keep a general whatever the foe does. A trade keeps one.
    Survival,
}

/// The budget ran out before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undecided;

/// A move, or a pass.
pub(crate) type Choice = Option<Move>;

/// A general and the tiles around it.
#[derive(Debug)]
struct GeneralArea {
    general: Tile,
    distances: Distances,
}

/// A search in which the foe knows each of the viewer's moves before answering it, so that a proof needs no luck.
#[derive(Debug)]
pub(crate) struct Prover {
    fight: Fight,
    aim: Aim,
    home: Option<GeneralArea>,
    away: Option<GeneralArea>,
    /// For each number of turns left, the last choice that worked and the last reply that refuted one.
    favourites: [(Choice, Choice); DEEP_PROOF_TURNS as usize + 1],
}

impl Prover {
    pub(crate) fn new(board: Board, rules: Rules, foe: Seat, aim: Aim, budget: &mut Budget) -> Self {
        let [home, away] = [board.viewer(), foe].map(|seat| {
            let general = board.general(seat)?;
            Some(GeneralArea { general, distances: surroundings(&board, [general], DEEP_PROOF_TURNS + 2, budget) })
        });
        Self { fight: Fight::new(board, rules, foe), aim, home, away, favourites: Default::default() }
    }

    /// A first choice that achieves the aim within `turns`, if there is one.
    pub(crate) fn solve(&mut self, turns: u32, budget: &mut Budget) -> Result<Option<Choice>, Undecided> {
        let defending = self.aim != Aim::UnopposedKill && self.may_lose(turns, budget);
        if self.aim == Aim::Survival && !defending {
            return Ok(Some(None));
        }
        let may_win = self.may_win(turns, budget);
        if self.aim != Aim::Survival && !may_win {
            return Ok(None);
        }
        let viewer = self.fight.board().viewer();
        // A forced kill may have to hit a reinforcement first, which can stand a step farther out.
        let away = if self.aim == Aim::ForcedKill && turns > 1 { turns } else { turns - 1 };
        let mut choices = self.choices(viewer, defending.then_some(turns), may_win.then_some(away), budget);
        promote(&mut choices, self.favourites[turns as usize].0);
        for choice in choices {
            if self.works(choice, turns, budget)? {
                self.favourites[turns as usize].0 = choice;
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    /// Whether `choice` achieves the aim within `turns`, which is from 1 to [`DEEP_PROOF_TURNS`].
    pub(crate) fn works(&mut self, choice: Choice, turns: u32, budget: &mut Budget) -> Result<bool, Undecided> {
        // Most choices fail to the reply that refuted the last, or to a pass, before any replies need be listed.
        let foe = self.fight.foe();
        let first = self.favourites[turns as usize].1.filter(|&mv| self.fight.board().allows(foe, mv));
        if !self.withstands(choice, first, turns, budget)? {
            return Ok(false);
        }
        // A reply matters if it leads to a general in time, or to a stack that does.
        let replies = match self.aim {
            Aim::UnopposedKill => return Ok(true),
            Aim::ForcedKill if turns == 1 => self.choices(foe, Some(0), Some(1), budget),
            Aim::ForcedKill => self.choices(foe, Some(turns + 1), Some(turns + 1), budget),
            Aim::Survival if turns == 1 => self.choices(foe, Some(0), None, budget),
            Aim::Survival => self.choices(foe, Some(turns + 1), Some(turns).filter(|_| self.is_near_away()), budget),
        };
        for reply in replies.into_iter().filter(|&reply| reply != first) {
            if !self.withstands(choice, reply, turns, budget)? {
                self.favourites[turns as usize].1 = reply;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The choices of a proof within `turns` that begins with `first`, as far as they go if the foe stands still.
    pub(crate) fn line(&mut self, first: Choice, turns: u32, budget: &mut Budget) -> Vec<Choice> {
        let mark = self.fight.mark();
        let mut line = vec![first];
        while let (None, left @ 1..) = (self.fight.step(line[line.len() - 1], None), turns - line.len() as u32) {
            let Some(next) = (1..=left).find_map(|turns| self.solve(turns, budget).ok().flatten()) else { break };
            line.push(next);
        }
        self.fight.undo(mark);
        line
    }

    fn withstands(&mut self, ours: Choice, theirs: Choice, turns: u32, budget: &mut Budget) -> Result<bool, Undecided> {
        if !budget.spend(UNITS_PER_STEP) {
            return Err(Undecided);
        }
        let mark = self.fight.mark();
        let achieved = match self.fight.step(ours, theirs) {
            Some(Ending::Won) => Ok(true),
            Some(Ending::Lost) => Ok(false),
            None if turns > 1 => self.solve(turns - 1, budget).map(|choice| choice.is_some()),
            Some(Ending::Traded) | None => Ok(self.aim == Aim::Survival),
        };
        self.fight.undo(mark);
        achieved
    }

    fn may_lose(&self, turns: u32, budget: &mut Budget) -> bool {
        let board = self.fight.board();
        self.home.as_ref().is_some_and(|home| may_kill(board, self.fight.foe(), home.general, turns, budget))
    }

    fn may_win(&self, turns: u32, budget: &mut Budget) -> bool {
        let board = self.fight.board();
        self.away.as_ref().is_some_and(|away| may_kill(board, board.viewer(), away.general, turns, budget))
    }

    fn is_near_away(&self) -> bool {
        let is_mine = |&tile: &Tile| self.fight.board().is_mine(tile);
        self.away.as_ref().is_some_and(|away| away.distances.reached().iter().any(is_mine))
    }

    /// A pass, after the moves of `seat` that end within the given steps of either general, the likeliest first.
    fn choices(&self, seat: Seat, home: Option<u32>, away: Option<u32>, budget: &mut Budget) -> Vec<Choice> {
        let board = self.fight.board();
        let mut ranked = Vec::new();
        for (area, radius) in [(&self.home, home), (&self.away, away)] {
            let (Some(GeneralArea { distances, .. }), Some(radius)) = (area, radius) else { continue };
            let steps = |tile: Tile| u32::from(distances.matrix()[tile]);
            for &from in distances.reached().iter().take_while(|&&tile| steps(tile) <= radius + 1) {
                if board[from].owner() == Some(seat) && board.army(from) > 1 {
                    let near = moves_from(board, from).filter(|mv| steps(mv.to()) <= radius);
                    let rank = |mv: Move| (steps(mv.to()) > steps(from), Reverse(mv.sends(board.army(from))));
                    ranked.extend(near.map(|mv| (rank(mv), mv)));
                }
            }
        }
        budget.spend(20 + 5 * ranked.len() as u64);
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut choices = Vec::with_capacity(ranked.len() + 1);
        for (_, mv) in ranked {
            if !choices.contains(&Some(mv)) {
                choices.push(Some(mv));
            }
        }
        choices.push(None);
        choices
    }
}

/// Brings a move to the front. A pass stays last, so that a proof wastes no turn without need.
fn promote(choices: &mut [Choice], favourite: Choice) {
    if let Some(index) = choices.iter().position(|&choice| choice.is_some() && choice == favourite) {
        choices[..=index].rotate_right(1);
    }
}
