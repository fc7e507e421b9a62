//! The features of a meeting with an enemy stack, which only the network reads.

use generals_map::{Army, Board, Tile};

use super::circumstances::steps;
use crate::{Plan, Situation};
use generals_planning::Encounter;

generals_eval::terms! {
    /// How the enemy stack in sight stands to the one of ours that faces it.
    pub(super) struct Standoff {
        /// Whether there is such a stack.
        facing,
        /// Its army, as a share of all of ours.
        facing_army,
        /// By how much ours is larger, from −1 to 1.
        facing_margin,
        /// How near the two are.
        facing_nearness,
        /// Whether the steps between them are odd.
        facing_parity,
        /// How near it is to our general.
        facing_near_home,
        /// Whether it has just moved.
        facing_moves,
        /// Whether that was towards our stack.
        facing_closes,
        /// Whether that was towards our general.
        facing_comes,
    }
}

generals_eval::terms! {
    /// What the first move of a plan does to that meeting.
    pub(super) struct Tactics {
        /// Whether it moves the stack that faces the enemy's.
        moves_facing,
        /// How near it leaves the two stacks.
        next_nearness,
        /// Whether it leaves them side by side.
        next_touches,
        /// By how much our stack is then the larger.
        next_touch_margin,
        /// Whether it attacks the enemy's stack.
        hits_stack,
        /// By how much that attack is the stronger.
        hit_margin,
        /// By how many steps our stack would then be home before the enemy's.
        next_head_start,
        /// How near it leaves our stack to where the enemy's is heading.
        next_in_the_way,
    }
}

impl Standoff {
    pub(super) fn of(situation: &Situation<'_>) -> Self {
        let Some(encounter @ Encounter { ours, theirs, came_from }) = situation.assessment().encounter else {
            return Self::default();
        };
        let (board, home) = (situation.board(), &situation.home);
        let gain = |steps: &dyn Fn(Tile) -> f32| came_from.map_or(0.0, |from| (steps(from) - steps(theirs)).signum());
        Self {
            facing: 1.0,
            facing_army: board.army(theirs) as f32 / situation.observation().my_score().army.max(1) as f32,
            facing_margin: margin(board.army(ours), board.army(theirs)),
            facing_nearness: nearness(encounter.gap()),
            facing_parity: (encounter.gap() % 2) as f32,
            facing_near_home: home.to(theirs).map_or(0.0, nearness),
            facing_moves: f32::from(came_from.is_some()),
            facing_closes: gain(&|tile| tile.manhattan(ours) as f32),
            facing_comes: gain(&|tile| steps(home, tile)),
        }
    }
}

impl Tactics {
    pub(super) fn of(plan: &Plan, situation: &Situation<'_>) -> Self {
        let Some(Encounter { ours, theirs, came_from }) = situation.assessment().encounter else {
            return Self::default();
        };
        let (board, first) = (situation.board(), plan.action().as_move());
        let hit = first.filter(|mv| mv.to() == theirs).map(|mv| mv.sends(board.army(mv.from)));
        let (tile, army) = match first {
            Some(mv) if mv.from == ours => (mv.to(), arriving(board, mv.sends(board.army(ours)), mv.to())),
            Some(mv) if mv.to() == ours => (ours, board.army(ours) + mv.sends(board.army(mv.from))),
            _ => (ours, board.army(ours)),
        };
        let touches = f32::from(tile.manhattan(theirs) == 1);
        let heading = came_from.and_then(|from| generals_map::Move::between(from, theirs));
        let ahead = heading.and_then(|mv| board.size().step(theirs, mv.direction));
        Self {
            moves_facing: f32::from(first.is_some_and(|mv| mv.from == ours)),
            next_nearness: nearness(tile.manhattan(theirs)),
            next_touches: touches,
            next_touch_margin: touches * margin(army, board.army(theirs)),
            hits_stack: f32::from(hit.is_some()),
            hit_margin: hit.map_or(0.0, |army| margin(army, board.army(theirs))),
            next_head_start: (5.0 * (steps(&situation.home, theirs) - steps(&situation.home, tile))).clamp(-2.0, 2.0),
            next_in_the_way: ahead.map_or(0.0, |ahead| nearness(tile.manhattan(ahead))),
        }
    }
}

/// What is left of `sent` on `tile`.
fn arriving(board: &Board, sent: Army, tile: Tile) -> Army {
    if board.is_friendly(tile) { sent + board.army(tile) } else { (sent - board.army(tile)).max(0) }
}

/// From −1 to 1. It is steep where the two are about equal, as one army then decides a fight.
fn margin(ours: Army, theirs: Army) -> f32 {
    let lead = (ours - theirs) as f32;
    lead / (lead.abs() + 2.0 + 0.2 * theirs as f32)
}

fn nearness(steps: u32) -> f32 {
    3.0 / (3 + steps) as f32
}
