use std::cell::LazyCell;
use std::fmt::Debug;

use generals_fog::Belief;
use generals_map::{Distances, MapMatrix, Path, TileSet};

use super::cover::Cover;
use super::{Odds, Target, Timings, values};
use crate::Params;
use crate::course::Course;
use crate::team::Briefing;

/// Whom the bot is after, and what that makes each tile worth.
#[derive(Debug)]
pub(crate) struct Prospect<'a> {
    /// The first is the one that land and gathers lead towards.
    pub(crate) targets: Vec<Target<'a>>,
    /// For each of the targets.
    pub(crate) odds: Vec<Odds<'a>>,
    /// The way from our general to the first target's.
    pub(crate) route: Option<Path>,
    pub(crate) timings: Timings,
    pub(crate) values: MapMatrix<f32>,
    pub(crate) cover: Cover,
}

/// A prospect that is worked out when first asked for. Behind a trait, its cell leaves a situation covariant.
pub(super) trait LazyProspect: Debug {
    fn get(&self) -> &Prospect<'_>;
}

impl<'a, F: FnOnce() -> Prospect<'a>> LazyProspect for LazyCell<Prospect<'a>, F> {
    fn get(&self) -> &Prospect<'_> {
        self
    }
}

impl<'a> Prospect<'a> {
    /// `home` is the steps from our general over the `open` tiles.
    pub(super) fn new(
        belief: &'a Belief,
        params: &'a Params,
        course: &Course,
        team: &Briefing,
        home: &Distances,
        open: &TileSet,
    ) -> Self {
        let (board, general) = (belief.likely_board(), home.reached()[0]);
        let land = &board.land(board.viewer());
        let targets = Target::choose(belief, general, open, course.target, team, params, course.seed);
        let route = targets.first().and_then(|target| target.route_from(general));
        let timings = |route| Timings::new(board, route, land.len() as u32, params);
        Self {
            odds: targets.iter().map(|target| Odds::new(target, params)).collect(),
            timings: route.as_ref().map(timings).unwrap_or_default(),
            values: values::of_captures(belief, home, targets.first(), params),
            cover: Cover::new(belief, land, home, params),
            route,
            targets,
        }
    }

    /// Each target with the odds of an attack on it.
    pub(crate) fn quarries(&self) -> impl Iterator<Item = (&Target<'a>, &Odds<'a>)> {
        self.targets.iter().zip(&self.odds)
    }
}
