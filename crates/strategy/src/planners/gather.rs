use generals_gather::{Gather, GatherPlan};
use generals_map::{Army, Budget, Path, Tile, TileSet, growth};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};
use generals_planning::Target;
use generals_planning::walk;

const NAME: &str = "gather";
/// The numbers of turns, evenly spread, for which a gather is proposed.
const LENGTHS: u32 = 5;

/// Gathers to the front of the routes to the first two targets, and to where an assault would enter.
///
/// A plan's value is that of the raid which its army can then make before the land bonus.
#[derive(Clone)]
pub(crate) struct GatherPlanner;

impl Planner for GatherPlanner {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        2.0 * params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, held) = (situation.board(), *proposals.held());
        let units = budget.remaining() / 2;
        for (front, target) in fronts(situation).into_iter().filter(|&(front, _)| !held.contains(front)) {
            let Some(raid) = raid_from(front, target, situation) else { continue };
            let problem = Gather::to(board, front).own_tiles_only().forbid(&held);
            let Ok(gather) = budget.lend(units, |part| problem.turns(most_turns(front, situation)).solve_within(part))
            else {
                continue;
            };
            let lengths = lengths(&gather, situation.params());
            proposals.extend(lengths.into_iter().filter_map(|turns| feeding(&raid, &gather, turns, situation)));
        }
    }
}

/// The last of our tiles on each way that is worth a gather, and whom a raid from there is for.
fn fronts<'a>(situation: &'a Situation<'_>) -> Vec<(Tile, &'a Target<'a>)> {
    let [first, others @ ..] = &situation.assessment().targets[..] else { return Vec::new() };
    let way_in = situation.cover().gate().and_then(|gate| situation.home.path_to(gate));
    let second = others.first().and_then(|target| Some((target.route_from(situation.general())?, target)));
    let ways = situation.route().into_iter().chain(&way_in).map(|way| (way, first));
    let mut fronts: Vec<(Tile, &Target<'_>)> = Vec::new();
    for (way, target) in ways.chain(second.iter().map(|(way, target)| (way, *target))) {
        let front = way.tiles().iter().copied().take_while(|&tile| situation.land.contains(tile)).last();
        let is_new = |front: &Tile| fronts.iter().all(|(known, _)| known != front);
        fronts.extend(front.filter(is_new).map(|front| (front, target)));
    }
    fronts
}

/// The turns for which `gather` is proposed. None goes on once army only trickles in, as it does from a general's growth.
fn lengths(gather: &GatherPlan, params: &Params) -> Vec<u32> {
    let profit = |turns: u32| gather.value_in(turns) as f32 - params.least_gather_rate * turns as f32;
    let quickest = gather.most_per_turn().turns();
    let longest = (quickest..=gather.turns()).max_by(|&one, &other| profit(one).total_cmp(&profit(other)));
    let parts = (1..=LENGTHS).map(|part| (longest.unwrap_or(quickest) * part).div_ceil(LENGTHS));
    let mut lengths: Vec<u32> = parts.chain([quickest]).collect();
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}

/// A gather ends in time for the launch. Once that has passed it is for the next round, and may outlast this one.
fn most_turns(front: Tile, situation: &Situation<'_>) -> u32 {
    let walk = situation.home.to(front).unwrap_or(0);
    let until_launch = (situation.timings().launch + walk).saturating_sub(situation.board().turn() % growth::ROUND);
    until_launch.min(situation.turns_left()).max(situation.params().capture_turns as u32)
}

/// A walk from `front` through the enemy's land, for as long as the round lasts.
fn raid_from(front: Tile, target: &Target<'_>, situation: &Situation<'_>) -> Option<Path> {
    let board = situation.board();
    // A raid goes round a tile with a few times the enemy's mean army.
    let weak_army = 3 + 2 * target.spare() / Army::from(target.opponent.score().land.max(1));
    let is_weak =
        |tile: &Tile| situation.open.contains(*tile) && (board.is_friendly(*tile) || board.army(*tile) <= weak_army);
    let mut path = Path::through(target.route_from(front)?.tiles().iter().copied().take_while(is_weak))?;
    let mut ahead = situation.open - situation.land - path.tiles().iter().copied().collect::<TileSet>();
    let appeal = |tile: &Tile| situation.values()[*tile] - board.army(*tile) as f32 / 2.0;
    while path.turns() < situation.turns_left()
        && let Some(next) = ahead.neighbours(path.end()).max_by(|one, other| appeal(one).total_cmp(&appeal(other)))
    {
        ahead.remove(next);
        path.push(next);
    }
    Some(path)
}

/// The plan that gathers for `turns`, with as much of `raid` for a sequel as army and time allow.
fn feeding(raid: &Path, gather: &GatherPlan, turns: u32, situation: &Situation<'_>) -> Option<Plan> {
    let (board, tree) = (situation.board(), Some(gather.within(turns)).filter(|tree| tree.army() > 0)?);
    let in_time = raid.turns().min(situation.turns_left().saturating_sub(tree.turns())) as usize;
    let taken = walk::within_means(board, board[raid.start()].spare() + tree.army(), &raid.tiles()[1..=in_time]);
    let value = taken.iter().filter(|&&tile| !board.is_friendly(tile)).map(|&tile| situation.values()[tile]).sum();
    let mut plan = Plan::new(NAME, tree.moves().iter().copied(), value).with_goal(Goal::Gather(raid.start()));
    (plan.sequel, plan.sequel_army) = (taken.len() as u32, board.army(raid.start()) + tree.army());
    Some(plan)
}
