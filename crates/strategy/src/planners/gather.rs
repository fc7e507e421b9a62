use generals_game::GameInfo;
use generals_gather::GatherPlan;
use generals_map::{Army, Budget, Path, Tile, TileSet};

use crate::cover::Stack;
use crate::{Params, Plan, Planner, Proposals, Situation};

pub(super) const NAME: &str = "gather";
/// The numbers of turns, evenly spread, for which a gather is proposed.
const LENGTHS: u32 = 6;

/// Gathers to the front of the route to the target, for a raid that ends at the land bonus.
///
/// A gather is worth the captures that its army makes, and more for the army that it unites, most of all while
/// the target's stack is the larger.
#[derive(Default)]
pub(super) struct Gather {
    front: Option<Tile>,
}

impl Planner for Gather {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&mut self, _game: &GameInfo, _seed: u64) {
        self.front = None;
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let is_inside =
            |tile: Tile| proposals.fence.iter().all(|post| situation.home.to(tile) < situation.home.to(post));
        let free = situation.land - *proposals.held();
        let is_kept = |&front: &Tile| situation.is_following(NAME) && free.contains(front) && is_inside(front);
        let kept = self.front.filter(is_kept);
        self.front = kept.or_else(|| front(situation, proposals));
        let Some(raid) = self.front.and_then(|front| Raid::from(front, situation)) else { return };
        let (board, timings) = (situation.board(), situation.timings());
        let walk = situation.home.to(raid.path.start()).unwrap_or(0);
        let turns = (timings.launch + walk).saturating_sub(board.turn() % timings.cycle).min(raid.turns);
        let problem = generals_gather::Gather::to(board, raid.path.start()).own_tiles_only().forbid(proposals.held());
        let Ok(gather) = problem.turns(turns).solve_within(budget) else { return };
        let mut lengths: Vec<u32> = (1..=LENGTHS).map(|part| (gather.turns() * part).div_ceil(LENGTHS)).collect();
        lengths.extend(self.turns_under_way(situation).filter(|&turns| turns <= gather.turns()));
        lengths.sort_unstable();
        lengths.dedup();
        proposals.extend(lengths.into_iter().filter_map(|turns| raid.fed_by(&gather, turns, situation)));
    }
}

impl Gather {
    /// The gathering moves that are left of the plan under way.
    fn turns_under_way(&self, situation: &Situation<'_>) -> Option<u32> {
        let plan = situation.under_way().filter(|plan| plan.name == NAME)?;
        Some(plan.moves().take_while(|mv| Some(mv.from) != self.front).count() as u32)
    }
}

/// The last tile on the route before it leaves our land or meets the fence.
///
/// Army gathered onto a held tile could not leave it, so then the route is that of our largest free stack.
fn front(situation: &Situation<'_>, proposals: &Proposals) -> Option<Tile> {
    let (inside, held) = (situation.land - proposals.fence, proposals.held());
    let last = |route: &Path| route.tiles().iter().copied().take_while(|&tile| inside.contains(tile)).last();
    let usual = last(situation.route.as_ref()?).filter(|&tile| !held.contains(tile));
    usual.or_else(|| {
        let stack = situation.largest_stack_but(held)?;
        let route = situation.target.as_ref()?.route_from(stack)?;
        last(&route).filter(|&tile| !held.contains(tile)).or(Some(stack))
    })
}

/// A walk from the front through the enemy's land, for as long as the cycle lasts.
struct Raid {
    path: Path,
    turns: u32,
}

impl Raid {
    fn from(front: Tile, situation: &Situation<'_>) -> Option<Self> {
        let (board, params, cycle) = (situation.board(), situation.params(), situation.timings().cycle);
        let turns = cycle - board.turn() % cycle;
        let route = situation.target.as_ref()?.route_from(front)?;
        let is_weak = |tile: &Tile| board.is_friendly(*tile) || board.army(*tile) <= weak_army(situation);
        let mut path = Path::through(
            route.tiles().iter().copied().take_while(|tile| situation.open.contains(*tile) && is_weak(tile)),
        )?;
        let mut ahead = situation.open - situation.land - path.tiles().iter().copied().collect::<TileSet>();
        let appeal = |tile: &Tile| situation.values()[*tile] - params.stack_army * board.army(*tile) as f32;
        while path.turns() < turns
            && let Some(next) = ahead.neighbours(path.end()).max_by(|one, other| appeal(one).total_cmp(&appeal(other)))
        {
            ahead.remove(next);
            path.push(next);
        }
        Some(Self { path, turns })
    }

    /// The plan that gathers for `turns` and then raids as far as army and time allow.
    fn fed_by(&self, gather: &GatherPlan, turns: u32, situation: &Situation<'_>) -> Option<Plan> {
        let (board, params) = (situation.board(), situation.params());
        let tree = gather.within(turns);
        let spares = tree.nodes().iter().map(|node| board[node.tile].spare());
        let largest = spares.max().filter(|_| tree.turns() > 0)?;
        let mut army = board.army(self.path.start()) + tree.army();
        let mut value = situation.stance.union((army - 1) as f32, largest as f32, params);
        // The general is emptied last, and grows until then.
        if tree.sources().contains(situation.general()) {
            army += Army::from(tree.turns().saturating_sub(situation.home.to(self.path.start())?) / 2);
        }
        let front = self.path.start();
        let united = Stack { tile: front, steps: situation.home.to(front)?, army: army as f32 };
        let spent = tree.nodes().iter().map(|node| node.tile).collect();
        let safety = (situation.cover.risk() - situation.cover.risk_after(&spent, Some(united))).max(0.0);
        let readiness = situation.stance.readiness(army as f32, params)
            + situation.stance.blend(1.0, params.greedy_readiness) * params.safety_trust * safety;
        let mut moves = tree.moves().to_vec();
        for mv in self.path.moves().take(self.turns.saturating_sub(tree.turns()) as usize) {
            let (tile, is_ours) = (mv.to(), board.is_friendly(mv.to()));
            army += if is_ours { board.army(tile) - 1 } else { -board.army(tile) - 1 };
            if army <= 0 {
                break;
            }
            value += if is_ours { 0.0 } else { params.raid_trust * situation.values()[tile] };
            moves.push(mv);
        }
        let appetite = situation.stance.blend(1.0, params.greedy_raid);
        let keenness = situation.target.as_ref()?.keenness();
        let plan = Plan::new(NAME, moves, keenness * (readiness + appetite * value));
        let slack = self.turns.saturating_sub(plan.turns() + params.raid_margin as u32);
        let is_due = situation.timings().is_gathering(board.turn()) && tree.army() - largest > 0;
        Some(plan.starting_by(board.turn() + if is_due { 0 } else { slack }))
    }
}

/// The most army on a tile that a raid goes through rather than round: a few times the enemy's mean.
fn weak_army(situation: &Situation<'_>) -> Army {
    situation
        .target
        .as_ref()
        .map_or(0, |target| 3 + 2 * target.spare() / Army::from(target.opponent.score().land.max(1)))
}
