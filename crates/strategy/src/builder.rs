use std::fmt;

use generals_game::{Effort, ParamTable};

use crate::settings::FREE_FOR_ALL;
use crate::stages::{self, Cadence, Stage};
use crate::{Human, Judge, Params, Planner, Style, team};

/// The name that leaves the choice to the tables.
const NETWORK: &str = "network";

/// Sets up a [`Human`]: its effort, its parameters, and which planners it has.
pub struct Builder {
    pub(crate) effort: Effort,
    pub(crate) params: ParamTable,
    pub(crate) seed: u64,
    pub(crate) planners: Vec<Stage>,
    pub(crate) judge: Judge,
    pub(crate) style: Style,
    pub(crate) uses_networks: bool,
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

    /// Sets the judge that chooses among its plans.
    #[must_use]
    pub fn judge(self, judge: Judge) -> Self {
        Self { judge, ..self }
    }

    /// Gives it a leaning, to stand in for another kind of opponent.
    #[must_use]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Puts `planner` in the place of the one with its name, or else after all the others.
    #[must_use]
    pub fn with(mut self, planner: impl Planner + 'static) -> Self {
        match self.position(planner.name()) {
            Ok(index) => self.planners[index] = Stage::Outside(Box::new(planner)),
            Err(_) => self.planners.push(Stage::Outside(Box::new(planner))),
        }
        self
    }

    /// Switches off the planner called `name`. `team` switches off all talk and coordination with an ally,
    /// `ffa` makes it play a free-for-all as a duel, and `network` leaves the choice to the judge's table.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists those that there are.
    pub fn without(mut self, name: &str) -> Result<Self, UnknownPlanner> {
        match name {
            NETWORK => self.uses_networks = false,
            team::NAME => self.plays_as_team = false,
            FREE_FOR_ALL => self.plays_free_for_all = false,
            _ => drop(self.planners.remove(self.position(name)?)),
        }
        Ok(self)
    }

    /// Switches off every standard planner that proposes to the judge, to leave it to planners of your own. The opening,
    /// forced kills and defences, and duties to an ally stay.
    #[must_use]
    pub fn without_ordinary_planners(mut self) -> Self {
        self.planners.retain(|stage| stage.cadence() == Cadence::EveryTurn);
        self
    }

    /// The bot.
    pub fn build(self) -> Human {
        let planners = self.names();
        Human::new(Self { judge: self.judge.serving(planners, self.uses_networks), ..self })
    }

    pub(crate) fn try_clone(&self) -> Option<Self> {
        let planners = self.planners.iter().map(Stage::try_clone).collect::<Option<_>>()?;
        Some(Self { params: self.params.clone(), planners, judge: self.judge.clone(), ..*self })
    }

    fn names(&self) -> Vec<&'static str> {
        self.planners.iter().map(|stage| stage.planner().name()).collect()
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
            planners: stages::standard(),
            judge: Judge::default(),
            style: Style::default(),
            uses_networks: true,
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
            .field("judge", &self.judge)
            .field("style", &self.style)
            .field("uses_networks", &self.uses_networks)
            .field("plays_as_team", &self.plays_as_team)
            .field("plays_free_for_all", &self.plays_free_for_all)
            .finish()
    }
}

/// All that it sets but the judge and the seed, in one line.
impl fmt::Display for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switches =
            [(NETWORK, self.uses_networks), (team::NAME, self.plays_as_team), (FREE_FOR_ALL, self.plays_free_for_all)];
        let on = self.names().into_iter().chain(switches.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| name));
        let params = fxhash::hash32(&self.params.to_toml());
        write!(
            f,
            "effort {}, style {}, parameters {params:08x}, with {}",
            self.effort,
            self.style,
            on.collect::<Vec<_>>().join(" ")
        )
    }
}
