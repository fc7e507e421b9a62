//! One game on a host, from handing out the links to publishing the replay.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use generals_arena::{ArenaError, Conditions, Relay, Seated};
use generals_game::{Action, BASE_PRICE, Explanation, Game, Reply, Scoring, build_price};
use generals_map::{Army, MAX_SIDE, Seat, SeatMap, Tile};
use generals_replay::Replay;
use generals_softmax::{RemoteSeat, timeout_on};
use serde_json::json;

use crate::host::secret_target;
use crate::news::{Conclusion, News};
use crate::visitor::{TIME_TO_RELOAD, Visitor};
use crate::{Coach, Guest, Host, Links, Page, Record, document};

/// A game that is waiting for its guests.
pub struct PendingGame {
    host: Host,
    game: Game,
    record: Record,
    relay: Relay,
    deadline: Option<Duration>,
    explain: bool,
    /// The players that the host runs.
    residents: Vec<(Seat, Seated)>,
    visitors: Vec<Visitor>,
    /// The names that the seats are told.
    names: SeatMap<String>,
    news: News,
    replay_target: String,
    /// Where a page that was away finds how the game ended.
    conclusion_target: String,
    rematch: Option<Box<dyn Fn() -> Result<Links, String> + Send + Sync>>,
    coach: Option<Arc<dyn Coach>>,
}

impl PendingGame {
    pub(crate) fn new(host: Host, guests: &[Guest], conditions: &Conditions) -> Result<Self, ArenaError> {
        conditions.check()?;
        let game = conditions.game();
        let teams = *game.board().teams();
        let (found, expected) = (guests.len(), teams.seat_count());
        if found != expected {
            return Err(ArenaError::Setup(format!("{} takes {expected} players, not {found}", conditions.variant)));
        }
        let names = SeatMap::from_fn(&teams, |seat| match &guests[seat.index()] {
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
            names,
            news: News::new(game.board()),
            replay_target: secret_target("replay"),
            conclusion_target: secret_target("conclusion"),
            rematch: None,
            coach: None,
            host,
            game,
        };
        for (seat, guest) in teams.seats().zip(guests) {
            match guest {
                Guest::Player(player) => {
                    let seated = Seated::under(player, table.game.info(seat), conditions)?;
                    table.residents.push((seat, seated));
                }
                Guest::Remote(_) => table.visitors.push(Visitor::bot(seat, table.open(seat))),
                Guest::Person(_) => table.visitors.push(table.invite(seat)),
            }
        }
        table.host.server.publish(&table.replay_target, &document::waiting());
        table.host.server.publish(&table.conclusion_target, &document::packed(&None::<Conclusion<'_>>));
        Ok(table)
    }

    /// The link that takes `seat`: a page for a person, and a WebSocket for a remote bot. Whoever has it has the seat.
    pub fn link(&self, seat: Seat) -> Option<&str> {
        self.visitors.iter().find(|visitor| visitor.seat == seat).map(|visitor| visitor.link.as_str())
    }

    /// The [link](Self::link) of each seat.
    pub fn links(&self) -> Links {
        SeatMap::from_fn(self.game.board().teams(), |seat| self.link(seat).map(str::to_owned))
    }

    /// Offers the people at this table another game once this one is over. When the first of them asks for it, `start`
    /// sets it going and returns its [links](Self::links), or why it cannot.
    #[must_use]
    pub fn with_rematch(self, start: impl Fn() -> Result<Links, String> + Send + Sync + 'static) -> Self {
        Self { rematch: Some(Box::new(start)), ..self }
    }

    /// Lets the page of the finished game put its questions to `coach`.
    #[must_use]
    pub fn with_coach(self, coach: Arc<dyn Coach>) -> Self {
        Self { coach: Some(coach), ..self }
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
        let page = Page::new(&replay).reading_chat_with(self.host.chat_reader);
        self.host.publish(&self.replay_target, &page, self.coach.take());
        let rematch = self.offer_rematch();
        let conclusion = Conclusion::of(&self.game, &self.news, rematch);
        self.host.server.publish(&self.conclusion_target, &document::packed(&conclusion));
        for visitor in &mut self.visitors {
            visitor.finish(&self.game, &conclusion);
        }
        for (_, seated) in self.residents {
            seated.leave(&self.game);
        }
        replay
    }

    /// Returns the target at which a page asks for it. The page names its own token, and gets only its own seat.
    fn offer_rematch(&mut self) -> Option<String> {
        let (start, started, links) = (self.rematch.take()?, OnceLock::new(), self.links());
        let target = secret_target("rematch");
        self.host.server.answer(&target, move |token| {
            let is_asking = |link: &String| link.rsplit_once('=').is_some_and(|(_, own)| own == token);
            let seat = links.entries().find(|(_, link)| link.as_ref().is_some_and(is_asking));
            let link = seat
                .ok_or_else(|| "this page has no seat".to_owned())
                .and_then(|(seat, _)| Ok(started.get_or_init(&start).clone()?.get(seat).cloned()));
            document::packed(&link)
        });
        Some(target)
    }

    fn open(&self, seat: Seat) -> RemoteSeat {
        self.host.server.seat(self.game.info(seat), self.names.clone())
    }

    /// Publishes the page with which a person takes `seat`.
    fn invite(&self, seat: Seat) -> Visitor {
        let (connection, rules) = (self.open(seat), self.game.rules());
        let invitation = json!({
            "socket": connection.url(),
            "replay": self.replay_target,
            "conclusion": self.conclusion_target,
            "paceMillis": self.host.pace.as_millis() as u64,
            "seat": seat,
            "players": self.names,
            "teams": self.game.board().teams(),
            "tariff": rules.building.then(|| json!({ "base": BASE_PRICE, "surcharges": surcharges() })),
            "secondsHeld": rules.surrender.then_some(TIME_TO_RELOAD.as_secs()),
            "killsRank": rules.scoring == Scoring::Placement,
            "missesToForfeit": rules.misses_to_forfeit,
        });
        let target = secret_target("play");
        self.host.server.publish(&target, &document::PLAY.showing(&invitation));
        Visitor::person(seat, connection, self.host.link(&target))
    }

    /// Visitors think at the same time as one another and the residents, each against its own deadline.
    fn play_turn(&mut self) {
        let (began, pace, game) = (Instant::now(), self.host.pace, &self.game);
        let deadline = self.deadline.map(|usual| timeout_on(game.turn(), game.rules(), usual));
        let is_paced = self.visitors.iter_mut().any(|visitor| visitor.needs_pace(game));
        for visitor in &mut self.visitors {
            visitor.ask(game, &self.news, deadline, pace);
        }

        let mut replies = SeatMap::filled(game.board().teams(), Reply::Action(Action::Pass));
        let mut explanations = Vec::new();
        for (seat, seated) in &mut self.residents {
            let mut explanation = self.explain.then(Explanation::default);
            replies[*seat] = seated.ask(game, self.record.read().steps().last(), explanation.as_mut());
            explanations.extend(explanation.filter(|said| *said != Explanation::default()).map(|said| (*seat, said)));
        }
        for visitor in self.visitors.iter_mut().filter(|visitor| game.is_alive(visitor.seat)) {
            replies[visitor.seat] = visitor.reply();
        }
        if is_paced {
            thread::sleep(pace.saturating_sub(began.elapsed()));
        }
        let living: Vec<Seat> = game.board().teams().seats().filter(|&seat| game.is_alive(seat)).collect();
        let mut replay = self.record.write();
        replay.referee(&mut self.game, replies.values(), explanations);
        self.relay.carry(self.residents.iter_mut().map(|(_, seated)| seated), &mut replay);
        self.news.update(&self.game, living.into_iter().map(|seat| (seat, replies[seat])));
    }
}

/// Leaves out the links, which hold tokens.
impl fmt::Debug for PendingGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PendingGame")
            .field("host", &self.host)
            .field("players", self.record.read().players())
            .finish_non_exhaustive()
    }
}

/// What a structure adds to the price of a castle, by its distance, for as far as it adds anything.
fn surcharges() -> Vec<Army> {
    let at = |distance| build_price(Tile::new(0, 0), [Tile::new(0, distance)]) - BASE_PRICE;
    (0..MAX_SIDE).map(at).take_while(|&surcharge| surcharge > 0).collect()
}
