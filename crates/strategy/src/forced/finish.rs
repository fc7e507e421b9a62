use generals_fog::Opponent;
use generals_gather::Gather;
use generals_map::{Army, Budget, Move, growth::ROUND};

use super::sweep::sweep;
use crate::{Params, Plan, Planner, Priority, Proposals, Situation};
use generals_planning::{Target, production_of};

const NAME: &str = "finish";
/// How many times the army of all opponents together we must have to spare.
const LEAD: Army = 4;
const MOST_TURNS: u32 = 4 * ROUND;
/// The least chance that the general is on our guess.
const LEAST_CERTAINTY: f32 = 0.5;
/// While no tile has this chance, the planners have no guess worth a hunt.
const LEAST_CLUE: f32 = 0.02;

/// Ends a game that is won, by a gather that beats all the army which the target will have. If nothing tells where
/// its general is, it first sweeps the fog.
///
/// The judge would not: while it is sure to win, more land always looks a little surer.
#[derive(Clone)]
pub(crate) struct Finish;

impl Planner for Finish {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let theirs: Army = situation.belief().opponents().map(|opponent| opponent.score().army).sum();
        if situation.spare() < LEAD * theirs {
            return;
        }
        let under_way = situation.course.viable(situation).filter(|plan| plan.name == NAME);
        let is_due = situation.under_way().is_none()
            || situation.board().turn().is_multiple_of(situation.params().review_turns as u32);
        proposals.extend(under_way.cloned().or_else(|| is_due.then(|| plan(situation, proposals, budget))?));
    }
}

fn plan(situation: &Situation<'_>, proposals: &Proposals, budget: &mut Budget) -> Option<Plan> {
    let target = situation.assessment().targets.first()?;
    let posterior = target.opponent.posterior();
    let moves = if posterior.probability(target.tile) >= LEAST_CERTAINTY {
        gather(target, situation, proposals, budget)?
    } else if posterior.probabilities().as_slice().iter().all(|&chance| chance < LEAST_CLUE) {
        sweep(posterior.probabilities(), proposals.held(), situation, budget)?
    } else {
        return None;
    };
    Some(Plan::new(NAME, moves, 0.0).with_priority(Priority::Settled).with_goal(target.goal()))
}

fn gather(
    target: &Target<'_>,
    situation: &Situation<'_>,
    proposals: &Proposals,
    budget: &mut Budget,
) -> Option<Vec<Move>> {
    let problem = Gather::to(situation.board(), target.tile).forbid(proposals.held()).turns(MOST_TURNS);
    let gather = problem.solve_within(budget).ok()?;
    let turns = (1..=gather.turns()).find(|&turns| gather.army_in(turns) > army_in(target.opponent, turns))?;
    Some(gather.within(turns).moves().to_vec())
}

/// The army that `opponent` will have in `turns`, with a round to spare.
fn army_in(opponent: Opponent<'_>, turns: u32) -> Army {
    opponent.score().army + (production_of(opponent) * (1.0 + turns as f32 / ROUND as f32)) as Army
}
