//! The planners of a bot, and when each is asked.

use crate::{Planner, forced, planners, team};

/// When a planner is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cadence {
    /// On every turn. Whatever it proposes is news.
    EveryTurn,
    /// Only when the bot decides anew.
    OnNews,
    /// At such a decision, if a few turns have passed since it was last asked. Its plans are expensive to find, and can wait.
    Seldom,
}

/// A planner in its place in the pipeline.
pub(crate) enum Stage {
    Standard(Box<dyn Standard>, Cadence),
    /// An author's, which is asked on every turn.
    Outside(Box<dyn Planner>),
}

/// A planner that can be copied, so that a game can be played on from one turn in several ways.
pub(crate) trait Standard: Planner {
    fn copy(&self) -> Box<dyn Standard>;
}

impl<T: Planner + Clone + 'static> Standard for T {
    fn copy(&self) -> Box<dyn Standard> {
        Box::new(self.clone())
    }
}

impl Stage {
    fn new(planner: impl Standard + 'static, cadence: Cadence) -> Self {
        Self::Standard(Box::new(planner), cadence)
    }

    pub(crate) fn cadence(&self) -> Cadence {
        match *self {
            Self::Standard(_, cadence) => cadence,
            Self::Outside(_) => Cadence::EveryTurn,
        }
    }

    pub(crate) fn planner(&self) -> &dyn Planner {
        match self {
            Self::Standard(planner, _) => planner.as_ref(),
            Self::Outside(planner) => planner.as_ref(),
        }
    }

    pub(crate) fn planner_mut(&mut self) -> &mut dyn Planner {
        match self {
            Self::Standard(planner, _) => planner.as_mut(),
            Self::Outside(planner) => planner.as_mut(),
        }
    }

    pub(crate) fn try_clone(&self) -> Option<Self> {
        match self {
            Self::Standard(planner, cadence) => Some(Self::Standard(planner.copy(), *cadence)),
            Self::Outside(_) => None,
        }
    }
}

/// The standard planners, in the order that breaks ties.
pub(crate) fn standard() -> Vec<Stage> {
    use Cadence::{EveryTurn, OnNews, Seldom};
    vec![
        Stage::new(forced::Kill, EveryTurn),
        Stage::new(forced::Defend::default(), EveryTurn),
        Stage::new(forced::Brace, EveryTurn),
        Stage::new(team::Rescue, EveryTurn),
        Stage::new(forced::Open::default(), EveryTurn),
        Stage::new(forced::Finish, EveryTurn),
        Stage::new(team::Muster, EveryTurn),
        Stage::new(team::Charge, EveryTurn),
        Stage::new(planners::Expand::default(), OnNews),
        Stage::new(planners::Intercept, OnNews),
        Stage::new(planners::Hunt, OnNews),
        Stage::new(planners::CoverPlanner, OnNews),
        Stage::new(planners::GatherPlanner, OnNews),
        Stage::new(planners::Step, OnNews),
        Stage::new(planners::Join, OnNews),
        Stage::new(planners::Advance::Straight, OnNews),
        Stage::new(planners::Advance::Hidden, Seldom),
        Stage::new(planners::Recall, Seldom),
        Stage::new(planners::StrikePlanner, Seldom),
        Stage::new(planners::Flank, Seldom),
        Stage::new(planners::Castle, Seldom),
        Stage::new(planners::Build, Seldom),
    ]
}
