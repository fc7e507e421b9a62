//! The features that only the network reads.

use std::f32::consts::TAU;

use generals_game::Release;
use generals_map::growth::{self, ROUND, STRUCTURE_PERIOD};
use generals_map::{Board, Distances, Tile};

use crate::Position;
use crate::camp::{Camp, Survey};
use crate::strike::Strike;

/// No walk counts as longer, nor does a way that is walled off.
const LONGEST_WALK: u32 = 40;
/// The steps within which a tile counts as near another.
const NEAR: u32 = 5;
/// The most army on a tile that a raid takes in its stride.
const THIN: f32 = 2.0;

crate::terms! {
    /// What is the same for every side.
    pub(crate) struct Stage {
        /// The share of the round that has gone.
        round,
        /// The same as a sine, which does not leap at the bonus.
        round_sine,
        /// The same as a cosine.
        round_cosine,
        /// The logarithm of the turn.
        age,
        /// Whether the maps are those of release 0.3.
        older_release,
        /// The number of sides.
        sides,
        /// The logarithm of the number of neutral tiles.
        vacant,
    }
}

crate::terms! {
    /// More of how one side stands. Its target is the side with the nearest general, and army is a share of its own.
    pub(crate) struct Details {
        /// The logarithm of the army that it will have after the next bonus.
        army_at_bonus,
        /// The logarithm of the spare army on its generals.
        garrison_size,
        /// The army of its largest stack.
        stack_share,
        /// The army of its second largest.
        second_stack,
        /// The spare army that is in no stack.
        scattered,
        /// The share of its tiles that have army to spare.
        stocked,
        /// The number of its castles.
        castle_count,
        /// The spare army on them.
        castle_army,
        /// The spare army near its general.
        army_at_home,
        /// The spare army that is nearer to the target's general than to its own.
        army_abroad,
        /// The mean steps of its spare army from its general.
        army_from_home,
        /// The steps from its largest stack to its general.
        stack_to_home,
        /// The steps from that stack to the target's general.
        stack_to_target,
        /// The steps from that stack to the target's largest.
        stack_to_stack,
        /// The steps by which that stack would be home before the target's.
        head_start,
        /// Whether an enemy sees that stack.
        stack_seen,
        /// The target's weak tiles near that stack.
        weak_land_near,
        /// By how much its best attack beats the defence.
        margin,
        /// The same if the defender sees it late.
        surprise_margin,
        /// The steps from its general to the target's.
        distance,
        /// The steps from its general to the target's nearest tile.
        depth,
        /// The target's tiles near its general.
        intruders,
        /// The number of its tiles that border on the target's.
        border,
        /// The number of neutral tiles beside its land.
        open_border,
        /// The neutral tiles that are nearer to its general than to the target's.
        hinterland,
        /// The army on the best neutral castle on its half of the board.
        castle_price,
        /// The steps from its general to that castle.
        castle_steps,
        /// How much farther that castle is from the target's general.
        castle_shelter,
        /// Whether it has taken a general.
        has_kill,
    }
}

impl Stage {
    pub(crate) fn of(position: &Position<'_>, survey: &Survey) -> Self {
        let turn = position.board.turn();
        let round = (turn % ROUND) as f32 / ROUND as f32;
        Self {
            round,
            round_sine: (TAU * round).sin(),
            round_cosine: (TAU * round).cos(),
            age: (1.0 + turn as f32 / ROUND as f32).ln(),
            older_release: f32::from(position.rules.release == Release::V0_3),
            sides: survey.camps.len() as f32,
            vacant: (10.0 + survey.vacant.len() as f32).ln(),
        }
    }
}

/// The steps from a side's general, and from its target's.
#[derive(Clone, Copy)]
struct Walks<'a> {
    home: &'a Distances,
    target: &'a Distances,
}

impl Details {
    /// Those of the camp at `side`, whose best attack is `strike`. `walks` gives the steps from any general.
    pub(crate) fn of<'a>(
        position: &Position<'_>,
        survey: &Survey,
        side: usize,
        strike: Strike,
        walks: impl Fn(Tile) -> &'a Distances,
    ) -> Self {
        let (board, camp) = (position.board, &survey.camps[side]);
        let mut details = Self {
            margin: strike.margin,
            surprise_margin: strike.surprise_margin,
            has_kill: f32::from(position.score(camp.captain).has_kill),
            ..Self::of_holdings(board, camp)
        };
        let others = survey.camps.iter().filter(|other| other.captain != camp.captain);
        let theirs = others.clone().flat_map(|other| other.generals.iter().map(move |&(_, tile)| (other, tile)));
        let pairs = theirs.flat_map(|(other, tile)| camp.generals.iter().map(move |&(_, home)| (other, tile, home)));
        let Some((target, general, home)) = pairs.min_by_key(|&(_, tile, home)| steps(walks(home), tile)) else {
            return details;
        };
        let walks = Walks { home: walks(home), target: walks(general) };
        let [stack, their_stack] =
            [(camp, home), (target, general)].map(|(camp, home)| camp.piles.first().map_or(home, |pile| pile.tile));
        let is_watching = |tile: Tile| others.clone().any(|other| other.land.contains(tile));
        details.stack_seen = f32::from(board.size().sight(stack).any(is_watching));
        details.distance = steps(walks.home, general) as f32;
        details.add_stacks(stack, their_stack, walks);
        details.add_army(board, camp, walks);
        details.add_target_land(board, target, stack, walks);
        details.add_room(board, camp, target, survey, walks);
        details
    }

    fn of_holdings(board: &Board, camp: &Camp) -> Self {
        let (army, spare) = (camp.army.max(1.0), |tile: Tile| board[tile].spare() as f32);
        let growth = camp.structures() * growth::turns_to_bonus(board.turn()) as f32 / STRUCTURE_PERIOD as f32;
        Self {
            army_at_bonus: (camp.army + camp.tiles + growth).ln(),
            garrison_size: (3.0 + camp.generals.iter().map(|&(_, tile)| spare(tile)).sum::<f32>()).ln(),
            stack_share: camp.stack() / army,
            second_stack: camp.piles.get(1).map_or(0.0, |pile| pile.army / army),
            scattered: camp.scattered() / army,
            stocked: camp.stocked.len() as f32 / camp.tiles,
            castle_count: camp.castles.len() as f32,
            castle_army: camp.castles.iter().copied().map(spare).sum::<f32>() / army,
            ..Self::default()
        }
    }

    fn add_stacks(&mut self, ours: Tile, theirs: Tile, walks: Walks<'_>) {
        self.stack_to_home = steps(walks.home, ours) as f32;
        self.stack_to_target = steps(walks.target, ours) as f32;
        self.stack_to_stack = ours.manhattan(theirs) as f32;
        self.head_start = steps(walks.home, theirs) as f32 - self.stack_to_home;
    }

    fn add_army(&mut self, board: &Board, camp: &Camp, walks: Walks<'_>) {
        for tile in &camp.stocked {
            let (army, from_home) = (board[tile].spare() as f32, steps(walks.home, tile));
            self.army_at_home += army * f32::from(from_home <= NEAR);
            self.army_abroad += army * f32::from(steps(walks.target, tile) < from_home);
            self.army_from_home += army * from_home as f32;
        }
        self.army_at_home /= camp.army.max(1.0);
        self.army_abroad /= camp.army.max(1.0);
        self.army_from_home /= camp.spare.max(1.0);
    }

    fn add_target_land(&mut self, board: &Board, target: &Camp, stack: Tile, walks: Walks<'_>) {
        let mut depth = LONGEST_WALK;
        for tile in &target.land {
            let from_home = steps(walks.home, tile);
            depth = depth.min(from_home);
            self.intruders += f32::from(from_home <= NEAR);
            self.weak_land_near += f32::from(tile.manhattan(stack) <= NEAR && board.army(tile) as f32 <= THIN);
        }
        self.depth = depth as f32;
    }

    fn add_room(&mut self, board: &Board, camp: &Camp, target: &Camp, survey: &Survey, walks: Walks<'_>) {
        let beside = camp.land.spread(board.size());
        self.border = (beside & target.land).len() as f32;
        self.open_border = (beside & survey.vacant).len() as f32;
        let is_ours = |&tile: &Tile| steps(walks.home, tile) < steps(walks.target, tile);
        self.hinterland = survey.vacant.iter().filter(is_ours).count() as f32;

        let entry = |walks: &Distances, castle: Tile| walks.to_enter(castle).unwrap_or(LONGEST_WALK) as f32;
        let site = |castle| [board.army(castle) as f32, entry(walks.home, castle), entry(walks.target, castle)];
        let cost = |[price, ours, theirs]: &[f32; 3]| price + 2.0 * ours - theirs;
        let sites = survey.neutral_castles.iter().map(site).filter(|[_, ours, theirs]| ours < theirs);
        let none = [2.0 * LONGEST_WALK as f32, LONGEST_WALK as f32, LONGEST_WALK as f32];
        let [price, ours, theirs] = sites.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(none);
        (self.castle_price, self.castle_steps, self.castle_shelter) = (price, ours, theirs - ours);
    }
}

#[inline]
fn steps(walks: &Distances, tile: Tile) -> u32 {
    walks.to(tile).map_or(LONGEST_WALK, |steps| steps.min(LONGEST_WALK))
}
