use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use generals_game::{Game, Observation, Reply, Rules, Scoring};

use super::Server;
use super::channel::{Question, SeatChannel, Stage, State};
use crate::Stopwatch;
use crate::message::{Final, Prompt, ServerMessage};

/// What the league allows on most turns.
const USUAL_TIMEOUT: Duration = Duration::from_millis(500);
/// The first turn of a free-for-all has this many times as long.
const FIRST_FFA_TIMEOUTS: u32 = 3;
/// With no deadline, a player whose connection ended has this long to come back before it misses turns.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(2);

/// The time that the league allows on `turn`, where other turns have `usual`.
///
/// That is three times as long on turn 0 of a free-for-all of release 0.7.
pub fn timeout_on(turn: u32, rules: &Rules, usual: Duration) -> Duration {
    if turn == 0 && rules.scoring == Scoring::Placement { usual.saturating_mul(FIRST_FFA_TIMEOUTS) } else { usual }
}

/// A referee's handle on the player in one seat of a [`Server`].
///
/// The player's messages are checked as they arrive, as the league checks them, and one that is rejected is answered
/// with an `error`. Chat is accepted and not relayed. The player may reconnect at any time.
///
/// Each turn, [`ask`](Self::ask) every seat and then collect each [`reply`](Self::reply), so that all think at once.
/// Dropping the seat before [`finish`](Self::finish) sends `failure`.
pub struct RemoteSeat {
    server: Server,
    channel: Arc<SeatChannel>,
    token: String,
}

impl RemoteSeat {
    pub(super) fn new(server: Server, channel: Arc<SeatChannel>, token: String) -> Self {
        Self { server, channel, token }
    }

    /// The URL to give the player in [`URL_VARIABLE`](crate::URL_VARIABLE). It holds the token, so keep it out of logs.
    pub fn url(&self) -> String {
        format!("ws://{}/player?slot={}&token={}", self.server.address(), self.channel.game.seat.index(), self.token)
    }

    /// Waits up to `timeout` for the player to be connected, and tells whether it is.
    pub fn wait_for_player(&self, timeout: Duration) -> bool {
        let began = Stopwatch::start();
        let mut state = self.channel.state();
        while state.link.is_none() && began.elapsed() < timeout {
            state = self.channel.wait(state, began, Some(timeout));
        }
        state.link.is_some()
    }

    /// Sends `observation`, and opens its turn for `timeout` unless the seat is eliminated.
    ///
    /// With no timeout the player is told [the league's](timeout_on), and may take as long as it stays connected.
    /// Time is measured by a [`Stopwatch`].
    pub fn ask(&mut self, observation: &Observation, timeout: Option<Duration>) {
        let (rules, players) = (self.channel.game.rules, self.channel.players.clone());
        let told = timeout.unwrap_or_else(|| timeout_on(observation.turn(), &rules, USUAL_TIMEOUT));
        let prompt = Prompt::new(observation.clone(), rules, players, told);
        let text = self.channel.text(&ServerMessage::Observation(Box::new(prompt)));
        let mut state = self.channel.state();
        if matches!(state.stage, Stage::Over(_)) {
            return;
        }
        if let Some(link) = &state.link {
            link.send(text.clone());
        } else {
            state.dropped_at.get_or_insert_with(Stopwatch::start);
        }
        let asked = Stopwatch::start();
        state.stage = if observation.my_score().eliminated {
            Stage::Eliminated
        } else {
            Stage::Asking(Question { turn: observation.turn(), text, asked, timeout, answer: None })
        };
    }

    /// Waits for the answer to the last observation until its deadline, and closes the turn.
    ///
    /// Where the rules have surrender, a lost connection is one. With no turn open the reply is missed at once.
    pub fn reply(&mut self) -> Reply {
        let mut state = self.channel.state();
        loop {
            let State { stage: Stage::Asking(question), link, dropped_at, quit, held_for, .. } = &*state else {
                return Reply::Missed;
            };
            let (watch, limit) = match dropped_at.filter(|_| link.is_none() && question.timeout.is_none()) {
                Some(absence) => (absence, Some(TIME_TO_RECONNECT)),
                None => (question.asked, question.timeout),
            };
            let has_stayed_away = link.is_none() && dropped_at.is_some_and(|absence| absence.has_reached(*held_for));
            let has_quit = *quit || has_stayed_away && self.channel.game.rules.surrender;
            let reply = if has_quit { Some(Reply::Quit) } else { question.answer.map(Reply::Action) };
            if reply.is_some() || watch.has_reached(limit) {
                state.stage = Stage::BetweenTurns;
                return reply.unwrap_or(Reply::Missed);
            }
            state = self.channel.wait(state, watch, limit);
        }
    }

    /// Makes a lost connection a surrender only once it has lasted for `time`. Until then the player misses turns.
    pub fn hold_for(&mut self, time: Duration) {
        self.channel.state().held_for = Some(time);
    }

    /// Sends `final` for `game`, or `failure` if it is not over, and begins a normal close.
    pub fn finish(&mut self, game: &Game) {
        let ending = Final::new(game, &self.channel.players);
        self.end(&if ending.result.is_some() {
            ServerMessage::Final(Box::new(ending))
        } else {
            ServerMessage::Failure
        });
    }

    /// How many of the player's messages have been answered with an `error`, late actions among them.
    pub fn rejections(&self) -> u32 {
        self.channel.state().rejections
    }

    /// Sends `text` if the player is connected. It is for a client of your own, which knows more than the protocol.
    pub fn tell(&mut self, text: &str) {
        if let Some(link) = &self.channel.state().link {
            link.send(text);
        }
    }

    /// Shows each message to `take` first, on the connection's thread. If that returns true, the message goes no further.
    pub fn intercept(&mut self, take: impl FnMut(&str) -> bool + Send + 'static) {
        self.channel.state().interceptor = Some(Box::new(take));
    }

    fn end(&self, message: &ServerMessage) {
        let mut state = self.channel.state();
        if !matches!(state.stage, Stage::Over(_)) {
            let text = self.channel.text(message);
            if let Some(link) = &state.link {
                link.send(text.clone());
                link.close();
            }
            state.stage = Stage::Over(text);
        }
    }
}

impl Drop for RemoteSeat {
    fn drop(&mut self) {
        self.end(&ServerMessage::Failure);
        if let Some(link) = self.channel.state().link.take() {
            link.cut();
        }
    }
}

/// Leaves out the token.
impl fmt::Debug for RemoteSeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RemoteSeat")
            .field("server", &self.server)
            .field("game", &self.channel.game)
            .finish_non_exhaustive()
    }
}
