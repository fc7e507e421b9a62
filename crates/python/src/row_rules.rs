//! The rules under which a row of arrays is read.

use generals_game::{Release, Rules, Variant};
use generals_map::Teams;
use pyo3::prelude::*;

use crate::arguments::refuse;
use crate::arrays;
use crate::line_up::teams_in;

/// Those that `row` holds, or else those that the caller names. What the caller names must agree with the row.
pub(crate) fn of(
    row: &Bound<'_, PyAny>,
    variant: Option<Variant>,
    league: Option<Release>,
) -> PyResult<(Rules, Teams)> {
    let Some((rules, teams)) = arrays::read_rules(row)? else {
        let variant = variant.unwrap_or_default();
        let rules = variant.rules(league.unwrap_or_default());
        if !rules.building && arrays::allows_builds(row) {
            return Err(refuse(format_args!("the mask allows builds, and {variant} has none: name the variant")));
        }
        return Ok((rules, teams_in(variant)?));
    };
    if let Some(league) = league.filter(|&league| league != rules.release) {
        return Err(refuse(format_args!("the arrays are of release {}, not {league}", rules.release)));
    }
    if let Some(variant) = variant
        && (teams_in(variant)? != teams || variant.rules(rules.release).building != rules.building)
    {
        return Err(refuse(format_args!("the arrays hold other rules or seats than those of {variant}")));
    }
    Ok((rules, teams))
}
