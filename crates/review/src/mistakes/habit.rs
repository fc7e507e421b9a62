use std::collections::BTreeMap;

use serde::Serialize;

use super::{Mistake, MistakeKind, Review};

/// The mistakes of one kind in several reviews.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Habit {
    /// Their kind.
    pub kind: MistakeKind,
    /// How many there are.
    pub count: usize,
    /// The points that they cost, for each game reviewed.
    pub cost_per_game: f32,
    /// The costliest of them.
    pub worst: Mistake,
    /// The place of its review among those given.
    pub worst_review: usize,
}

impl Habit {
    /// The habits that `reviews` show, the costliest first.
    pub fn of(reviews: &[Review]) -> Vec<Self> {
        let mut by_kind = BTreeMap::<MistakeKind, Self>::new();
        for (place, review) in reviews.iter().enumerate() {
            for mistake @ &Mistake { kind, cost, .. } in &review.mistakes {
                let first = || Self { kind, count: 0, cost_per_game: 0.0, worst: mistake.clone(), worst_review: place };
                let habit = by_kind.entry(kind).or_insert_with(first);
                habit.count += 1;
                habit.cost_per_game += cost / reviews.len() as f32;
                if cost > habit.worst.cost {
                    (habit.worst, habit.worst_review) = (mistake.clone(), place);
                }
            }
        }
        let mut habits: Vec<Self> = by_kind.into_values().collect();
        habits.sort_by(|one, other| other.cost_per_game.total_cmp(&one.cost_per_game));
        habits
    }
}
