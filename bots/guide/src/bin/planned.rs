//! A league bot that plans its opening, expands, and gathers at where it believes the enemy's general to be.

use generals_expand::{Opening, RoundPlanner};
use generals_fog::{Belief, Opponent, Tracker};
use generals_game::map::{Budget, Move, growth};
use generals_game::{Action, Agent, GameInfo, Observation, Turn};
use generals_gather::Gather;

const UNITS_PER_TURN: u64 = 20_000;

#[derive(Default)]
struct Planned {
    tracker: Option<Tracker>,
    opening: Opening,
}

impl Agent for Planned {
    fn start(&mut self, game: &GameInfo) {
        self.tracker = Some(Tracker::new(game));
    }

    fn observe(&mut self, observation: &Observation) {
        if let Some(tracker) = &mut self.tracker {
            tracker.observe(observation);
        }
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let Some(belief) = self.tracker.as_ref().map(Tracker::belief) else { return Action::Pass };
        let board = belief.likely_board();
        let choose = |budget: &mut Budget| match board.turn() / growth::ROUND {
            0 => self.opening.next_move(board, budget),
            round if round >= 3 && round % 2 == 1 => strike(belief, budget),
            _ => RoundPlanner::new(board).solve(budget).ok()?.first_move(),
        };
        turn.budget().lend(UNITS_PER_TURN, choose).into()
    }
}

/// The first move of the gather that brings most army to the guess by the end of the round.
fn strike(belief: &Belief, budget: &mut Budget) -> Option<Move> {
    let (board, general) = (belief.likely_board(), belief.opponents().find_map(Opponent::guess)?);
    let plan = Gather::to(board, general).turns(growth::turns_to_bonus(board.turn())).solve_within(budget).ok()?;
    plan.moves().first().copied()
}

fn main() -> Result<(), generals_softmax::ClientError> {
    generals_softmax::Client::from_env()?.play(Planned::default()).map(drop)
}
