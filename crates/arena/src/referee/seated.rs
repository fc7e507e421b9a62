use std::fmt;
use std::time::{Duration, Instant};

use generals_game::{Action, Explanation, Game, GameInfo, Reply, Signal, Turn};
use generals_map::Seat;

use super::occupant::{self, Occupant};
use crate::{ArenaError, Fault, Player, Step, Thinking, seeds};

/// A player in one seat of one game, for those who referee it themselves.
pub struct Seated {
    pub(super) seat: Seat,
    occupant: Box<dyn Occupant>,
    sees_through_fog: bool,
    pub(super) thinking: Thinking,
    /// What it told its allies on its last turn.
    pub(super) sent: Vec<Signal>,
}

impl Seated {
    /// Starts `player` in the seat of `game`. `seed` is the game's, and `deadline` binds only an outside bot.
    ///
    /// # Errors
    ///
    /// If the bot refuses its options, or its program cannot be run.
    pub fn new(player: &Player, game: GameInfo, seed: u64, deadline: Option<Duration>) -> Result<Self, ArenaError> {
        let seat = game.seat;
        let occupant = occupant::start(player, game, seeds::derive(seed, seat.index() as u64), deadline)?;
        Ok(Self {
            seat,
            occupant,
            sees_through_fog: player.sees_through_fog(),
            thinking: Thinking::default(),
            sent: Vec::new(),
        })
    }

    /// Shows the player its view of `game` and what its allies sent in the `last` step, and waits for its reply. A seat
    /// that is out passes.
    ///
    /// Seats are asked one after another, so that a bot's clock never runs while its opponent has the core.
    pub fn ask(&mut self, game: &Game, last: Option<&Step>, explanation: Option<&mut Explanation>) -> Reply {
        if !game.is_alive(self.seat) {
            return Reply::Action(Action::Pass);
        }
        let mut observation = game.observe(self.seat);
        if self.sees_through_fog {
            observation.board.clone_from(game.board());
            observation.board.set_viewer(self.seat);
        }
        let signals = last.into_iter().flat_map(Step::signals);
        let inbox: Vec<Signal> = signals.filter(|it| it.reaches(self.seat, game.board().teams())).cloned().collect();
        let turn = Turn::new(&observation).with_inbox(&inbox);
        let mut turn = if let Some(explanation) = explanation { turn.explained_in(explanation) } else { turn };
        let asked = Instant::now();
        let reply = self.occupant.reply(&mut turn);
        self.thinking.add(Thinking::of_move(asked.elapsed()));
        self.sent = turn.signals().collect();
        reply
    }

    /// Ends the player's part in `game`, and gives what it did wrong.
    pub fn leave(self, game: &Game) -> Vec<Fault> {
        self.occupant.leave(game)
    }
}

impl fmt::Debug for Seated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seated").field("seat", &self.seat).finish_non_exhaustive()
    }
}
