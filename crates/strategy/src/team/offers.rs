//! The operations that are worth offering to the ally.

use generals_fog::{Opponent, Stack};
use generals_gather::{Gather, GatherPlan};
use generals_map::{Army, Board, Budget, Distances, Seat, Side, Terrain, Tile, TileSet};
use generals_team::{Goal, Operation};

use super::pair::{Pair, viewed_by};
use generals_planning::spare_of;

/// The turns from an offer until its echo is heard.
const ROUND_TRIP: u32 = 2;
/// The army beyond a castle's garrison to plan for, as a gather seldom goes quite to plan.
const CASTLE_CUSHION: Army = 4;

/// The quickest joint strike that has army enough, or else a castle that the two can take together.
pub(super) fn best(pair: Pair<'_>, budget: &mut Budget) -> Option<Operation> {
    let walks = Walks::new(pair)?;
    let strikes = pair.belief.opponents().filter_map(|opponent| walks.strike(opponent, budget));
    let quickest = strikes.min_by_key(|&(_, arrival)| arrival).map(|(operation, _)| operation);
    quickest.or_else(|| walks.castle(budget))
}

struct Walks<'a> {
    pair: Pair<'a>,
    /// The tiles that can be walked without storming a neutral castle.
    open: TileSet,
    allies: [Ally; 2],
}

struct Ally {
    seat: Seat,
    board: Board,
    /// The steps from its general.
    home: Distances,
}

impl<'a> Walks<'a> {
    fn new(pair: Pair<'a>) -> Option<Self> {
        let board = pair.board();
        let open = board.passable() - neutral_castles(board);
        let ally = |seat: Seat| {
            let home = Distances::new(board.size(), [board.general(seat)?], &open);
            Some(Ally { seat, board: viewed_by(board, seat), home })
        };
        Some(Self { pair, open, allies: [ally(pair.seat)?, ally(pair.ally)?] })
    }

    /// The strike at `opponent` with the shortest gather that suffices, and the turn on which it would land.
    fn strike(&self, opponent: Opponent<'_>, budget: &mut Budget) -> Option<(Operation, u32)> {
        let (pair, params) = (self.pair, self.pair.params);
        let general = opponent.guess()?;
        let certainty = opponent.posterior().revealed_by([general]);
        // Two allies that search for one general leave both of their own open for too long.
        if certainty < params.joint_certainty {
            return None;
        }
        let ready = opponent.stacks().map(Stack::army).fold(opponent.likely_stack(), Army::max) + opponent.garrison();
        let defence = |turns: u32| {
            let gathered = ready as f32 + params.joint_response * turns as f32;
            params.joint_margin * gathered.min(spare_of(opponent.score()) as f32 + turns as f32 / 2.0)
        };
        let to_go = Distances::new(pair.board().size(), [general], &self.open);
        // The captor gets the land, which the nearer ally can better use.
        let carrier = self.allies.iter().min_by_key(|ally| ally.home.to(general).unwrap_or(u32::MAX))?.seat;
        let mut strike_from = |tile: Tile| {
            let walk = to_go.to(tile)?;
            let standing = if pair.board().is_friendly(tile) { pair.board().army(tile) } else { 0 };
            let needed = |turns| (defence(turns + walk) + params.joint_toll * walk as f32) as Army - standing;
            let gathers = self.gathers(tile, (params.joint_turns as u32).checked_sub(walk)?, budget)?;
            let turn = pair.turn() + ROUND_TRIP + turns_together(&gathers, needed)?;
            Some((Operation::new(Goal::General(opponent.seat()), tile, turn, carrier), turn + walk))
        };
        // Uniting first takes longer, but pays for the way only once.
        strike_from(general).or_else(|| strike_from(self.rally(&to_go)?))
    }

    /// Where the allies' ways to the enemy join, out of its sight.
    fn rally(&self, to_go: &Distances) -> Option<Tile> {
        let board = self.pair.board();
        let watched = board.tiles_of(Side::Enemy).sight(board.size());
        let sites = self.open - watched - board.tiles_where(|cell| cell.terrain() == Terrain::General);
        let walks = |tile: Tile| {
            let (one, other) = (self.allies[0].home.to(tile)?, self.allies[1].home.to(tile)?);
            Some((one + other + to_go.to(tile)? + one.max(other) / 2, tile))
        };
        sites.iter().filter_map(walks).min_by_key(|&(steps, _)| steps).map(|(_, tile)| tile)
    }

    /// The castle nearest to both allies, if it is safe, the team can afford it, and neither would be as quick alone.
    fn castle(&self, budget: &mut Budget) -> Option<Operation> {
        let (pair, params, board) = (self.pair, self.pair.params, self.pair.board());
        let enemies = || pair.belief.opponents();
        let theirs = Distances::new(board.size(), enemies().filter_map(Opponent::guess), &self.open);
        let walk = |tile: Tile| {
            let (one, other) = (self.allies[0].home.to_enter(tile)?, self.allies[1].home.to_enter(tile)?);
            theirs.to_enter(tile).is_none_or(|steps| one.min(other) < steps).then_some((one.max(other), tile))
        };
        let (_, tile) = neutral_castles(board).iter().filter_map(walk).min_by_key(|&(steps, _)| steps)?;
        let price = board.army(tile) + CASTLE_CUSHION;
        let danger: Army = enemies().map(|opponent| spare_of(opponent.score())).sum();
        let has_better_use = enemies().any(|opponent| opponent.general().is_some());
        if has_better_use || ((pair.spare - price) as f32) < params.joint_castle_caution * danger as f32 {
            return None;
        }
        let gathers = self.gathers(tile, params.joint_castle_turns as u32, budget)?;
        let turns = turns_together(&gathers, |_| price)?;
        let takes_both = gathers.iter().all(|gather| gather.value_in(turns) < price);
        takes_both.then(|| Operation::new(Goal::Castle, tile, pair.turn() + ROUND_TRIP + turns, pair.seat))
    }

    fn gathers(&self, tile: Tile, turns: u32, budget: &mut Budget) -> Option<[GatherPlan; 2]> {
        // A first pass is near enough for an estimate.
        let gather = |ally: &Ally| budget.lend(0, |part| Gather::to(&ally.board, tile).turns(turns).solve_within(part));
        let [one, other] = self.allies.each_ref().map(gather);
        Some([one.ok()?, other.ok()?])
    }
}

/// The fewest turns in which both `gathers` bring something, and together the army `needed` by then.
fn turns_together([one, other]: &[GatherPlan; 2], needed: impl Fn(u32) -> Army) -> Option<u32> {
    (1..=one.turns().max(other.turns())).find(|&turns| {
        let (one, other) = (one.value_in(turns), other.value_in(turns));
        one.min(other) > 0 && one + other >= needed(turns)
    })
}

fn neutral_castles(board: &Board) -> TileSet {
    board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.owner().is_none())
}
