//! What the engine promises an agent.

use generals_game::{Action, Agent, Explanation, Game, GameInfo, Observation, Rules, Signal, Turn};
use generals_map::{Direction, MapMatrix, Move, Seat, Size, Tile};
use generals_testkit::position;

/// Repeats one action, and notes each call.
#[derive(Default)]
struct Witness {
    action: Action,
    calls: Vec<String>,
}

impl Agent for Witness {
    fn start(&mut self, game: &GameInfo) {
        self.calls.push(format!("start as {}", game.seat));
    }

    fn observe(&mut self, observation: &Observation) {
        self.calls.push(format!("observe {}", observation.turn()));
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        self.calls.push(format!("act {}", turn.observation().turn()));
        self.action
    }
}

#[test]
fn an_agent_is_started_then_observes_and_acts_while_it_lives() {
    let mut killer = Witness { action: Move::new(Tile::new(0, 0), Direction::Right).into(), calls: Vec::new() };
    let mut victim = Witness::default();
    let mut game = Game::new(Rules::default().with_max_turns(2), position("aG9 bG1 cG1"));
    game.play_out(&mut [&mut killer, &mut victim]);
    assert_eq!(killer.calls, ["start as a", "observe 0", "act 0", "observe 1", "act 1"]);
    assert_eq!(victim.calls, ["start as b", "observe 0", "act 0"]);
}

/// Says too much on turn 0, and keeps what it hears with the turn.
#[derive(Default)]
struct Talker(Vec<(u32, Signal)>);

impl Agent for Talker {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let now = turn.observation().turn();
        self.0.extend(turn.inbox().iter().map(|signal| (now, signal.clone())));
        if now == 0 {
            turn.tell_team(format!("x{}", "🏰".repeat(200)));
            turn.tell_team("one line too many");
            turn.ping(Tile::new(0, 2));
            turn.ping(Tile::new(9, 9));
        }
        Action::Pass
    }
}

#[test]
fn one_line_cut_to_length_and_the_pings_reach_allies_alone_on_the_next_turn() {
    let [mut a, mut b, mut c] = [(); 3].map(|()| Talker::default());
    let mut game = Game::new(Rules::generals_io().with_max_turns(3), position("teams: x x y\naG1 bG1 cG1"));
    game.play_out(&mut [&mut a, &mut b, &mut c]);
    let line = Signal::Chat { from: Seat::B, text: format!("x{}", "🏰".repeat(124)), team_only: true };
    assert_eq!(a.0, [(1, line), (1, Signal::Ping { from: Seat::B, tile: Tile::new(0, 2) })]);
    assert_eq!((b.0.len(), c.0.len()), (2, 0));
}

#[test]
fn an_explanation_survives_json_even_with_numbers_that_json_lacks() {
    let mut explanation = Explanation::default();
    explanation.choose("kill", f32::INFINITY);
    explanation.rival("expand", f32::NAN);
    explanation.layer("danger", &MapMatrix::filled(Size::new(1, 2).unwrap(), f32::NEG_INFINITY));
    explanation.draw("path", [Move::new(Tile::new(0, 0), Direction::Right)]);
    explanation.guess(Seat::B, Tile::new(0, 1), 0.5);
    explanation.note("at last");
    let json = serde_json::to_string(&explanation).unwrap();
    assert_eq!(serde_json::from_str::<Explanation>(&json).unwrap(), explanation);
}
