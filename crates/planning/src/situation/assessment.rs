use std::cell::LazyCell;
use std::fmt::Debug;

use generals_fog::Belief;
use generals_map::{Distances, MapMatrix, Path, TileSet};

use super::Briefing;
use super::Course;
use super::cover::Cover;
use super::{Encounter, Odds, Target, Timings, values};
use crate::Params;

/// Whom the bot is after, and what that makes each tile worth.
#[derive(Debug)]
pub struct Assessment<'a> {
    /// The first is the one that land and gathers lead towards.
    pub targets: Vec<Target<'a>>,
    /// For each of the targets.
    pub(super) odds: Vec<Odds<'a>>,
    /// The way from our general to the first target's.
    pub(super) route: Option<Path>,
    pub(super) timings: Timings,
    pub(super) values: MapMatrix<f32>,
    pub(super) cover: Cover,
    /// The meeting of stacks that matters most, if an enemy stack is in sight.
    pub encounter: Option<Encounter>,
}

/// An assessment that is worked out when first asked for. Behind a trait, its cell leaves a situation covariant.
pub(super) trait LazyAssessment: Debug {
    fn get(&self) -> &Assessment<'_>;
}

impl<'a, F: FnOnce() -> Assessment<'a>> LazyAssessment for LazyCell<Assessment<'a>, F> {
    fn get(&self) -> &Assessment<'_> {
        self
    }
}

impl<'a> Assessment<'a> {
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
        let cover = Cover::new(belief, land, home, params);
        Self {
            odds: targets.iter().map(|target| Odds::new(target, params)).collect(),
            timings: route.as_ref().map(timings).unwrap_or_default(),
            values: values::of_captures(belief, home, targets.first(), params),
            encounter: Encounter::find(belief, &cover.stacks),
            cover,
            route,
            targets,
        }
    }

    /// Each target with the odds of an attack on it.
    pub fn targets_with_odds(&self) -> impl Iterator<Item = (&Target<'a>, &Odds<'a>)> {
        self.targets.iter().zip(&self.odds)
    }
}
