//! One game, from `game_start` to leaving.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use generals_game::{Agent, GameInfo, Observation, Rules, Signal, Turn};
use generals_map::Budget;
use serde_json::json;

use super::move_queue::MoveQueue;
use super::roster::{News, Roster};
use super::setback::Setback;
use super::view::{View, bad_update};
use super::{UserId, Verdict};
use crate::socket::{Event, Socket};
use crate::wire::{Countdown, NORMAL_TICK, TEAM_PREFIX, Update};

/// The share of a tick after which the agent should stop. The rest covers the network, both ways.
const THINKING_SHARE: f64 = 0.4;
/// A server that keeps up its heartbeat but sends no update for this long has lost the game.
const LONGEST_STALL: Duration = Duration::from_mins(1);
/// More than this between two turns is a flood, and the rest is dropped.
const LONGEST_INBOX: usize = 256;
/// The server's limits on chat and pings are not known, so a turn sends no more than this.
const SIGNALS_PER_TURN: usize = 4;

pub(super) struct Playing<'a> {
    socket: &'a mut Socket,
    agent: &'a mut dyn Agent,
    user: &'a UserId,
    roster: Roster,
    view: View,
    moves: MoveQueue,
    inbox: Vec<Signal>,
    newest: Option<Observation>,
    arrived: Instant,
    /// The observations since the agent last acted.
    unanswered: u32,
    fallen: bool,
}

impl<'a> Playing<'a> {
    pub(super) fn new(socket: &'a mut Socket, agent: &'a mut dyn Agent, user: &'a UserId, roster: Roster) -> Self {
        Self {
            socket,
            agent,
            user,
            view: View::new(roster.seat, roster.teams, Countdown::new(roster.start.options.as_ref())),
            roster,
            moves: MoveQueue::default(),
            inbox: Vec::new(),
            newest: None,
            arrived: Instant::now(),
            unanswered: 0,
            fallen: false,
        }
    }

    pub(super) fn turn(&self) -> u32 {
        self.newest.as_ref().map_or(0, Observation::turn)
    }

    /// Takes in all that has arrived, answers the newest turn, and waits for more.
    pub(super) fn run(&mut self) -> Result<Verdict, Setback> {
        loop {
            let mut next = self.socket.receive(LONGEST_STALL.saturating_sub(self.arrived.elapsed()))?;
            if next.is_none() {
                return Err(Setback::other(format!("no update came for {LONGEST_STALL:?}")));
            }
            while let Some(event) = next {
                if let Some(verdict) = self.handle(&event)? {
                    return Ok(verdict);
                }
                next = self.socket.poll()?;
            }
            self.act()?;
        }
    }

    fn handle(&mut self, event: &Event) -> Result<Option<Verdict>, Setback> {
        match event.name.as_str() {
            "game_update" => self.update(&event.arg(0).map_err(bad_update)?)?,
            "chat_message" => self.note(self.roster.hear(event)),
            "ping_tile" => self.note(self.view.size().and_then(|size| self.roster.see(event, size))),
            "game_won" => return Ok(Some(Verdict::Won)),
            "game_lost" => self.fallen = true,
            "game_over" => return Ok(Some(self.verdict_at_end())),
            "gio_error" => tracing::warn!("the server says: {}", self.user.scrub(event.text(0))),
            _ => Setback::check(event)?,
        }
        Ok((self.fallen && !self.has_living_ally()).then_some(Verdict::Lost))
    }

    fn update(&mut self, update: &Update) -> Result<(), Setback> {
        let observation = self.view.apply(update)?;
        self.moves.acknowledge(update.attack_index);
        if self.newest.is_none() {
            let game = GameInfo::new(Rules::generals_io(), &observation.board);
            unless_it_panics(|| self.agent.start(&game));
        }
        // Once the game is decided for this seat, the update shows the whole board, as no observation does.
        let in_play = !self.fallen && !observation.my_score().eliminated && observation.opponents().next().is_some();
        if !in_play {
            self.unanswered = 0;
        } else if self.newest.as_ref().is_none_or(|last| last.turn() < observation.turn()) {
            self.unanswered += 1;
            unless_it_panics(|| self.agent.observe(&observation));
        }
        (self.newest, self.arrived) = (Some(observation), Instant::now());
        Ok(())
    }

    fn note(&mut self, news: Option<News>) {
        match news {
            Some(News::Capture { captor, victim }) => self.view.note_capture(captor, victim),
            Some(News::Signal(signal)) if self.inbox.len() < LONGEST_INBOX => self.inbox.push(signal),
            _ => {}
        }
    }

    fn act(&mut self) -> Result<(), Setback> {
        let unanswered = std::mem::take(&mut self.unanswered);
        let Some(observation) = self.newest.as_ref().filter(|_| unanswered > 0) else { return Ok(()) };
        let (start, size) = (&self.roster.start, observation.board.size());
        let tick = start.options.as_ref().map_or(NORMAL_TICK, |options| options.tick(NORMAL_TICK));
        let inbox = std::mem::take(&mut self.inbox);
        let mut turn = Turn::new(observation)
            .with_budget(Budget::unlimited().until(self.arrived + tick.mul_f64(THINKING_SHARE)))
            .behind(unanswered > 1 || self.moves.is_late())
            .with_inbox(&inbox);

        let wanted = unless_it_panics(|| self.agent.act(&mut turn).as_move()).flatten();
        let wanted = wanted.filter(|mv| size.contains(mv.from) && size.step(mv.from, mv.direction).is_some());
        let signals = turn.signals().take(SIGNALS_PER_TURN).filter_map(|signal| {
            let room = start.team_chat_room.as_ref()?;
            match signal {
                Signal::Chat { text, .. } => Some(Event::new("chat_message", json!([room, text, TEAM_PREFIX]))),
                Signal::Ping { tile, .. } => Some(Event::new("ping_tile", json!([size.index(tile)]))),
                _ => None,
            }
        });
        let mut events = self.moves.replace(wanted, size).into_iter().chain(signals);
        Ok(events.try_for_each(|event| self.socket.emit(event))?)
    }

    fn has_living_ally(&self) -> bool {
        let Roster { seat: own, teams, .. } = self.roster;
        let is_alive = |seat| self.newest.as_ref().is_none_or(|newest| !newest.scores[seat].eliminated);
        teams.seats().any(|seat| seat != own && teams.together(seat, own) && is_alive(seat))
    }

    /// The server tells a player who fell nothing of its team's win, but the last scoreboard does.
    fn verdict_at_end(&self) -> Verdict {
        let unopposed = self.newest.as_ref().is_some_and(|newest| newest.opponents().next().is_none());
        let is_alive = self.newest.as_ref().is_none_or(|newest| !newest.my_score().eliminated);
        match (is_alive || self.has_living_ally(), unopposed) {
            (false, _) => Verdict::Lost,
            (true, true) => Verdict::Won,
            (true, false) => Verdict::Drawn,
        }
    }
}

/// A fault in the agent costs a turn, and not the game.
fn unless_it_panics<T>(call: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).inspect_err(|_| tracing::error!("the agent panicked")).ok()
}
