//! Servers, scripted clients on threads of their own, and bare sockets.

use std::io::{Read, Seek};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use generals_game::{Action, Agent, GameInfo, Observation, Signal, Turn};
use generals_io::server::{Fault, Record, Server, Settings};
use generals_io::socket::{Endpoint, Event, Socket};
use generals_io::{Client, ClientError, Ending, Venue, Verdict};
use generals_map::{Direction, Move, Tile};
use generals_testkit::position;
use serde_json::{Value, json};

/// No machine is so loaded that anything here takes this long.
pub(crate) const AMPLE: Duration = Duration::from_mins(1);
/// How every user id here begins.
pub(crate) const SECRET: &str = "swordfish";

/// A map on which `a` takes `b`'s general by marching right, in three moves.
pub(crate) const CORRIDOR: &str = "
    aG20 . . bG1
    .    . . .
";

pub(crate) fn settings(map: &str) -> Settings {
    let mut settings = Settings::stepped();
    settings.map = Some(position(map));
    settings
}

pub(crate) fn server(map: &str) -> Server {
    Server::start(settings(map)).unwrap()
}

pub(crate) fn user_id(name: &str) -> String {
    format!("{SECRET}-{name}")
}

/// The account `[Bot]name`, with short pauses. It makes one attempt, and so does not outlive its server.
pub(crate) fn client(endpoint: Endpoint, name: &str) -> Client {
    let client = Client::new(endpoint, user_id(name).parse().unwrap()).with_name(format!("[Bot]{name}"));
    client.with_attempts(1).with_back_off(Duration::from_millis(5), Duration::from_millis(200))
}

#[track_caller]
pub(crate) fn inject(server: &Server, name: &str, fault: Fault) {
    assert!(server.inject(&format!("[Bot]{name}"), fault));
}

#[track_caller]
pub(crate) fn send(server: &Server, name: &str, event: &str, args: Value) {
    inject(server, name, Fault::Event(Event::new(event, args)));
}

#[track_caller]
pub(crate) fn play_out(server: &Server, number: usize) -> Record {
    server.play_out(number, AMPLE).expect("the game starts")
}

pub(crate) fn idle(_: &mut Turn<'_>) -> Action {
    Action::Pass
}

/// Moves the seat's largest army to the right.
pub(crate) fn march(turn: &mut Turn<'_>) -> Action {
    let board = &turn.observation().board;
    let stack = board.land(board.viewer()).iter().max_by_key(|&tile| board.army(tile));
    stack.map(|tile| Move::new(tile, Direction::Right)).into()
}

pub(crate) fn go(row: usize, col: usize, direction: Direction) -> Action {
    Move::new(Tile::new(row, col), direction).into()
}

/// All that a client told its agent and its log.
#[derive(Default)]
pub(crate) struct Diary {
    pub(crate) games: Vec<GameInfo>,
    pub(crate) seen: Vec<Observation>,
    /// Each turn answered, and whether the agent was behind.
    pub(crate) acted: Vec<(u32, bool)>,
    pub(crate) heard: Vec<(u32, Signal)>,
    pub(crate) results: Vec<Result<Ending, ClientError>>,
    pub(crate) log: String,
}

impl Diary {
    #[track_caller]
    pub(crate) fn verdicts(&self) -> Vec<Verdict> {
        self.results.iter().map(|result| result.clone().unwrap().verdict).collect()
    }
}

struct Scripted<F>(F, Diary);

impl<F: FnMut(&mut Turn<'_>) -> Action> Agent for Scripted<F> {
    fn start(&mut self, game: &GameInfo) {
        self.1.games.push(*game);
    }

    fn observe(&mut self, observation: &Observation) {
        self.1.seen.push(observation.clone());
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let number = turn.observation().turn();
        self.1.acted.push((number, turn.is_behind()));
        self.1.heard.extend(turn.inbox().iter().map(|signal| (number, signal.clone())));
        self.0(turn)
    }
}

pub(crate) trait Script: FnMut(&mut Turn<'_>) -> Action + Send + 'static {}

impl<F: FnMut(&mut Turn<'_>) -> Action + Send + 'static> Script for F {}

pub(crate) struct Bot(JoinHandle<Diary>);

impl Bot {
    /// Calls `play` `games` times.
    pub(crate) fn start(mut client: Client, venue: Venue, games: usize, script: impl Script) -> Self {
        let run = move || {
            let (mut agent, mut log) = (Scripted(script, Diary::default()), Arc::new(tempfile::tempfile().unwrap()));
            let logger = tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE).with_writer(Arc::clone(&log));
            let results = tracing::subscriber::with_default(logger.finish(), || {
                (0..games).map(|_| client.play(&venue, &mut agent)).collect()
            });
            log.rewind().and_then(|()| log.read_to_string(&mut agent.1.log)).unwrap();
            Diary { results, ..agent.1 }
        };
        Self(thread::spawn(run))
    }

    /// Plays one game.
    pub(crate) fn join(server: &Server, name: &str, venue: Venue, script: impl Script) -> Self {
        Self::start(client(server.endpoint(), name), venue, 1, script)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub(crate) fn finish(self) -> Diary {
        self.0.join().unwrap()
    }
}

/// Starts the first of `games` games between `a`, which follows `script`, and an idle `b`.
pub(crate) fn duel(server: &Server, games: usize, script: impl Script) -> [Bot; 2] {
    let player = |name| client(server.endpoint(), name).with_attempts(3);
    let one = Bot::start(player("a"), Venue::duel_queue(), games, script);
    let other = Bot::start(player("b"), Venue::duel_queue(), games, idle);
    server.game(0, AMPLE).expect("the game starts");
    [one, other]
}

pub(crate) fn side(team: u8) -> Venue {
    Venue::lobby("teams").with_team(team).with_players(4).with_team_size(2)
}

/// A client that sends and reads events by hand.
pub(crate) struct Bare(pub(crate) Socket);

impl Bare {
    pub(crate) fn named(server: &Server, name: &str) -> Self {
        let mut bare = Self(Socket::connect(&server.endpoint()).unwrap());
        bare.emit("set_username", json!([user_id(name), format!("[Bot]{name}")]));
        assert_eq!(bare.expect("error_set_username"), [""]);
        bare
    }

    pub(crate) fn in_lobby(server: &Server, name: &str, lobby: &str) -> Self {
        let mut bare = Self::named(server, name);
        bare.emit("join_private", json!([lobby, user_id(name), "a client key"]));
        bare.expect("queue_update");
        bare
    }

    pub(crate) fn emit(&mut self, name: &str, args: Value) {
        self.0.emit(Event::new(name, args)).unwrap();
    }

    /// The events up to and including the next one called `name`.
    pub(crate) fn until(&mut self, name: &str) -> Vec<Event> {
        let mut events: Vec<Event> = Vec::new();
        while events.last().is_none_or(|event| event.name != name) {
            events.push(self.0.receive(AMPLE).unwrap().expect("the event comes"));
        }
        events
    }

    /// The arguments of the next event called `name`.
    pub(crate) fn expect(&mut self, name: &str) -> Vec<Value> {
        self.until(name).pop().unwrap().args
    }

    /// The events of one tick.
    pub(crate) fn step(&mut self, server: &Server) -> Vec<Event> {
        thread::scope(|scope| {
            scope.spawn(|| server.step());
            self.until("game_update")
        })
    }
}
