use std::fmt;

use generals_game::{Effort, ParamTable};

use crate::settings::FREE_FOR_ALL;
use crate::{Human, Params, Planner, planners, team};

/// Sets up a [`Human`]: its effort, its parameters, and which planners it has.
pub struct Builder {
    pub(crate) effort: Effort,
    pub(crate) params: ParamTable,
    pub(crate) seed: u64,
    pub(crate) planners: Vec<Box<dyn Planner>>,
    pub(crate) plays_as_team: bool,
    pub(crate) plays_free_for_all: bool,
}

/// No planner has the name given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown planner {name:?}; the planners are {}", known.join(", "))]
pub struct UnknownPlanner {
    name: String,
    known: Vec<&'static str>,
}

impl Builder {
    /// Sets how much it thinks in a turn. The default is [`Effort::LEAGUE`].
    #[must_use]
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Sets its parameters. Start from [`Params::table`].
    #[must_use]
    pub fn params(self, params: ParamTable) -> Self {
        Self { params, ..self }
    }

    /// Sets the seed by which it varies among equal plans.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Puts `planner` in the place of the one with its name, or else after all the others.
    #[must_use]
    pub fn with(mut self, planner: impl Planner + 'static) -> Self {
        match self.position(planner.name()) {
            Ok(index) => self.planners[index] = Box::new(planner),
            Err(_) => self.planners.push(Box::new(planner)),
        }
        self
    }

    /// Switches off the planner called `name`. `team` switches off all talk and coordination with an ally, and
    /// `ffa` makes it play a free-for-all as a duel.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists those that there are.
    pub fn without(mut self, name: &str) -> Result<Self, UnknownPlanner> {
        match name {
            team::NAME => self.plays_as_team = false,
            FREE_FOR_ALL => self.plays_free_for_all = false,
            _ => drop(self.planners.remove(self.position(name)?)),
        }
        Ok(self)
    }

    /// The bot.
    pub fn build(self) -> Human {
        Human::new(self)
    }

    fn names(&self) -> Vec<&'static str> {
        self.planners.iter().map(|planner| planner.name()).collect()
    }

    fn position(&self, name: &str) -> Result<usize, UnknownPlanner> {
        let known = self.names();
        known.iter().position(|&known| known == name).ok_or_else(|| UnknownPlanner { name: name.to_owned(), known })
    }
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            effort: Effort::LEAGUE,
            params: Params::table(),
            seed: 0,
            planners: planners::standard(),
            plays_as_team: true,
            plays_free_for_all: true,
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("effort", &self.effort)
            .field("params", &self.params)
            .field("seed", &self.seed)
            .field("planners", &self.names())
            .field("plays_as_team", &self.plays_as_team)
            .field("plays_free_for_all", &self.plays_free_for_all)
            .finish()
    }
}
