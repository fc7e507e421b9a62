//! The features of the situation that only the networks read.

use std::f32::consts::TAU;

use generals_fog::Stack;
use generals_game::Release;
use generals_map::growth::ROUND;
use generals_map::{Army, Distances, Tile};

use crate::{Plan, Situation};
use generals_planning::Target;

/// What a tile that cannot be reached counts as, in tens of steps.
pub(super) const OUT_OF_REACH: f32 = 3.0;

generals_eval::terms! {
    /// Army is against the mean of ours and the target's, and a walk is in tens of steps.
    pub(super) struct Circumstances {
        /// The evaluation of the likeliest board, in log odds.
        standing,
        /// The same by the evaluation's table alone.
        table_standing,
        /// The point of the round, as a sine.
        round_sine,
        /// The same as a cosine.
        round_cosine,
        /// The logarithm of the turn.
        age,
        /// Whether the maps are those of release 0.3.
        older_release,
        /// Whether castles can be built.
        building,
        /// The number of opponents.
        opponents,
        /// The logarithm of our army.
        army_size,
        /// The logarithm of our army against the target's.
        army_lead,
        /// The same for land.
        land_lead,
        /// The logarithm of our land.
        land_size,
        /// The logarithm of the number of neutral tiles beside it.
        open_border,
        /// The number of our castles.
        our_castles,
        /// The number of the target's.
        their_castles,
        /// Our spare army.
        our_spare,
        /// Our largest stack.
        our_stack,
        /// The army on our general.
        our_garrison,
        /// The target's spare army in fog.
        their_hidden,
        /// Its likely largest stack in fog.
        their_likely_stack,
        /// The army on its general.
        their_garrison,
        /// The largest of its stacks that we track.
        their_stack,
        /// Whether that stack is in sight.
        their_stack_seen,
        /// The walk from that stack to our general.
        their_stack_to_home,
        /// The walk from that stack to its own general.
        their_stack_to_base,
        /// The walk between that stack and our largest.
        stack_to_stack,
        /// The walk from our largest stack to our general.
        stack_to_home,
        /// The walk from our largest stack to the target's general.
        stack_to_target,
        /// The walk from our largest stack to enemy land.
        stack_to_front,
        /// The walk between the generals.
        distance,
        /// The turns of this round that the target spent gathering in fog.
        their_gathering,
        /// Whether we have seen its general.
        found,
        /// The chance that its general is on our guess.
        certainty,
        /// The chance of losing our general to the worst assault.
        risk,
        /// The walk of that assault.
        leash,
        /// The turns left of the plan under way.
        turns_planned,
    }
}

impl Circumstances {
    /// All but the evaluation's.
    pub(super) fn of(situation: &Situation<'_>) -> Self {
        let (board, stack) = (situation.board(), situation.largest_stack());
        let (turn, beside) = (board.turn(), situation.land.spread(board.size()) & (situation.open - situation.land));
        let angle = TAU * (turn % ROUND) as f32 / ROUND as f32;
        let mut all = Self {
            round_sine: angle.sin(),
            round_cosine: angle.cos(),
            age: (1.0 + turn as f32 / ROUND as f32).ln(),
            older_release: f32::from(situation.rules().release == Release::V0_3),
            building: f32::from(situation.rules().building),
            opponents: situation.belief().opponents().count() as f32,
            army_size: (1.0 + situation.observation().my_score().army as f32).ln(),
            land_size: (situation.land.len() as f32).ln(),
            open_border: (1.0 + beside.iter().filter(|&tile| board[tile].owner().is_none()).count() as f32).ln(),
            our_castles: situation.structures() as f32 - 1.0,
            stack_to_home: steps(&situation.home, stack),
            stack_to_front: steps(situation.frontier(), stack),
            risk: situation.cover().risk(),
            leash: situation.cover().leash().map_or(OUT_OF_REACH, |steps| steps as f32 / 10.0),
            turns_planned: situation.under_way().map_or(0, Plan::turns) as f32 / 10.0,
            ..Self::default()
        };
        if let Some(target) = situation.assessment().targets.first() {
            all.add_army(target, situation);
            all.add_places(target, situation);
        }
        all
    }

    fn add_army(&mut self, target: &Target<'_>, situation: &Situation<'_>) {
        let (board, them) = (situation.board(), target.opponent);
        let (ours, theirs) = (situation.observation().my_score(), them.score());
        let share = |army: Army| 6.0 * army as f32 / (ours.army as f32 + theirs.army as f32 + 30.0);
        let lead = |ours: f32, theirs: f32| 4.0 * ((1.0 + ours) / (1.0 + theirs)).ln();
        self.army_lead = lead(ours.army as f32, theirs.army as f32);
        self.land_lead = lead(ours.land as f32, theirs.land as f32);
        self.their_castles = them.castles() as f32;
        self.our_spare = share(situation.spare());
        self.our_stack = share(board.army(situation.largest_stack()));
        self.our_garrison = share(board.army(situation.general()));
        self.their_hidden = share(them.hidden_spare());
        self.their_likely_stack = share(them.likely_stack());
        self.their_garrison = share(them.garrison());
        self.their_stack = share(moving_stack(target).map_or(0, |(_, army)| army));
        self.their_gathering = them.gathering_turns() as f32 / 15.0;
    }

    fn add_places(&mut self, target: &Target<'_>, situation: &Situation<'_>) {
        let (ours, theirs) = (situation.largest_stack(), moving_stack(target).map(|(tile, _)| tile));
        self.their_stack_seen = f32::from(theirs.is_some_and(|tile| situation.belief().visible().contains(tile)));
        self.their_stack_to_home = theirs.map_or(OUT_OF_REACH, |tile| steps(&situation.home, tile));
        self.their_stack_to_base = theirs.map_or(0.0, |tile| steps(&target.steps, tile));
        self.stack_to_stack = theirs.map_or(OUT_OF_REACH, |tile| tile.manhattan(ours) as f32 / 10.0);
        self.stack_to_target = steps(&target.steps, ours);
        self.distance = steps(&situation.home, target.tile);
        self.found = f32::from(target.opponent.general().is_some());
        self.certainty = target.opponent.posterior().probability(target.tile);
    }
}

/// Where the largest tracked stack of `target` was last seen, and its army.
pub(super) fn moving_stack(target: &Target<'_>) -> Option<(Tile, Army)> {
    target.opponent.stacks().max_by_key(|stack| Stack::army(stack)).map(|stack| (stack.last_tile(), stack.army()))
}

/// The walk to `tile`, in tens of steps.
pub(super) fn steps(walks: &Distances, tile: Tile) -> f32 {
    walks.to_enter(tile).map_or(OUT_OF_REACH, |steps| steps as f32 / 10.0)
}
