//! What a seat's referee and its connection's thread share.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use generals_game::{Action, GameInfo, Release};
use generals_map::SeatMap;
use tungstenite::Utf8Bytes;

use crate::clock::{Stopwatch, TICK};
use crate::link::{Frame, Link};
use crate::lock;
use crate::message::{ClientMessage, Hello, MessageError, ServerMessage};

pub(super) struct SeatChannel {
    pub(super) game: GameInfo,
    pub(super) players: SeatMap<String>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) link: Option<Arc<Link>>,
    /// When the player's last connection ended.
    pub(super) dropped_at: Option<Stopwatch>,
    pub(super) stage: Stage,
    pub(super) quit: bool,
    /// How long the seat is held for a player whose connection ended, where that is a surrender.
    pub(super) held_for: Option<Duration>,
    pub(super) rejections: u32,
    pub(super) interceptor: Option<Interceptor>,
}

/// Tells whether it has dealt with a message.
type Interceptor = Box<dyn FnMut(&str) -> bool + Send>;

#[derive(Default)]
pub(super) enum Stage {
    #[default]
    BeforeStart,
    Asking(Question),
    BetweenTurns,
    Eliminated,
    /// The last message has gone out, and is repeated to a player that reconnects.
    Over(Utf8Bytes),
}

pub(super) struct Question {
    pub(super) turn: u32,
    pub(super) text: Utf8Bytes,
    pub(super) asked: Stopwatch,
    pub(super) timeout: Option<Duration>,
    pub(super) answer: Option<Action>,
}

/// Why a player's message had no effect. The player is told.
#[derive(Debug, thiserror::Error)]
enum Rejection {
    #[error(transparent)]
    Malformed(#[from] MessageError),
    #[error("the game has not started")]
    NotStarted,
    #[error("turn {0} is not open for an action")]
    WrongTurn(u32),
    #[error("turn {0} already has an action")]
    Repeated(u32),
    #[error("the seat is out of the game")]
    Out,
    #[error("this game does not take that message")]
    NotOffered,
}

impl SeatChannel {
    pub(super) fn new(game: GameInfo, players: SeatMap<String>) -> Self {
        Self { game, players, state: Mutex::default(), changed: Condvar::new() }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub(super) fn text(&self, message: &ServerMessage) -> Utf8Bytes {
        message.to_json(self.game.rules.release).into()
    }

    /// Waits for the connection's thread to change the state, but not past `limit` on `watch`. It may return sooner.
    pub(super) fn wait<'a>(
        &self,
        state: MutexGuard<'a, State>,
        watch: Stopwatch,
        limit: Option<Duration>,
    ) -> MutexGuard<'a, State> {
        let Some(limit) = limit else { return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner) };
        let left = limit.saturating_sub(watch.elapsed());
        self.changed.wait_timeout(state, left.min(TICK)).unwrap_or_else(PoisonError::into_inner).0
    }

    /// Greets the player on `link`, and reads its messages until the connection ends or another replaces it.
    pub(super) fn serve(&self, link: &Arc<Link>) {
        self.greet(link);
        for frame in std::iter::repeat_with(|| link.receive()).flatten() {
            let mut state = self.state();
            if !state.link.as_ref().is_some_and(|current| Arc::ptr_eq(current, link)) {
                return;
            }
            self.changed.notify_all();
            let text = match frame {
                Frame::Text(text) => text,
                Frame::NotText => return self.hang_up(&mut state, "a message is not text"),
                Frame::End(cause) => return self.hang_up(&mut state, &cause),
            };
            if let Err(rejection) = self.take(&text, &mut state) {
                state.rejections = state.rejections.saturating_add(1);
                link.send(self.text(&ServerMessage::Error(rejection.to_string())));
            }
        }
    }

    fn greet(&self, link: &Arc<Link>) {
        let mut state = self.state();
        if let Some(replaced) = state.link.replace(Arc::clone(link)) {
            replaced.cut();
        }
        link.send(self.text(&ServerMessage::Hello(Hello::new(&self.game, self.players.clone()))));
        match &state.stage {
            Stage::Asking(question) => _ = link.send(question.text.clone()),
            Stage::Over(text) => {
                link.send(text.clone());
                link.close();
            }
            Stage::BeforeStart | Stage::BetweenTurns | Stage::Eliminated => {}
        }
        self.changed.notify_all();
    }

    fn hang_up(&self, state: &mut State, cause: &str) {
        tracing::debug!("the connection of seat {} ended: {cause}", self.game.seat);
        if let Some(link) = state.link.take() {
            link.cut();
        }
        state.dropped_at = Some(Stopwatch::start());
        let is_held = state.held_for.is_some() || matches!(state.stage, Stage::BeforeStart);
        state.quit |= self.game.rules.surrender && !is_held;
    }

    fn take(&self, text: &str, state: &mut State) -> Result<(), Rejection> {
        if state.interceptor.as_mut().is_some_and(|intercept| intercept(text)) {
            return Ok(());
        }
        let rules = &self.game.rules;
        match (ClientMessage::parse(text, &self.game)?, &mut state.stage) {
            (_, Stage::Over(_)) => {}
            (ClientMessage::Mailbox { .. }, _) if rules.release != Release::V0_3 => {}
            (_, Stage::BeforeStart) => return Err(Rejection::NotStarted),
            (_, Stage::Eliminated) => return Err(Rejection::Out),
            (ClientMessage::Action { turn, action }, Stage::Asking(question)) => question.take(turn, action)?,
            (ClientMessage::Action { turn, .. }, Stage::BetweenTurns) => return Err(Rejection::WrongTurn(turn)),
            (ClientMessage::Surrender, _) if rules.surrender => state.quit = true,
            (ClientMessage::Chat { .. }, _) if rules.release != Release::V0_3 => {}
            _ => return Err(Rejection::NotOffered),
        }
        Ok(())
    }
}

impl Question {
    fn take(&mut self, turn: u32, action: Action) -> Result<(), Rejection> {
        if turn != self.turn || self.asked.has_reached(self.timeout) {
            return Err(Rejection::WrongTurn(turn));
        }
        if self.answer.is_some() {
            return Err(Rejection::Repeated(turn));
        }
        self.answer = Some(action);
        Ok(())
    }
}
