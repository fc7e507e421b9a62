//! Simultaneous-move search over a few stacks a side.

mod matrix;
mod tree;

use generals_game::Action;
use generals_map::{Move, Terrain, Tile, TileSet};
use smallvec::SmallVec;

use crate::fight::{Ending, Fight, moves_from};
use crate::proof::Choice;
use crate::{Combat, Rates};

const UNITS_PER_STEP: u64 = 25;

type Choices = SmallVec<[Choice; 16]>;
/// Where the viewer's stacks stand, and the foe's.
type Stacks = [SmallVec<[Tile; 4]>; 2];

/// A fight between a few stacks under the engine's rules, in which neither seat knows the other's move.
///
/// Stacks move whole, except from a general, and everything else stands still.
///
/// ```
/// # use generals_combat::{Combat, Rates};
/// # use generals_map::{Board, Budget, Tile};
/// let board: Board = "aG1 a1 a1 b8 a20".parse()?;
/// let combat = Combat::new(&board, &Default::default()).horizon(3);
/// let mut skirmish = combat.skirmish(&[Tile::new(0, 4)], &[Tile::new(0, 3)], &Rates::default()).expect("both can move");
/// let advice = skirmish.solve(&mut Budget::new(20_000));
/// assert_eq!(advice.action.as_move().map(|mv| mv.to()), Some(Tile::new(0, 3)));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skirmish {
    fight: Fight,
    stacks: Stacks,
    rates: Rates,
    turns: u32,
}

/// What a skirmish search recommends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The action with most weight in the mix.
    pub action: Action,
    /// Every action with the probability with which to play it against an opponent who would exploit a habit.
    pub mix: Vec<(Action, f64)>,
    /// The change in the viewer's lead to expect, at the caller's rates and without growth.
    pub value: f64,
    /// How many turns ahead the search looked.
    pub turns: u32,
}

impl Combat<'_> {
    /// The skirmish of the viewer's stacks on `ours` against those on `theirs`, for up to the horizon.
    ///
    /// The first enemy tile in `theirs` names the foe, and tiles that are not their side's are left out. It is `None`
    /// if no enemy tile is given. A horizon of 0 counts as 1.
    pub fn skirmish(&self, ours: &[Tile], theirs: &[Tile], rates: &Rates) -> Option<Skirmish> {
        let board = self.board;
        let owner = |tile: Tile| board.cells().get(tile)?.owner();
        let foe = theirs.iter().find_map(|&tile| owner(tile).filter(|_| board.is_enemy(tile)))?;
        let mut listed = TileSet::new();
        let stacks = [(ours, board.viewer()), (theirs, foe)].map(|(tiles, seat)| {
            tiles.iter().copied().filter(|&tile| owner(tile) == Some(seat) && listed.insert(tile)).collect()
        });
        let fight = Fight::new(board.clone(), self.rules, foe);
        Some(Skirmish { fight, stacks, rates: *rates, turns: self.horizon.max(1) })
    }
}

impl Skirmish {
    /// The viewer's choices and the foe's. A pass comes last, so that it loses ties.
    fn choices(&self, stacks: &Stacks) -> [Choices; 2] {
        let board = self.fight.board();
        [(&stacks[0], board.viewer()), (&stacks[1], self.fight.foe())].map(|(tiles, seat)| {
            let able = tiles.iter().filter(|&&tile| board[tile].owner() == Some(seat) && board.army(tile) > 1);
            let moves = able.flat_map(|&tile| moves_from(board, tile));
            let wanted = |mv: &Move| !mv.half || board[mv.from].terrain() == Terrain::General;
            moves.filter(wanted).map(Some).chain([None]).collect()
        })
    }

    /// Plays a turn. It returns the change in the viewer's lead, and the stacks unless the fight is over.
    fn step(&mut self, stacks: &Stacks, choices: [Choice; 2]) -> (f64, Option<Stacks>) {
        let mut touched = SmallVec::<[Tile; 4]>::new();
        for tile in choices.into_iter().flatten().flat_map(|mv| [mv.from, mv.to()]) {
            if !touched.contains(&tile) {
                touched.push(tile);
            }
        }
        let rates = self.rates;
        let lead = |fight: &Fight| touched.iter().map(|&tile| rates.lead_on(fight.board(), tile)).sum::<f64>();
        let before = lead(&self.fight);
        match self.fight.make_moves(choices[0], choices[1]) {
            Some(Ending::Won) => (rates.win, None),
            Some(Ending::Lost) => (-rates.win, None),
            Some(Ending::Traded) => (0.0, None),
            None => {
                let gained = lead(&self.fight) - before;
                self.fight.grow();
                let mut stacks = stacks.clone();
                for (tiles, mv) in stacks.iter_mut().zip(choices).filter_map(|(tiles, choice)| Some((tiles, choice?))) {
                    tiles.retain(|tile| *tile != mv.to() && (mv.half || *tile != mv.from));
                    tiles.push(mv.to());
                }
                (gained, Some(stacks))
            }
        }
    }
}

impl Advice {
    fn new(choices: &[Choice], weights: &[f64], value: f64, turns: u32) -> Self {
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mix: Vec<(Action, f64)> =
            choices.iter().zip(weights).map(|(&choice, weight)| (choice.into(), weight / total)).collect();
        let heaviest = mix.iter().rev().max_by(|one, other| one.1.total_cmp(&other.1));
        Self { action: heaviest.map_or(Action::Pass, |&(action, _)| action), mix, value, turns }
    }
}
