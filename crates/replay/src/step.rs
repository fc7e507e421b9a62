use generals_game::{Action, Explanation, Game, Reply, Signal};
use generals_map::{Board, Seat, SeatMap};
use serde::{Deserialize, Serialize};

/// What the seats did in one turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// In order, before the replies.
    pub(crate) countdowns: Vec<Countdown>,
    pub(crate) replies: SeatMap<Reply>,
    pub(crate) explanations: Vec<(Seat, Explanation)>,
    pub(crate) signals: Vec<Signal>,
    /// Of the board after the step.
    pub(crate) checksum: u32,
}

/// A seat is out, and its land stands for so many more turns. On generals.io the record says how many, not the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Countdown {
    pub(crate) seat: Seat,
    pub(crate) turns: u32,
}

impl Countdown {
    /// Whether it had any effect on `game`.
    pub(crate) fn apply(self, game: &mut Game) -> bool {
        game.surrender(self.seat);
        game.set_countdown(self.seat, self.turns)
    }
}

impl Step {
    pub(crate) fn new(replies: SeatMap<Reply>, checksum: u32) -> Self {
        Self { countdowns: Vec::new(), replies, explanations: Vec::new(), signals: Vec::new(), checksum }
    }

    pub(crate) fn play(&self, game: &mut Game) {
        self.countdowns.iter().for_each(|countdown| _ = countdown.apply(game));
        game.referee(self.replies.values());
    }

    /// How each seat answered. A seat that is out passes.
    pub fn replies(&self) -> &SeatMap<Reply> {
        &self.replies
    }

    /// The chat and pings that were sent on this turn and not lost. Allies hear them on the next.
    pub fn signals(&self) -> &[Signal] {
        &self.signals
    }

    /// Why `seat` acted as it did, if it was asked and said.
    pub fn explanation(&self, seat: Seat) -> Option<&Explanation> {
        self.explanations.iter().find(|&&(explainer, _)| explainer == seat).map(|(_, explanation)| explanation)
    }
}

/// The replies of one turn, from the lists in which the JSON formats keep them.
pub(crate) fn replies(
    start: &Board,
    actions: &[Action],
    missed: impl Fn(Seat) -> bool,
    quit: &[Seat],
) -> Result<SeatMap<Reply>, String> {
    let teams = start.teams();
    if actions.len() != teams.seat_count() {
        return Err(format!("there are {} actions for {} seats", actions.len(), teams.seat_count()));
    }
    for action in actions {
        Action::decode(action.encode(), start.size()).map_err(|error| error.to_string())?;
    }
    Ok(SeatMap::from_fn(teams, |seat| match actions[seat.index()] {
        _ if quit.contains(&seat) => Reply::Quit,
        Action::Pass if missed(seat) => Reply::Missed,
        action => Reply::Action(action),
    }))
}
