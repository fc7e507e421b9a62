//! The position that a search begins from.

use generals_map::{Army, Board, Distances, Side, growth};

use crate::field::{Field, Spot};

/// Where a wave goes beyond this many steps from the general seldom matters to the other waves.
pub(super) const NEAR: u32 = 3;

/// What stays the same throughout the search of one turn.
#[derive(Debug)]
pub(super) struct Start {
    pub general: Spot,
    /// The turn of the round that is turn 0 of the field, and the turns from then to the bonus.
    pub first_turn: u32,
    pub turns: u32,
    /// The first turn of the field on which a new line may leave the general.
    pub first_launch: u32,
    /// The steps from the general to each spot, and the spots within reach in that order.
    pub steps: Vec<u32>,
    pub nearest_first: Vec<Spot>,
    pub land: Vec<Spot>,
    /// A bound on the captures of any play: the army, the turns or the tiles within reach, whichever are fewest.
    pub most_captures: u32,
}

impl Start {
    /// Reads `board` if its viewer has a general, and closes the spots of `field` that no army could take in time.
    pub(super) fn new(board: &Board, field: &mut Field) -> Option<Self> {
        let home = board.general(board.viewer())?;
        let (layout, turns) = (field.layout, growth::turns_to_bonus(board.turn()));
        let mine = board.tiles_of(Side::Mine);
        let land: Vec<Spot> = mine.iter().map(|tile| layout.spot(tile)).collect();
        let army: Army = land.iter().map(|&spot| (field.army(spot, turns - 1) - 1).max(0)).sum();
        let too_strong = board.tiles_where(|cell| cell.army() >= army) - mine;
        for tile in &too_strong {
            field.close(layout.spot(tile));
        }

        let open = board.passable() - board.tiles_of(Side::Ally) - too_strong;
        let distances = Distances::new(board.size(), [home], &open);
        let nearest_first: Vec<Spot> = distances.reached().iter().map(|&tile| layout.spot(tile)).collect();
        let mut steps = layout.filled(0);
        for (&spot, &tile) in nearest_first.iter().zip(distances.reached()) {
            steps[spot] = distances.to(tile).unwrap_or(0);
        }
        let within_reach = Distances::new(board.size(), &mine, &open).reached().len() - land.len();
        let most_captures = army.min(within_reach as Army).min(turns.into()) as u32;
        let first_turn = growth::ROUND - turns;
        Some(Self {
            general: layout.spot(home),
            first_turn,
            turns,
            first_launch: 0,
            steps,
            nearest_first,
            land,
            most_captures,
        })
    }
}

/// The army that can leave `spot` on `turn`, up to as much as a round can use.
#[inline]
pub(super) fn spare(field: &Field, spot: Spot, turn: u32) -> u32 {
    (field.army(spot, turn) - 1).clamp(0, growth::ROUND.into()) as u32
}
