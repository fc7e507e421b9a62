use generals_expand::{PlanOption, RoundPlan, RoundPlanner};
use generals_game::GameInfo;
use generals_map::{Board, Budget, Distances, Move, Tile, TileSet};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};
use generals_planning::LEAST_STACK;
use generals_planning::walk;

const NAME: &str = "expand";
/// The name of a plan that takes enemy land.
const RAID: &str = "raid";
/// How many of the round's options for stacks are proposed.
const OPTIONS: usize = 3;

/// Plans the captures that would fill the round, and proposes to begin with one or another.
#[derive(Clone, Default)]
pub(crate) struct Expand {
    round: Option<RoundPlan>,
}

impl Planner for Expand {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&mut self, _game: &GameInfo, _seed: u64) {
        self.round = None;
    }

    fn share(&self, params: &Params) -> f32 {
        params.expand_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, held) = (situation.board(), *proposals.held());
        let planner = RoundPlanner::new(board).values(situation.values()).hold(&held);
        self.round = planner.after(self.round.as_ref()).solve(budget).ok();
        let options = self.round.as_ref().map_or(&[][..], RoundPlan::options);
        proposals.captures = options.to_vec();

        let ready = options.iter().filter(|option| option.earliest() == 0 && !option.moves().is_empty());
        let (large, small): (Vec<&PlanOption>, Vec<&PlanOption>) =
            ready.partition(|option| option.moves().iter().any(|mv| board[mv.from].spare() >= LEAST_STACK));
        let (raids, expansions): (Vec<&PlanOption>, Vec<&PlanOption>) =
            small.iter().partition(|option| option.captures().iter().any(|&tile| board.is_enemy(tile)));
        let mut lines: Vec<Vec<Move>> = large.iter().take(OPTIONS).map(|option| option.moves().to_vec()).collect();
        lines.extend([raids, expansions].iter().filter_map(|options| batch(options, situation.params())));
        lines.extend(large.iter().take(OPTIONS).find_map(|option| by_half(board, option.moves())));
        lines.extend(best_single(situation, &held).filter(|single| !lines.iter().any(|line| line.starts_with(single))));
        if small.is_empty() && large.is_empty() {
            lines.extend(outing(situation, &held));
        }
        proposals.extend(lines.into_iter().map(|moves| plan(situation, moves)));
    }
}

fn plan(situation: &Situation<'_>, moves: Vec<Move>) -> Plan {
    let value = moves.iter().map(|mv| situation.values()[mv.to()]).sum();
    let is_raid = moves.iter().any(|mv| situation.board().is_enemy(mv.to()));
    let (name, goal) = if is_raid { (RAID, Goal::Raid) } else { (NAME, Goal::Expand) };
    Plan::new(name, moves, value).with_goal(goal)
}

/// The first of `options`, and as many of the next as fit in a few turns. One decision serves them all.
fn batch(options: &[&PlanOption], params: &Params) -> Option<Vec<Move>> {
    let mut moves = options.first()?.moves().to_vec();
    for option in &options[1..] {
        if (moves.len() + option.moves().len()) as f32 > params.batch_turns {
            break;
        }
        moves.extend(option.moves());
    }
    Some(moves)
}

/// The walk of `moves` with half of its stack, as far as its last capture.
fn by_half(board: &Board, moves: &[Move]) -> Option<Vec<Move>> {
    let first = moves.first().map(|mv| mv.halved()).filter(|mv| mv.sends(board.army(mv.from)) >= LEAST_STACK)?;
    let steps = 1 + moves.windows(2).take_while(|pair| pair[0].to() == pair[1].from).count();
    let tiles: Vec<Tile> = moves[..steps].iter().map(|mv| mv.to()).collect();
    let reached = walk::within_means(board, first.sends(board.army(first.from)), &tiles);
    let last_capture = reached.iter().rposition(|&tile| !board.is_friendly(tile))?;
    Some(std::iter::once(first).chain(moves[1..=last_capture].iter().copied()).collect())
}

/// The best capture in one move by a tile that is no stack.
fn best_single(situation: &Situation<'_>, held: &TileSet) -> Option<Vec<Move>> {
    let (board, free) = (situation.board(), situation.land - *held);
    let captures = situation.captures_from(&free).filter(|mv| board[mv.from].spare() < LEAST_STACK);
    let value = |mv: &Move| situation.values()[mv.to()];
    captures.max_by(|one, other| value(one).total_cmp(&value(other))).map(|mv| vec![mv])
}

/// The nearest capture that the largest stack can make now. It fills turns in which the round's plan waits for growth.
fn outing(situation: &Situation<'_>, held: &TileSet) -> Option<Vec<Move>> {
    let (board, stack) = (situation.board(), situation.largest_stack_but(held)?);
    // Half of the time left is kept for the army that grows meanwhile.
    let walks = Distances::within(board.size(), [stack], &(situation.land - *held), situation.turns_left() / 2);
    let is_prize = |tile: &Tile| {
        situation.values()[*tile] > 0.0 && board.army(*tile) < board[stack].spare() && !held.contains(*tile)
    };
    let prize_beside = |&tile: &Tile| board.exits(tile).find(is_prize).map(|prize| (tile, prize));
    let (edge, prize) = walks.reached().iter().find_map(prize_beside)?;
    let mut path = walks.path_to(edge)?;
    path.push(prize);
    Some(path.moves().collect())
}
