//! What the client must survive. The test directs both the server and the agent, so no outcome depends on speed.

mod connecting;
mod ending;
mod lag;
mod messages;
mod secrecy;

use std::net::TcpListener;
use std::sync::mpsc::{Receiver, Sender, channel};

use generals_game::{Action, Agent, GameInfo, Observation, Turn};
use generals_map::{Direction, Move, Tile};
use serde_json::json;

use crate::messages::{hello, observation};
use crate::stage::{FOREVER, Line, Running, client_of, listener};

const RIGHT: Action = Action::Move(Move::new(Tile::new(0, 0), Direction::Right));

#[derive(Debug, PartialEq)]
enum Call {
    Start(GameInfo),
    Observe(u32),
    Act { turn: u32, behind: bool },
}

type Order = Box<dyn FnOnce(&mut Turn<'_>) -> Action + Send>;

/// An agent that reports every call, and thinks until it is told what to do.
struct Puppet {
    calls: Sender<Call>,
    orders: Receiver<Order>,
}

impl Agent for Puppet {
    fn start(&mut self, game: &GameInfo) {
        _ = self.calls.send(Call::Start(*game));
    }

    fn observe(&mut self, observation: &Observation) {
        _ = self.calls.send(Call::Observe(observation.turn()));
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        _ = self.calls.send(Call::Act { turn: turn.observation().turn(), behind: turn.is_behind() });
        self.orders.recv().map_or(Action::Pass, |order| order(turn))
    }
}

/// The test's hold on a [`Puppet`].
struct Strings {
    calls: Receiver<Call>,
    orders: Sender<Order>,
}

fn puppet() -> (Puppet, Strings) {
    let ((call_sender, calls), (order_sender, orders)) = (channel(), channel());
    (Puppet { calls: call_sender, orders }, Strings { calls, orders: order_sender })
}

struct Scene {
    listener: TcpListener,
    line: Line,
    client: Running,
    agent: Strings,
}

impl Scene {
    /// A client that has connected and been greeted.
    fn greeted() -> Self {
        let (listener, (puppet, agent)) = (listener(), puppet());
        let client = Running::start(client_of(&listener), puppet);
        Self::greet(listener, client, agent)
    }

    fn greet(listener: TcpListener, client: Running, agent: Strings) -> Self {
        let mut line = Line::accept(&listener);
        line.send(&hello());
        Self { listener, line, client, agent }
    }

    /// A game in which turn 0 has been played.
    fn under_way() -> Self {
        Self::greeted().begin()
    }

    fn begin(mut self) -> Self {
        self.line.send(&observation(0));
        assert!(matches!(self.call(), Call::Start(_)));
        self.expect_thinking(&[0], false);
        self.answer(0);
        self
    }

    /// Drops the connection without a close frame, and greets the next.
    fn reconnect(self) -> Self {
        drop(self.line);
        Self::greet(self.listener, self.client, self.agent)
    }

    /// Returns once the client has dealt with all that was sent. The second marker comes in a later read than any of it.
    fn let_the_client_read(&mut self) {
        for _ in 0..2 {
            let seen = self.client.logged("marker").len();
            self.line.send(&json!({ "type": "marker" }));
            self.client.wait_for_log("marker", seen + 1);
        }
    }

    fn call(&self) -> Call {
        self.agent.calls.recv_timeout(FOREVER).unwrap()
    }

    fn order(&self, order: impl FnOnce(&mut Turn<'_>) -> Action + Send + 'static) {
        self.agent.orders.send(Box::new(order)).unwrap();
    }

    /// The agent observes exactly `turns`, and is then asked about the last.
    #[track_caller]
    fn expect_thinking(&self, turns: &[u32], behind: bool) {
        for &turn in turns {
            assert_eq!(self.call(), Call::Observe(turn));
        }
        assert_eq!(self.call(), Call::Act { turn: *turns.last().unwrap(), behind });
    }

    #[track_caller]
    fn expect_action(&mut self, turn: u32, action: Action) {
        assert_eq!(self.line.receive(), Some(json!({ "type": "action", "turn": turn, "action": action })));
    }

    /// The agent moves, and that move is the client's next message.
    #[track_caller]
    fn answer(&mut self, turn: u32) {
        self.order(|_| RIGHT);
        self.expect_action(turn, RIGHT);
    }

    /// An ordinary turn.
    #[track_caller]
    fn play(&mut self, turn: u32, behind: bool) {
        self.line.send(&observation(turn));
        self.expect_thinking(&[turn], behind);
        self.answer(turn);
    }

    /// Ends the game, and checks that the client had nothing more to send.
    #[track_caller]
    fn finish(&mut self) {
        self.line.send(&json!({ "type": "final", "result": { "winner": 0, "reason": "general_capture" } }));
        self.client.ending().unwrap();
        assert_eq!(self.line.receive(), None);
    }
}
