//! The features that only the network reads.

use std::f32::consts::TAU;

use generals_game::Release;
use generals_map::growth::{self, ROUND, STRUCTURE_PERIOD};
use generals_map::{Board, Distances, Seat, Tile};

use crate::Position;
use crate::attack::{Attacks, prevails};
use crate::holdings::{Holdings, Sides};

/// No walk counts as longer, nor does a way that is walled off.
const LONGEST_WALK: u32 = 40;
/// The steps within which a tile counts as near another.
const NEAR: u32 = 5;
/// The most army on a tile that a raid takes in its stride.
const THIN: f32 = 2.0;

crate::terms! {
    /// What is the same for every side.
    pub(crate) struct Circumstances {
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
        /// Whether castles can be built.
        building,
        /// Whether there are allies.
        allies,
        /// The number of sides.
        sides,
        /// The logarithm of the number of neutral tiles.
        vacant,
    }
}

crate::terms! {
    /// More of how one side stands. Its target is the side with the nearest general, and army is a share of its own.
    pub(crate) struct SideDetails {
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
        /// The same within two steps.
        weak_land_beside,
        /// The steps from that stack to the target's nearest tile.
        stack_to_front,
        /// Its other spare army within three steps of that stack.
        army_near_stack,
        /// The mean steps of its spare army from that stack.
        army_from_stack,
        /// The mean steps of its spare army from the target's general.
        army_from_target,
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
        /// By how much the best attack on it beats its defence.
        margin_against,
        /// The same if it sees the attack late.
        surprise_against,
        /// The number of sides that have seen its general.
        known_to,
        /// The logarithm of its army against the target's.
        army_over_target,
        /// The same for the largest stack.
        stack_over_target,
        /// By how much its largest stack is the larger, where the target's is close.
        clash,
        /// The steps from its largest stack to its second largest.
        stack_spacing,
        /// The steps between its generals.
        ally_distance,
        /// The spare army of the seat of its own that has least, where it has several.
        weaker_ally,
    }
}

impl Circumstances {
    pub(crate) fn of(position: &Position<'_>, sides: &Sides) -> Self {
        let turn = position.board.turn();
        let round = (turn % ROUND) as f32 / ROUND as f32;
        Self {
            round,
            round_sine: (TAU * round).sin(),
            round_cosine: (TAU * round).cos(),
            age: (1.0 + turn as f32 / ROUND as f32).ln(),
            older_release: f32::from(position.rules.release == Release::V0_3),
            building: f32::from(position.rules.building),
            allies: f32::from(position.board.teams().has_allies()),
            sides: sides.holdings.len() as f32,
            vacant: (10.0 + sides.vacant.len() as f32).ln(),
        }
    }
}

/// The steps from a side's general, and from its target's.
#[derive(Clone, Copy)]
struct Walks<'a> {
    home: &'a Distances,
    target: &'a Distances,
}

impl SideDetails {
    /// Those of `side`, with the best attacks by it and on it. `walks` gives the steps from any general.
    pub(crate) fn of<'a>(
        position: &Position<'_>,
        sides: &Sides,
        side: usize,
        Attacks { by, on }: Attacks,
        walks: impl Fn(Tile) -> &'a Distances,
    ) -> Self {
        let (board, own) = (position.board, &sides.holdings[side]);
        let mut details = Self {
            margin: by.margin,
            surprise_margin: by.surprise_margin,
            margin_against: on.margin,
            surprise_against: on.surprise_margin,
            has_kill: f32::from(position.score(own.captain).has_kill),
            ..Self::of_holdings(board, own)
        };
        let others = sides.holdings.iter().filter(|other| other.captain != own.captain);
        let has_seen =
            |other: &&Holdings| own.generals.iter().any(|&(seat, _)| position.sightings.has_seen(other.captain, seat));
        details.known_to = others.clone().filter(has_seen).count() as f32;
        details.add_allies(board, own, &walks);
        let theirs = others.clone().flat_map(|other| other.generals.iter().map(move |&(_, tile)| (other, tile)));
        let pairs = theirs.flat_map(|(other, tile)| own.generals.iter().map(move |&(_, home)| (other, tile, home)));
        let Some((target, general, home)) = pairs.min_by_key(|&(_, tile, home)| steps(walks(home), tile)) else {
            return details;
        };
        let walks = Walks { home: walks(home), target: walks(general) };
        let [stack, their_stack] =
            [(own, home), (target, general)].map(|(own, home)| own.piles.first().map_or(home, |pile| pile.tile));
        let is_watching = |tile: Tile| others.clone().any(|other| other.land.contains(tile));
        details.stack_seen = f32::from(board.size().sight(stack).any(is_watching));
        details.distance = steps(walks.home, general) as f32;
        details.add_stacks(stack, their_stack, walks);
        details.army_over_target = ((1.0 + own.army) / (1.0 + target.army)).ln();
        details.stack_over_target = ((10.0 + own.stack()) / (10.0 + target.stack())).ln();
        details.clash = (prevails(own.stack(), target.stack()) - prevails(target.stack(), own.stack()))
            / (1.0 + details.stack_to_stack / 2.0);
        details.add_army(board, own, stack, walks);
        details.add_target_land(board, target, stack, walks);
        details.add_room(board, own, target, sides, walks);
        details
    }

    fn of_holdings(board: &Board, own: &Holdings) -> Self {
        let (army, spare) = (own.army.max(1.0), |tile: Tile| board[tile].spare() as f32);
        let growth = own.structures() * growth::turns_to_bonus(board.turn()) as f32 / STRUCTURE_PERIOD as f32;
        Self {
            army_at_bonus: (own.army + own.tiles + growth).ln(),
            garrison_size: (3.0 + own.generals.iter().map(|&(_, tile)| spare(tile)).sum::<f32>()).ln(),
            stack_share: own.stack() / army,
            second_stack: own.piles.get(1).map_or(0.0, |pile| pile.army / army),
            stack_spacing: if let [first, second, ..] = own.piles[..] {
                first.tile.manhattan(second.tile) as f32
            } else {
                0.0
            },
            scattered: own.scattered() / army,
            stocked: own.stocked.len() as f32 / own.tiles,
            castle_count: own.castles.len() as f32,
            castle_army: own.castles.iter().copied().map(spare).sum::<f32>() / army,
            ..Self::default()
        }
    }

    fn add_allies<'a>(&mut self, board: &Board, own: &Holdings, walks: impl Fn(Tile) -> &'a Distances) {
        let [(_, first), (_, second), ..] = own.generals[..] else { return };
        let spare = |&(seat, _): &(Seat, Tile)| {
            own.stocked
                .iter()
                .filter(|&tile| board[tile].owner() == Some(seat))
                .map(|tile| board[tile].spare() as f32)
                .sum()
        };
        self.ally_distance = steps(walks(first), second) as f32;
        self.weaker_ally = own.generals.iter().map(spare).fold(f32::MAX, f32::min) / own.army.max(1.0);
    }

    fn add_stacks(&mut self, ours: Tile, theirs: Tile, walks: Walks<'_>) {
        self.stack_to_home = steps(walks.home, ours) as f32;
        self.stack_to_target = steps(walks.target, ours) as f32;
        self.stack_to_stack = ours.manhattan(theirs) as f32;
        self.head_start = steps(walks.home, theirs) as f32 - self.stack_to_home;
    }

    fn add_army(&mut self, board: &Board, own: &Holdings, stack: Tile, walks: Walks<'_>) {
        for tile in &own.stocked {
            let (army, from_stack) = (board[tile].spare() as f32, tile.manhattan(stack));
            let (from_home, from_target) = (steps(walks.home, tile), steps(walks.target, tile));
            self.army_at_home += army * f32::from(from_home <= NEAR);
            self.army_abroad += army * f32::from(from_target < from_home);
            self.army_near_stack += army * f32::from((1..=3).contains(&from_stack));
            self.army_from_home += army * from_home as f32;
            self.army_from_stack += army * from_stack as f32;
            self.army_from_target += army * from_target as f32;
        }
        for share in [&mut self.army_at_home, &mut self.army_abroad, &mut self.army_near_stack] {
            *share /= own.army.max(1.0);
        }
        for mean in [&mut self.army_from_home, &mut self.army_from_stack, &mut self.army_from_target] {
            *mean /= own.spare.max(1.0);
        }
    }

    fn add_target_land(&mut self, board: &Board, target: &Holdings, stack: Tile, walks: Walks<'_>) {
        let (mut depth, mut front) = (LONGEST_WALK, LONGEST_WALK);
        for tile in &target.land {
            let (from_home, from_stack) = (steps(walks.home, tile), tile.manhattan(stack));
            (depth, front) = (depth.min(from_home), front.min(from_stack));
            let is_weak = board.army(tile) as f32 <= THIN;
            self.intruders += f32::from(from_home <= NEAR);
            self.weak_land_near += f32::from(is_weak && from_stack <= NEAR);
            self.weak_land_beside += f32::from(is_weak && from_stack <= 2);
        }
        (self.depth, self.stack_to_front) = (depth as f32, front as f32);
    }

    fn add_room(&mut self, board: &Board, own: &Holdings, target: &Holdings, sides: &Sides, walks: Walks<'_>) {
        let beside = own.land.spread(board.size());
        self.border = (beside & target.land).len() as f32;
        self.open_border = (beside & sides.vacant).len() as f32;
        let is_ours = |&tile: &Tile| steps(walks.home, tile) < steps(walks.target, tile);
        self.hinterland = sides.vacant.iter().filter(is_ours).count() as f32;

        let entry = |walks: &Distances, castle: Tile| walks.to_enter(castle).unwrap_or(LONGEST_WALK) as f32;
        let site = |castle| [board.army(castle) as f32, entry(walks.home, castle), entry(walks.target, castle)];
        let cost = |[price, ours, theirs]: &[f32; 3]| price + 2.0 * ours - theirs;
        let sites = sides.neutral_castles.iter().map(site).filter(|[_, ours, theirs]| ours < theirs);
        let none = [2.0 * LONGEST_WALK as f32, LONGEST_WALK as f32, LONGEST_WALK as f32];
        let [price, ours, theirs] = sites.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(none);
        (self.castle_price, self.castle_steps, self.castle_shelter) = (price, ours, theirs - ours);
    }
}

#[inline]
fn steps(walks: &Distances, tile: Tile) -> u32 {
    walks.to(tile).map_or(LONGEST_WALK, |steps| steps.min(LONGEST_WALK))
}
