//! The features of a plan that only the network reads.

use std::f32::consts::TAU;

use generals_map::growth::ROUND;
use generals_map::{Move, Side, Terrain, Tile, TileSet};

use super::circumstances::{moving_stack, steps};
use super::seats::lead;
use crate::forecast::Forecast;
use crate::{Plan, Situation};
use generals_planning::{Habits, OwnStack, Target, production_of, spare_of};

generals_eval::terms! {
    /// Army is in tenths of our army.
    pub(super) struct PlanDetails {
        /// How the table alone ranks it.
        prior,
        /// The gain in the evaluation of the board that it leaves.
        value_gain,
        /// The gain in the evaluation for each of its turns.
        value_rate,
        /// Its length in turns.
        length,
        /// How soon it must start.
        urgency,
        /// What its planner takes it to be worth.
        worth,
        /// The point of the round at which it ends, as a sine.
        end_sine,
        /// The point of the round at which it ends, as a cosine.
        end_cosine,
        /// The largest army that it moves.
        peak,
        /// The army that its first move sends.
        first_army,
        /// Whether its first move is from our general.
        from_general,
        /// Whether its first move is onto enemy land.
        onto_enemy,
        /// Whether its first move is onto our own land.
        onto_own,
        /// Whether its first move leads away from our general.
        first_outward,
        /// Whether its first move leads towards the target's general.
        first_forward,
        /// Whether its first move leads towards the enemy's stack.
        first_closing,
        /// Whether it moves our largest stack.
        moves_largest,
        /// The largest stack that it leaves.
        end_stack,
        /// How far from our general it leaves our largest stack.
        end_from_home,
        /// How far from the target's general it leaves our largest stack.
        end_from_target,
        /// How far from the enemy's stack it leaves our largest stack.
        end_from_stack,
        /// Whether the target will see our largest stack.
        end_watched,
        /// The army that it leaves on our general.
        end_garrison,
        /// The chance of losing our general once it ends.
        end_risk,
        /// The army that it takes off our castles.
        castle_army_used,
        /// The tiles that it brings into sight.
        tiles_revealed,
        /// The chance that it shows us the target's general.
        general_revealed,
        /// The walk from our largest stack to enemy land, once it ends.
        end_from_front,
        /// The walk from our largest stack to the second neighbour's general, once it ends.
        end_from_second,
        /// The army that it hands to the ally or takes over from it.
        ally_army,
        /// Whether it attacks another seat than the target.
        attacks_other,
        /// Our lead in spare army over the seat that it attacks.
        victim_lead,
        /// How busy the seat that it attacks is with others.
        victim_busy,
        /// Whether the seat that it attacks has left us in peace.
        victim_peaceful,
    }
}

impl PlanDetails {
    /// All but those that need the evaluation or the table. `stacks` are the ones that `plan` leaves.
    pub(super) fn of(plan: &Plan, forecast: &Forecast, stacks: &[OwnStack], situation: &Situation<'_>) -> Self {
        let (board, turn) = (situation.board(), situation.board().turn());
        let unit = 10.0 / (situation.observation().my_score().army as f32).max(1.0);
        let angle = TAU * ((turn + plan.turns()) % ROUND) as f32 / ROUND as f32;
        let sources: TileSet = plan.moves().map(|mv| mv.from).filter(|&tile| situation.land.contains(tile)).collect();
        let castles = sources.iter().filter(|&tile| board[tile].terrain() == Terrain::Castle);
        let allied = entered(plan, situation).filter(|&tile| board.side(tile) == Side::Ally);
        let mut details = Self {
            length: plan.turns() as f32 / 10.0,
            urgency: plan.deadline.map_or(0.0, |deadline| 1.0 / (1 + deadline.saturating_sub(turn)) as f32),
            worth: plan.value / 10.0,
            end_sine: angle.sin(),
            end_cosine: angle.cos(),
            peak: unit * forecast.peak,
            moves_largest: f32::from(sources.contains(situation.largest_stack())),
            end_garrison: unit * forecast.board.army(situation.general()) as f32,
            end_risk: situation.cover().risk_with(stacks, u32::MAX),
            castle_army_used: unit * castles.map(|tile| board[tile].spare() as f32).sum::<f32>(),
            ally_army: unit * allied.map(|tile| board.army(tile) as f32).sum::<f32>(),
            ..Self::default()
        };
        let Some(target) = situation.assessment().targets.first() else { return details };
        if let Some(first) = plan.action().as_move() {
            details.first_army = unit * first.sends(board.army(first.from)) as f32;
            details.add_first_move(first, target, situation);
        }
        if let Some(stack) = stacks.first() {
            details.end_stack = unit * stack.army;
            details.add_last_stack(stack.tile, target, situation);
        }
        details.add_sight(plan, target, situation);
        details
    }

    /// Adds those of the last seat whose land `plan` enters.
    pub(super) fn add_victim(&mut self, plan: &Plan, situation: &Situation<'_>, habits: &Habits) {
        let owner = |tile: Tile| situation.belief().opponent(situation.board()[tile].owner()?);
        let Some(victim) = entered(plan, situation).filter_map(owner).last() else { return };
        let habit = habits.of(victim.seat());
        self.attacks_other = f32::from(situation.target() != Some(victim.seat()));
        self.victim_lead = lead(situation.spare() as f32, spare_of(victim.score()) as f32);
        self.victim_busy = habit.lost_to_others / production_of(victim);
        self.victim_peaceful = 1.0 / (1.0 + habit.lost_to_us / 5.0);
    }

    fn add_first_move(&mut self, first: Move, target: &Target<'_>, situation: &Situation<'_>) {
        let (board, from, to) = (situation.board(), first.from, first.to());
        self.from_general = f32::from(from == situation.general());
        (self.onto_enemy, self.onto_own) = (f32::from(board.is_enemy(to)), f32::from(board.is_mine(to)));
        self.first_outward = (steps(&situation.home, to) - steps(&situation.home, from)).signum();
        self.first_forward = (steps(&target.steps, from) - steps(&target.steps, to)).signum();
        self.first_closing =
            moving_stack(target).map_or(0.0, |(stack, _)| from.manhattan(stack) as f32 - to.manhattan(stack) as f32);
    }

    fn add_last_stack(&mut self, tile: Tile, target: &Target<'_>, situation: &Situation<'_>) {
        self.end_from_home = steps(&situation.home, tile);
        self.end_from_target = steps(&target.steps, tile);
        self.end_from_stack = moving_stack(target).map_or(0.0, |(stack, _)| tile.manhattan(stack) as f32 / 10.0);
        self.end_from_front = steps(situation.frontier(), tile);
        self.end_from_second = situation.assessment().targets.get(1).map_or(0.0, |second| steps(&second.steps, tile));
        self.end_watched = f32::from(target.watches(tile));
    }

    fn add_sight(&mut self, plan: &Plan, target: &Target<'_>, situation: &Situation<'_>) {
        let (size, chances) = (situation.board().size(), target.opponent.posterior().probabilities());
        let mut seen = *situation.belief().visible();
        for tile in entered(plan, situation).flat_map(|tile| size.sight(tile)).filter(|&tile| seen.insert(tile)) {
            self.tiles_revealed += 0.1;
            self.general_revealed += chances[tile];
        }
    }
}

/// The tiles on the way of `plan` that are not ours.
fn entered(plan: &Plan, situation: &Situation<'_>) -> impl Iterator<Item = Tile> {
    let size = situation.board().size();
    plan.moves().map(Move::to).filter(move |&tile| size.contains(tile) && !situation.land.contains(tile))
}
