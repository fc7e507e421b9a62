use generals_gather::Gather;
use generals_map::{Budget, Move, Side, Tile, TileSet, growth};
use generals_team::Operation;

use crate::{Goal, Params, Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "muster";
/// How long after the launch turn a united army waits for its carrier.
pub(super) const HANDOVER_TURNS: u32 = 2;

/// Gathers to the tile of the agreed operation or of the ally's ping, and hands a united army to its carrier.
#[derive(Clone)]
pub(crate) struct Muster;

impl Planner for Muster {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, team) = (situation.board(), &situation.team);
        let Some((tile, deadline)) = team.operation.map(|it| (it.tile, it.turn)).or(team.errand) else { return };
        let moves = if board.turn() < deadline {
            proposals.hold(&TileSet::from_iter(team.operation.map(|_| tile)));
            let problem = Gather::to(board, tile).forbid(proposals.held()).turns(deadline - board.turn());
            problem.solve_within(budget).map(|gather| gather.moves().to_vec()).unwrap_or_default()
        } else {
            Vec::from_iter(team.operation.and_then(|operation| hand_over(operation, situation, proposals)))
        };
        let value = if team.operation.is_some() { situation.params().team_duty } else { situation.params().ping_duty };
        let is_assault = board.is_enemy(tile) && team.operation.is_some();
        let (name, goal) = if is_assault { (super::charge::NAME, Goal::Charge) } else { (NAME, Goal::Duty) };
        // The judge learns from games in which nobody pings, so it cannot weigh a ping. Only the opening goes first.
        let is_errand = team.operation.is_none() && board.turn() >= growth::ROUND;
        let priority = if is_errand { Priority::Settled } else { Priority::Ordinary };
        let plan = Plan::new(name, moves, value).with_goal(goal).with_priority(priority).starting_by(board.turn());
        proposals.extend((!plan.actions.is_empty()).then_some(plan));
    }
}

/// The army is the last mover's. The carrier takes it with any step onto its tile, and the other ally leaves it there.
fn hand_over(operation: Operation, situation: &Situation<'_>, proposals: &mut Proposals) -> Option<Move> {
    let (board, Operation { tile, turn, carrier, .. }) = (situation.board(), operation);
    let can_take = |&from: &Tile| board[from].owner() == Some(carrier) && board.army(from) > 0;
    let from = board.exits(tile).filter(can_take).find(|&from| from != situation.general());
    let from = from.filter(|_| board.turn() - turn < HANDOVER_TURNS)?;
    if carrier != board.viewer() {
        proposals.hold(&TileSet::from_iter([tile]));
    }
    Move::between(from, tile).filter(|_| carrier == board.viewer() && board.side(tile) == Side::Ally)
}
