use generals_map::{Board, Budget, Seat, Size, Teams, Tile};

use crate::{Action, Explanation, Observation, Rules, Signal};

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
    inbox: &'a [Signal],
    outbox: Vec<String>,
    pings: Vec<Tile>,
}

impl<'a> Turn<'a> {
    /// A turn with no clock, for which no explanation is wanted.
    pub fn new(observation: &'a Observation) -> Self {
        Self {
            observation,
            budget: Budget::unlimited(),
            behind: false,
            explanation: None,
            inbox: &[],
            outbox: Vec::new(),
            pings: Vec::new(),
        }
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

    /// Hands the agent what other players have said and pointed at since it last acted, oldest first.
    #[must_use]
    pub fn with_inbox(self, inbox: &'a [Signal]) -> Self {
        Self { inbox, ..self }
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

    /// What other players have said and pointed at since the agent last acted. It may be late, repeated or a lie.
    pub fn inbox(&self) -> &'a [Signal] {
        self.inbox
    }

    /// Queues a line for the agent's teammates. A host may drop any, and carries at most the first of a turn.
    pub fn tell_team(&mut self, line: impl Into<String>) {
        self.outbox.push(line.into());
    }

    /// The lines queued for teammates.
    pub fn outbox(&self) -> &[String] {
        &self.outbox
    }

    /// Highlights `tile` for the agent's teammates. A host without pings drops it.
    pub fn ping(&mut self, tile: Tile) {
        self.pings.push(tile);
    }

    /// The tiles pinged for teammates.
    pub fn pings(&self) -> &[Tile] {
        &self.pings
    }

    /// What a host carries to the agent's allies: the first line queued, cut to length, and the pings on the board.
    pub fn signals(&self) -> impl Iterator<Item = Signal> {
        let (from, size) = (self.observation.seat(), self.observation.board.size());
        let pings = self.pings.iter().filter(move |&&tile| size.contains(tile));
        let line = self.outbox.first().map(|line| Signal::team_chat(from, line));
        line.into_iter().chain(pings.map(move |&tile| Signal::Ping { from, tile }))
    }
}
