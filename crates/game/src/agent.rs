use generals_map::{Board, Budget, Seat, Size, Teams};

use crate::{Action, Explanation, Observation, Rules};

/// A player. Only [`act`](Self::act) is required.
///
/// The action that an agent returns is a hint about what happened, not a fact: it may have come late or been
/// replaced. Trust the next observation.
pub trait Agent {
    /// Called before the first observation of each game.
    fn start(&mut self, _game: &GameInfo) {}

    /// Called for every observation, including those too late to answer.
    fn observe(&mut self, _observation: &Observation) {}

    /// Chooses the action for the newest observation, which [`observe`](Self::observe) has already been given.
    fn act(&mut self, turn: &mut Turn<'_>) -> Action;
}

impl<T: Agent + ?Sized> Agent for Box<T> {
    fn start(&mut self, game: &GameInfo) {
        (**self).start(game);
    }

    fn observe(&mut self, observation: &Observation) {
        (**self).observe(observation);
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        (**self).act(turn)
    }
}

/// What a seat knows before its first observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// The rules in force.
    pub rules: Rules,
    /// The size of the board.
    pub size: Size,
    /// The seats and their alliances.
    pub teams: Teams,
    /// The agent's own seat.
    pub seat: Seat,
}

impl GameInfo {
    /// A game under `rules` on boards like `board`, for the seat that views it.
    pub fn new(rules: Rules, board: &Board) -> Self {
        Self { rules, size: board.size(), teams: *board.teams(), seat: board.viewer() }
    }
}

/// What an agent is given to choose one action.
#[derive(Debug)]
pub struct Turn<'a> {
    observation: &'a Observation,
    budget: Budget,
    behind: bool,
    explanation: Option<&'a mut Explanation>,
    outbox: Vec<String>,
}

impl<'a> Turn<'a> {
    /// A turn with no clock, for which no explanation is wanted.
    pub fn new(observation: &'a Observation) -> Self {
        Self { observation, budget: Budget::unlimited(), behind: false, explanation: None, outbox: Vec::new() }
    }

    /// Limits the agent's thinking, usually by a wall-clock stop.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Tells the agent whether its last answer came late or a turn went by without one.
    #[must_use]
    pub fn behind(self, behind: bool) -> Self {
        Self { behind, ..self }
    }

    /// Asks the agent to explain its choice in `explanation`.
    #[must_use]
    pub fn explained_in(self, explanation: &'a mut Explanation) -> Self {
        Self { explanation: Some(explanation), ..self }
    }

    /// The newest observation.
    pub fn observation(&self) -> &'a Observation {
        self.observation
    }

    /// The host's limit on thinking. An agent [lends](Budget::lend) itself its own effort from it.
    pub fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// Whether the agent has fallen behind the game, and should answer as fast as it can.
    pub fn is_behind(&self) -> bool {
        self.behind
    }

    /// Where to explain the choice, if anyone wants to know.
    pub fn explanation(&mut self) -> Option<&mut Explanation> {
        self.explanation.as_deref_mut()
    }

    /// Queues a line for the agent's teammates. A host without team chat drops it.
    pub fn tell_team(&mut self, line: impl Into<String>) {
        self.outbox.push(line.into());
    }

    /// The lines queued for teammates.
    pub fn outbox(&self) -> &[String] {
        &self.outbox
    }
}
