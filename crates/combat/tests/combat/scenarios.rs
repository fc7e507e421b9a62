//! The testkit's scenarios, played by an agent that is reckless except where this crate stops it.

use generals_combat::{Combat, HiddenStack};
use generals_game::{Action, Agent, GameInfo, Observation, Rules, Turn};
use generals_map::{Board, Budget, Move, Side, Terrain};
use generals_testkit::exhaustive::opponent;
use generals_testkit::scenarios;

/// About 2 ms for each question.
const UNITS: u64 = 200_000;

/// Walks its largest stack to the other general, or into the fog.
fn rush(board: &Board) -> Action {
    let fog = board.tiles_where(|cell| cell.terrain() == Terrain::Fog);
    let goal = board.general(opponent(board.viewer())).or_else(|| {
        let enemies = board.tiles_of(Side::Enemy);
        fog.iter().max_by_key(|&tile| enemies.iter().map(|enemy| enemy.manhattan(tile)).min())
    });
    let stack = board.tiles_of(Side::Mine).iter().max_by_key(|&tile| board.army(tile));
    stack.and_then(|from| Move::between(from, board.distances_from(goal).nearer(from).next()?)).into()
}

struct Plain(fn(&Board) -> Action);

impl Agent for Plain {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        self.0(&turn.observation().board)
    }
}

#[derive(Default)]
struct Tactician {
    rules: Rules,
    /// The largest enemy stack, and where it may be.
    tracked: Option<HiddenStack>,
    planned: Vec<Move>,
}

impl Agent for Tactician {
    fn start(&mut self, game: &GameInfo) {
        self.rules = game.rules;
    }

    fn observe(&mut self, observation: &Observation) {
        let board = &observation.board;
        let largest = board.tiles_of(Side::Enemy).iter().max_by_key(|&tile| board.army(tile));
        let in_sight =
            |tile| HiddenStack::new(opponent(board.viewer()), board.army(tile), [tile].into_iter().collect());
        let lost = self.tracked.take().filter(|stack| largest.is_none_or(|tile| board.army(tile) < stack.army / 2));
        let in_fog = lost.map(|mut stack| {
            stack.tiles = stack.tiles.spread(board.size()) & board.tiles_where(|cell| cell.terrain() == Terrain::Fog);
            stack
        });
        self.tracked = in_fog.filter(|stack| !stack.tiles.is_empty()).or(largest.map(in_sight));
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let board = &turn.observation().board;
        let combat = Combat::new(board, &self.rules).hidden(self.tracked.as_slice());
        let general = board.general(opponent(board.viewer()));
        if let Some(kill) = general.and_then(|general| combat.forced_kill(general, &mut Budget::new(UNITS))) {
            return kill.action();
        }
        let action = match combat.defence_continuing(&std::mem::take(&mut self.planned), &mut Budget::new(UNITS)) {
            Some(defence) if defence.slack() > 0 => Action::Pass,
            Some(defence) => {
                self.planned = defence.moves().iter().skip(1).copied().collect();
                defence.action()
            }
            None => rush(board),
        };
        combat.guard(action, &mut Budget::new(UNITS)).map_or(action, |veto| veto.replacement)
    }
}

#[test]
#[ignore = "slow"]
fn every_scenario_is_played_to_its_outcome() {
    let scenarios = scenarios::all();
    let first_failure = |scenario: &scenarios::Scenario| scenario.failures(Tactician::default).into_iter().next();
    let failures: Vec<String> = scenarios.iter().filter_map(first_failure).collect();
    assert!(scenarios.len() >= 60);
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn no_scenario_is_passed_both_by_standing_still_and_by_rushing() {
    let mut scenarios = scenarios::all();
    let styles: [fn(&Board) -> Action; 2] = [|_| Action::Pass, rush];
    scenarios.retain(|scenario| styles.iter().all(|&style| scenario.failures(|| Plain(style)).is_empty()));
    assert!(scenarios.is_empty(), "{:?}", scenarios.iter().map(|scenario| &scenario.name).collect::<Vec<_>>());
}
