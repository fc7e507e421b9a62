//! A bot that opens, expands, gathers at the general that it guesses, and defends its own.

use generals::prelude::*;

parameters! {
    /// What can be tuned.
    struct Params {
        /// The rounds after which every other one is a strike.
        peace = 3.0, 1.0..=9.0;
    }
}

struct Wary {
    params: Params,
    opening: Opening,
    game: Option<(Tracker, Rules)>,
}

impl Agent for Wary {
    fn start(&mut self, game: &GameInfo) {
        self.game = Some((Tracker::new(game), game.rules));
    }

    fn observe(&mut self, observation: &Observation) {
        self.game.iter_mut().for_each(|(tracker, _)| tracker.observe(observation));
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let Self { params, opening, game: Some((tracker, rules)) } = self else { return Action::Pass };
        let (belief, board) = (tracker.belief(), tracker.belief().likely_board());
        let (plan, choice) = turn.budget().lend(20_000, |budget| {
            let defence = Danger::of(belief).combat(rules).defence(budget).filter(|defence| defence.slack() < 2);
            match (defence.and_then(|defence| defence.action().as_move()), board.turn() / growth::ROUND) {
                (Some(answer), _) => ("defend", Some(answer)),
                (_, 0) => ("open", opening.next_move(board, budget)),
                _ if let Some(attack) = strike(belief, params.peace, budget) => ("strike", Some(attack)),
                _ => ("expand", RoundPlanner::new(board).solve(budget).ok().and_then(|plan| plan.first_move())),
            }
        });
        if let Some(explanation) = turn.explanation() {
            explanation.choose(plan, 0.0);
            explanation.draw(plan, choice);
        }
        choice.into()
    }
}

fn strike(belief: &Belief, peace: f32, budget: &mut Budget) -> Option<Move> {
    let round = belief.board().turn() / growth::ROUND;
    if round.is_multiple_of(2) || (round as f32) < peace {
        return None;
    }
    let (board, general) = (belief.likely_board(), belief.opponents().find_map(Opponent::guess)?);
    let plan = Gather::to(board, general).turns(growth::turns_to_bonus(board.turn())).solve_within(budget).ok()?;
    plan.moves().first().copied()
}

fn main() -> Result<std::process::ExitCode, generals::softmax::ClientError> {
    let bot = |params| Wary { params, opening: Opening::default(), game: None };
    match Client::from_env() {
        Ok(league) => league.play(bot(Params::default())).map(|_| 0.into()),
        Err(_) => Ok(generals::tool::run([Bot::tunable("wary", Params::table(), move |it, _| bot(it.into()))])),
    }
}
