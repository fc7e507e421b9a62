//! Who has each seat of an environment's games.

use generals_env::Occupant;
use generals_game::Variant;
use generals_map::Teams;
use pyo3::prelude::*;

use crate::arguments::{Arg, refuse};

/// The caller in `seats`, and `opponents` in the others. The last of them takes any seats left. `None` is a guest.
pub(crate) fn line_up(variant: Variant, seats: &[usize], opponents: &[Option<String>]) -> PyResult<Vec<Occupant>> {
    let count = variant.seat_count();
    if !seats.is_sorted_by(|one, next| one < next) || seats.last().is_some_and(|&last| last >= count) {
        return Err(refuse(format_args!("the seats must be rising numbers below {count}, not {seats:?}")));
    }
    let vacant = count - seats.len();
    if opponents.len() > vacant.max(1) || opponents.is_empty() && vacant > 0 {
        return Err(refuse(format_args!("there are {} opponents for {vacant} other seats", opponents.len())));
    }
    let registry = generals_players::registry();
    let occupant = |name: &Option<String>| match name {
        Some(name) => registry.player(name).map(Occupant::BuiltIn).map_err(refuse),
        None => Ok(Occupant::Guest),
    };
    let opponents = opponents.iter().map(occupant).collect::<PyResult<Vec<_>>>()?;
    let mut opponents = opponents.iter().chain(opponents.last().into_iter().cycle()).cloned();
    let seat = |seat: usize| if seats.contains(&seat) { Some(Occupant::Caller) } else { opponents.next() };
    Ok((0..count).filter_map(seat).collect())
}

pub(crate) fn teams_in(variant: Variant) -> PyResult<Teams> {
    match variant {
        Variant::TwoVsTwo => Teams::labelled(&[1, 1, 2, 2]),
        _ => Teams::solo(variant.seat_count()),
    }
    .map_err(refuse)
}

/// The first seat of each seat's team in `variant`.
#[pyfunction]
pub(crate) fn teams_of(variant: Arg<Variant>) -> PyResult<Vec<usize>> {
    let teams = teams_in(*variant)?;
    Ok(teams.seats().map(|seat| teams.captain(seat).index()).collect())
}
