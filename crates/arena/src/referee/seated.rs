use std::fmt;
use std::time::{Duration, Instant};

use generals_game::{Action, Explanation, Game, GameInfo, Reply, Signal, Turn};
use generals_map::Seat;
use generals_replay::Step;
use generals_softmax::Stopwatch;

use super::bot_settings::BotSettings;
use super::responder::{self, Responder};
use crate::program::StderrReader;
use crate::{ArenaError, Conditions, Fault, Player, Thinking, seeds};

/// A player in one seat of one game, for those who referee it themselves.
///
/// A player's first fault of each cause is logged as a warning when it happens.
pub struct Seated {
    pub(super) seat: Seat,
    responder: Box<dyn Responder>,
    player: Player,
    /// How many of its faults have been looked at.
    faults_seen: usize,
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
        Self::with_settings(player, game, seed, BotSettings { deadline, ..BotSettings::default() })
    }

    /// As [`new`](Self::new), with the seed, the clock, the logs and the explanations of `conditions`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or if its log cannot be created.
    pub fn under(player: &Player, game: GameInfo, conditions: &Conditions) -> Result<Self, ArenaError> {
        Self::with_settings(player, game, conditions.seed, BotSettings::of_lone_game(conditions))
    }

    pub(super) fn with_settings(
        player: &Player,
        game: GameInfo,
        seed: u64,
        settings: BotSettings,
    ) -> Result<Self, ArenaError> {
        let (seat, settings) = (game.seat, BotSettings { is_proven: player.history.has_replied(), ..settings });
        let responder = responder::start(player, game, seeds::derive(seed, seat.index() as u64), settings)?;
        Ok(Self {
            seat,
            responder,
            player: player.clone(),
            faults_seen: 0,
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
        if self.player.sees_through_fog() {
            observation.board.clone_from(game.board());
            observation.board.set_viewer(self.seat);
        }
        let signals = last.into_iter().flat_map(Step::signals);
        let inbox: Vec<Signal> = signals.filter(|it| it.reaches(self.seat, game.board().teams())).cloned().collect();
        let turn = Turn::new(&observation).with_inbox(&inbox);
        let mut turn = if let Some(explanation) = explanation { turn.explained_in(explanation) } else { turn };
        // Only a process of its own goes on thinking while ours is paused, and the stopwatch takes a lock.
        let (asked, watch) = (Instant::now(), self.player.is_outside().then(Stopwatch::start));
        let reply = self.responder.reply(&mut turn);
        self.thinking.add(Thinking::of_move(watch.map_or_else(|| asked.elapsed(), Stopwatch::elapsed)));
        self.sent = turn.signals().collect();
        if let (Some(explanation), Some(stderr)) = (turn.explanation(), self.responder.stderr()) {
            *explanation = stderr.explanation(&game.info(self.seat));
        }
        if let Reply::Action(_) = reply {
            self.player.history.note_reply();
        }
        self.announce_faults();
        reply
    }

    /// Ends the player's part in `game`, and gives what it did wrong.
    pub fn leave(self, game: &Game) -> Vec<Fault> {
        let faults = self.responder.leave(game);
        faults[self.faults_seen..].iter().for_each(|fault| announce(&self.player, fault));
        faults
    }

    fn announce_faults(&mut self) {
        let faults = self.responder.faults();
        for fault in &faults[self.faults_seen..] {
            let stderr = self.responder.stderr().map(StderrReader::tail).unwrap_or_default();
            announce(&self.player, &fault.clone().with_stderr(&stderr));
        }
        self.faults_seen = faults.len();
        if let Some(stderr) = self.responder.stderr()
            && let Some(fault) = stderr.new_error()
        {
            announce(&self.player, &fault.with_stderr(&stderr.tail()));
        }
    }
}

fn announce(player: &Player, fault: &Fault) {
    if player.history.note_fault(fault.cause) {
        tracing::warn!("{player}: {} on {fault}", fault.cause);
    }
}

impl fmt::Debug for Seated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seated").field("seat", &self.seat).finish_non_exhaustive()
    }
}
