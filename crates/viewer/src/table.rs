//! One game on a host, from handing out the links to publishing the replay.

use std::time::{Duration, Instant};
use std::{fmt, thread};

use generals_arena::{ArenaError, Conditions, Relay, Replay, Seated};
use generals_game::{Action, Explanation, Game, Reply, Scoring};
use generals_map::{Seat, SeatMap};
use generals_softmax::RemoteSeat;
use serde_json::json;

use crate::{Guest, Host, Page, Record, document};

/// On the first turn of a free-for-all the league allows this many deadlines.
const FIRST_FFA_DEADLINES: u32 = 3;

/// A game that is waiting for its guests.
pub struct Table {
    host: Host,
    game: Game,
    record: Record,
    relay: Relay,
    deadline: Option<Duration>,
    explain: bool,
    /// The players that the host runs.
    residents: Vec<(Seat, Seated)>,
    visitors: Vec<Visitor>,
    replay_target: String,
}

/// A guest that connects.
struct Visitor {
    seat: Seat,
    connection: RemoteSeat,
    link: String,
    is_person: bool,
    asked_at: Instant,
}

impl Table {
    pub(crate) fn new(host: Host, guests: &[Guest], conditions: &Conditions) -> Result<Self, ArenaError> {
        conditions.check()?;
        let game = conditions.game();
        let teams = *game.board().teams();
        let (found, expected) = (guests.len(), teams.seat_count());
        if found != expected {
            return Err(ArenaError::Setup(format!("{} takes {expected} players, not {found}", conditions.variant)));
        }
        let public_names = SeatMap::from_fn(&teams, |seat| match &guests[seat.index()] {
            // The name of an outside bot is its command line, which is not for its opponents to read.
            Guest::Player(player) if player.is_outside() => format!("Seat {seat}"),
            guest => guest.name().to_owned(),
        });
        let replay = Replay::begin(&game, |seat| guests[seat.index()].name().to_owned(), Some(conditions.seed));
        let mut table = Self {
            record: Record::new(replay),
            relay: Relay::new(conditions, conditions.seed),
            deadline: conditions.deadline,
            explain: conditions.explain,
            residents: Vec::new(),
            visitors: Vec::new(),
            replay_target: secret_target("replay"),
            host,
            game,
        };
        for (seat, guest) in teams.seats().zip(guests) {
            if let Guest::Player(player) = guest {
                let seated = Seated::new(player, table.game.info(seat), conditions.seed, conditions.deadline)?;
                table.residents.push((seat, seated));
            } else {
                table.invite(seat, matches!(guest, Guest::Person(_)), public_names.clone());
            }
        }
        table.host.server.publish(&table.replay_target, &document::waiting());
        Ok(table)
    }

    /// The link that takes `seat`: a page for a person, and a WebSocket for a remote bot. Whoever has it has the seat.
    pub fn link(&self, seat: Seat) -> Option<&str> {
        self.visitors.iter().find(|visitor| visitor.seat == seat).map(|visitor| visitor.link.as_str())
    }

    /// The link for spectators. It shows nothing of the game until that is over, so a player may have it too.
    pub fn replay_link(&self) -> String {
        self.host.link(&self.replay_target)
    }

    /// A handle on the game's replay, with which to save a game that is stopped before its end.
    pub fn record(&self) -> Record {
        self.record.clone()
    }

    /// Waits until every guest is connected, and plays the game to its end. The faults of players are logged.
    pub fn play(mut self) -> Replay {
        while let Some(absent) = self.visitors.iter().find(|it| !it.connection.wait_for_player(Duration::ZERO)) {
            absent.connection.wait_for_player(Duration::MAX);
        }
        while self.game.outcome().is_none() {
            self.play_turn();
        }
        let replay = self.record.so_far();
        // A person is offered the replay on hearing the result, so it has to be there first.
        self.host.server.publish(&self.replay_target, &Page::new(&replay).to_html());
        for visitor in &mut self.visitors {
            visitor.connection.finish(&self.game);
        }
        for (seat, seated) in self.residents {
            for fault in seated.leave(&self.game) {
                tracing::warn!("seat {seat}: {} on turn {}: {}", fault.cause, fault.turn, fault.detail);
            }
        }
        replay
    }

    fn invite(&mut self, seat: Seat, is_person: bool, names: SeatMap<String>) {
        let info = self.game.info(seat);
        let connection = self.host.server.seat(info, names);
        let mut link = connection.url();
        if is_person {
            let invitation = json!({
                "socket": link,
                "replay": self.replay_target,
                "paceMillis": self.host.pace.as_millis() as u64,
                "teams": info.teams,
                "building": info.rules.building,
                "surrender": info.rules.surrender,
            });
            let target = secret_target("play");
            self.host.server.publish(&target, &document::PLAY.showing(&invitation));
            link = self.host.link(&target);
        }
        self.visitors.push(Visitor { seat, connection, link, is_person, asked_at: Instant::now() });
    }

    /// Visitors think at the same time as one another and the residents, each against its own deadline.
    fn play_turn(&mut self) {
        let (began, pace, deadline) = (Instant::now(), self.host.pace, self.deadline_now());
        let game = &self.game;
        let is_paced = self.visitors.iter().any(|visitor| visitor.is_person && game.is_alive(visitor.seat));
        for visitor in &mut self.visitors {
            visitor.ask(game, deadline, pace);
        }

        let mut replies = SeatMap::filled(game.board().teams(), Reply::Action(Action::Pass));
        let mut explanations = Vec::new();
        for (seat, seated) in &mut self.residents {
            let mut explanation = self.explain.then(Explanation::default);
            replies[*seat] = seated.ask(game, self.record.read().steps().last(), explanation.as_mut());
            explanations.extend(explanation.filter(|said| *said != Explanation::default()).map(|said| (*seat, said)));
        }
        for visitor in self.visitors.iter_mut().filter(|visitor| game.is_alive(visitor.seat)) {
            replies[visitor.seat] = visitor.connection.reply();
        }
        if is_paced {
            thread::sleep(pace.saturating_sub(began.elapsed()));
        }
        let mut replay = self.record.write();
        replay.referee(&mut self.game, replies.values(), explanations);
        self.relay.carry(self.residents.iter_mut().map(|(_, seated)| seated), &mut replay);
    }

    fn deadline_now(&self) -> Option<Duration> {
        let opens_ffa = self.game.turn() == 0 && self.game.rules().scoring == Scoring::Placement;
        self.deadline.map(|deadline| deadline.saturating_mul(if opens_ffa { FIRST_FFA_DEADLINES } else { 1 }))
    }
}

impl Visitor {
    fn ask(&mut self, game: &Game, deadline: Option<Duration>, pace: Duration) {
        let pace = if self.is_person { pace } else { Duration::ZERO };
        // With no person left in it a game runs at full speed, and one who watches is shown only some of its turns.
        if game.is_alive(self.seat) || self.asked_at.elapsed() >= pace {
            self.asked_at = Instant::now();
            self.connection.ask(&game.observe(self.seat), deadline.map(|deadline| deadline.saturating_add(pace)));
        }
    }
}

/// Leaves out the links, which hold tokens.
impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("host", &self.host)
            .field("players", self.record.read().players())
            .finish_non_exhaustive()
    }
}

fn secret_target(path: &str) -> String {
    format!("/{path}?token={:032x}", rand::random::<u128>())
}
