//! When armies grow. Growth is paid on reaching a turn, after the moves of the turn before.

use crate::{Army, Cell};

/// The turns from one land bonus to the next.
pub const ROUND: u32 = 50;

/// The turns that an owned castle or general takes to gain one army.
pub const STRUCTURE_PERIOD: u32 = 2;

/// What an owned plain tile gains after turn `from`, up to and including turn `to`.
#[inline]
pub const fn of_land(from: u32, to: u32) -> Army {
    (to / ROUND).saturating_sub(from / ROUND) as Army
}

/// What an owned castle or general gains after turn `from`, up to and including turn `to`.
#[inline]
pub const fn of_structure(from: u32, to: u32) -> Army {
    (to / STRUCTURE_PERIOD).saturating_sub(from / STRUCTURE_PERIOD) as Army + of_land(from, to)
}

/// What `cell` gains after turn `from`, up to and including turn `to`.
#[inline]
pub const fn of_cell(cell: Cell, from: u32, to: u32) -> Army {
    match cell.owner() {
        None => 0,
        Some(_) if cell.terrain().is_structure() => of_structure(from, to),
        Some(_) => of_land(from, to),
    }
}

/// The moves that can still be made before the next land bonus, from 1 to [`ROUND`].
#[inline]
pub const fn turns_to_bonus(turn: u32) -> u32 {
    ROUND - turn % ROUND
}
