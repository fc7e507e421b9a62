//! The named terms, and how each is measured.

use generals_game::{BASE_PRICE, Release};
use generals_map::growth::{self, ROUND};
use generals_map::{Board, Distances, Tile, TileSet};
use smallvec::SmallVec;

use crate::attack::{Attack, Attacks, prevails};
use crate::holdings::{Holdings, Pile, STRUCTURE_YIELD, Sides};
use crate::{Evaluator, Layout, Name, Position};

/// The turns at which each column of weights holds alone. Between two, the weights are blended.
const PHASE_TURNS: [f32; PHASES] = [50.0, 150.0, 300.0, 600.0];
pub(crate) const PHASES: usize = 4;
/// Enemy land farther from a castle or a stack than this is no nearer than any other.
const FAR: u32 = 10;
/// A lead of an eighth is three quarters of the most that a lead counts for.
const LEAD_SHARPNESS: f32 = 8.0;

pub(crate) static LAYOUT: Layout = Layout::new(
    "evaluation",
    Terms::NAMES,
    &[
        Name::new("turn 50", "The weight up to turn 50."),
        Name::new("turn 150", "The weight on turn 150."),
        Name::new("turn 300", "The weight on turn 300."),
        Name::new("turn 600", "The weight from turn 600 on."),
    ],
)
.with_networks(&[Evaluator::NETWORK]);

crate::terms! {
    /// How one side stands. A count of tiles is given as a share of the side's production.
    pub(crate) struct Terms {
        /// The logarithm of the army.
        army,
        /// Its army at the next bonus against the strongest other side's, from −1 to 1. A small lead tells most.
        lead,
        /// The same for the production.
        production_lead,
        /// The logarithm of the land.
        land,
        /// The share of the production that comes from castles.
        castles,
        /// The logarithm of the production: the army gained in a round.
        production,
        /// The logarithm of the army that can move.
        spare,
        /// The part of the coming land bonus that the round has already earned, against the army.
        bonus_due,
        /// The logarithm of the largest stack.
        stack,
        /// The logarithm of the army that can be gathered in 10 turns.
        gather_10,
        /// The same in 25 turns.
        gather_25,
        /// The share of the spare army that stands on a general.
        garrison,
        /// The neutral tiles that one move each takes before the bonus.
        free_land,
        /// The same for enemy tiles.
        cheap_land,
        /// The enemy tiles that the largest stack can take before the bonus.
        raid,
        /// The same, if no enemy stack is as large.
        unmet_raid,
        /// How near the largest stack is to enemy land, times its share of the army.
        forward,
        /// How far it is from home, times its share of the army.
        away,
        /// The logarithm of the neutral land within three steps.
        room,
        /// How surely the army of a short gather pays for a castle that is at hand.
        castle_at_hand,
        /// The production of the castles near enemy land.
        exposed_castles,
        /// The production of the castles that an enemy stack can take.
        loose_castles,
        /// How surely a stack beats the best defence of an enemy general.
        force,
        /// The same, and less the longer its walk.
        threat,
        /// The threat to a general that has been seen.
        aimed_threat,
        /// The threat to a general that learns of it late.
        surprise,
        /// The same, if that general has been seen.
        aimed_surprise,
        /// How near its land comes to an enemy general.
        foothold,
        /// Whether it has seen an enemy general.
        found,
        /// The same under release 0.3, whose maps tell less of where generals are.
        found_blind,
        /// The worst threat to a general of its own.
        peril,
        /// How near enemy land comes to a general of its own.
        intrusion,
        /// How many generals it has.
        generals,
        /// The logarithm of the number of sides that it borders on.
        fronts,
        /// The logarithm of those sides' army, against its own.
        menace,
        /// The logarithm of its spare army, against the weakest of those sides.
        prey,
    }
}

/// How much each column of weights counts on `turn`.
pub(crate) fn phases(turn: u32) -> [f32; PHASES] {
    let turn = (turn as f32).clamp(PHASE_TURNS[0], PHASE_TURNS[PHASES - 1]);
    let next = PHASE_TURNS.iter().position(|&at| at > turn).unwrap_or(PHASES - 1);
    let share = (turn - PHASE_TURNS[next - 1]) / (PHASE_TURNS[next] - PHASE_TURNS[next - 1]);
    let mut blend = [0.0; PHASES];
    (blend[next - 1], blend[next]) = (1.0 - share, share);
    blend
}

/// The terms of each of `sides`, and the best attacks by it and on it. `walks` gives the steps from any general.
pub(crate) fn measure<'a>(
    position: &Position<'_>,
    sides: &Sides,
    walks: impl Fn(Tile) -> &'a Distances,
) -> (SmallVec<[Terms; 2]>, SmallVec<[Attacks; 2]>) {
    let (board, holdings) = (position.board, &sides.holdings);
    let mut all: SmallVec<[Terms; 2]> = holdings.iter().map(|own| Terms::of_holdings(board, own)).collect();
    let mut strikes: SmallVec<[Attacks; 2]> =
        SmallVec::from_elem(Attacks { by: Attack::NONE, on: Attack::NONE }, holdings.len());
    for (index, own) in holdings.iter().enumerate() {
        let border = own.land.spread(board.size());
        let reach = border.spread(board.size());
        let others = holdings.iter().enumerate().filter(|&(other, _)| other != index);
        // With more sides, only a neighbour is within reach.
        let rivals: SmallVec<[(usize, &Holdings); 4]> =
            others.clone().filter(|(_, other)| holdings.len() == 2 || !reach.is_disjoint(&other.land)).collect();
        let best =
            |measure: &dyn Fn(&Holdings) -> f32| others.clone().map(|(_, other)| measure(other)).fold(1.0, f32::max);
        let lead = |measure: &dyn Fn(&Holdings) -> f32| (LEAD_SHARPNESS * (measure(own) / best(measure)).ln()).tanh();
        (all[index].lead, all[index].production_lead) =
            (lead(&|own| own.army + own.tiles), lead(&Holdings::production));
        let hostile = others.fold(TileSet::new(), |land, (_, other)| land | other.land);
        let terms = &mut all[index];
        terms.room = (5.0 + (reach.spread(board.size()) & sides.vacant).len() as f32).ln();
        terms.add_captures(board, own, sides, &hostile);
        terms.add_castle_at_hand(position, own, &(reach & sides.neutral_castles));
        terms.add_front(board, own, &rivals, &hostile, &sides.open);
        if let Some(stack) = own.piles.first() {
            let home = own.generals.iter().filter_map(|&(_, general)| walks(general).to(stack.tile)).min();
            terms.away = stack.army / own.army * (home.unwrap_or(0) as f32 / (2 * FAR) as f32).min(1.0);
        }
        for (other, rival) in rivals {
            for &(owner, general) in &rival.generals {
                let strike = Attack::new(board, own, rival, general, walks(general));
                let is_seen = own.generals.iter().any(|&(seat, _)| position.sightings.has_seen(seat, owner));
                all[index].add_strike(strike, is_seen, position.rules.release);
                all[other].peril = all[other].peril.max(strike.threat);
                all[other].intrusion = all[other].intrusion.max(strike.foothold);
                strikes[index].by.improve(strike);
                strikes[other].on.improve(strike);
            }
        }
    }
    (all, strikes)
}

impl Terms {
    fn of_holdings(board: &Board, own: &Holdings) -> Self {
        let earned = own.tiles * (board.turn() % ROUND) as f32 / ROUND as f32;
        let garrison: f32 = own.generals.iter().map(|&(_, tile)| board[tile].spare() as f32).sum();
        Self {
            army: (1.0 + own.army).ln(),
            land: (5.0 + own.tiles).ln(),
            castles: STRUCTURE_YIELD * own.castles.len() as f32 / own.production(),
            production: own.production().ln(),
            spare: (20.0 + own.spare).ln(),
            bonus_due: (earned / (1.0 + own.army)).ln_1p(),
            stack: (10.0 + own.stack()).ln(),
            gather_10: (10.0 + own.gatherable(10.0)).ln(),
            gather_25: (10.0 + own.gatherable(25.0)).ln(),
            garrison: garrison / (10.0 + own.spare),
            generals: own.generals.len() as f32,
            ..Self::default()
        }
    }

    fn add_captures(&mut self, board: &Board, own: &Holdings, sides: &Sides, hostile: &TileSet) {
        let turns = growth::turns_to_bonus(board.turn()) as usize;
        let takers = |prizes: &TileSet| {
            let takes = |&tile: &Tile| prizes.neighbours(tile).any(|prize| board[tile].spare() > board.army(prize));
            (prizes.spread(board.size()) & own.stocked).iter().filter(takes).count().min(turns) as f32
        };
        self.free_land = takers(&sides.vacant) / own.production();
        self.cheap_land = takers(hostile) / own.production();
    }

    fn add_castle_at_hand(&mut self, position: &Position<'_>, own: &Holdings, beside: &TileSet) {
        let built = position.rules.building.then_some(BASE_PRICE);
        let price = beside.iter().map(|tile| position.board.army(tile)).chain(built).min();
        self.castle_at_hand = price.map_or(0.0, |price| prevails(own.gatherable(10.0), price as f32));
    }

    fn add_front(
        &mut self,
        board: &Board,
        own: &Holdings,
        rivals: &[(usize, &Holdings)],
        hostile: &TileSet,
        open: &TileSet,
    ) {
        let rivals = rivals.iter().map(|&(_, rival)| rival);
        let stack: TileSet = own.piles.first().map(|pile| pile.tile).into_iter().collect();
        let (mut near, mut walk) = (*hostile, FAR);
        let per_castle = STRUCTURE_YIELD / own.production();
        for steps in 1..FAR {
            near = near.spread(board.size()) & *open;
            walk = if near.is_disjoint(&stack) { walk } else { walk.min(steps) };
            let exposed = own.castles.iter().filter(|&&castle| near.contains(castle)).count();
            self.exposed_castles += per_castle * exposed as f32 / FAR as f32;
            if walk < FAR && own.castles.is_empty() {
                break;
            }
        }
        let enemy_piles = rivals.clone().filter_map(|rival| rival.piles.first());
        for &castle in &own.castles {
            let loss = |pile: &Pile| {
                let steps = pile.tile.manhattan(castle);
                let relief = own.piles.iter().find(|ours| (1..=steps).contains(&ours.tile.manhattan(castle)));
                let defence = board.army(castle) as f32 + relief.map_or(0.0, |ours| ours.army);
                prevails(pile.army - 2.0 * steps as f32, defence) * (1.0 - steps as f32 / (2 * FAR) as f32).max(0.0)
            };
            self.loose_castles += per_castle * enemy_piles.clone().map(loss).fold(0.0, f32::max);
        }
        self.forward = own.stack() / own.army.max(1.0) * (FAR - walk) as f32 / FAR as f32;

        let Some(weakest) = rivals.clone().min_by(|one, other| one.spare.total_cmp(&other.spare)) else { return };
        let turns = growth::turns_to_bonus(board.turn()).saturating_sub(walk - 1) as f32;
        self.raid = (own.stack() / (2.0 + weakest.thickness())).min(turns) / own.production();
        self.unmet_raid = self.raid * prevails(own.stack(), enemy_piles.map(|pile| pile.army).fold(0.0, f32::max));
        self.fronts = (rivals.clone().count() as f32).ln_1p();
        self.menace = (rivals.map(|rival| rival.army).sum::<f32>() / (1.0 + own.army)).ln_1p();
        self.prey = ((20.0 + own.spare) / (20.0 + weakest.spare)).ln().max(0.0);
    }

    fn add_strike(&mut self, strike: Attack, is_seen: bool, release: Release) {
        let seen = f32::from(is_seen);
        let parts = [
            (&mut self.force, strike.force),
            (&mut self.threat, strike.threat),
            (&mut self.aimed_threat, seen * strike.threat),
            (&mut self.surprise, strike.surprise),
            (&mut self.aimed_surprise, seen * strike.surprise),
            (&mut self.foothold, strike.foothold),
            (&mut self.found, seen),
            (&mut self.found_blind, seen * f32::from(release == Release::V0_3)),
        ];
        for (best, value) in parts {
            *best = best.max(value);
        }
    }
}
