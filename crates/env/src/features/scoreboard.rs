//! The numbers that come from the clock and the scoreboard.

use std::collections::VecDeque;

use generals_map::{Army, Side, growth};

use super::planes::army_scale;
use crate::view::View;

/// The turns over which the longer changes are taken.
const RECENT_TURNS: u32 = 10;
/// The turn, the number of opponents and the change that each count as 1.
const LATE_TURN: f32 = 1000.0;
const MOST_OPPONENTS: f32 = 7.0;
const LARGE_CHANGE: f32 = 100.0;

#[derive(Clone, Copy, Debug, Default)]
struct Holdings {
    army: Army,
    land: Army,
}

/// The scoreboard of one turn, by side.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    turn: u32,
    own: Holdings,
    allies: Holdings,
    enemies: Holdings,
    /// The opponent with the most army.
    strongest: Holdings,
    opponents: u32,
}

/// The totals of the last few turns, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Scoreboard {
    history: VecDeque<Totals>,
    can_build: bool,
}

impl Totals {
    fn of(view: &View<'_>) -> Self {
        let mut totals = Self { turn: view.board.turn(), ..Self::default() };
        for (seat, score) in view.scores.entries().filter(|(_, score)| !score.eliminated) {
            let holdings = Holdings { army: score.army, land: score.land.into() };
            let sum = match view.board.teams().side_of(Some(seat), view.seat) {
                Side::Mine => &mut totals.own,
                Side::Ally => &mut totals.allies,
                Side::Enemy | Side::Neutral => {
                    totals.opponents += 1;
                    totals.strongest = std::cmp::max_by_key(totals.strongest, holdings, |it| (it.army, it.land));
                    &mut totals.enemies
                }
            };
            *sum = Holdings { army: sum.army + holdings.army, land: sum.land + holdings.land };
        }
        totals
    }
}

impl Scoreboard {
    pub(super) fn observe(&mut self, view: &View<'_>) {
        let now = Totals::of(view);
        self.history.pop_back_if(|last| last.turn == now.turn);
        while self.history.pop_front_if(|then| now.turn - then.turn > RECENT_TURNS).is_some() {}
        self.history.push_back(now);
        self.can_build = view.rules.building;
    }

    /// Each is from −1 to 1.
    pub(super) fn numbers(&self) -> [(&'static str, f32); 23] {
        let now = self.history.back().copied().unwrap_or_default();
        let (last, recent) = (self.history.iter().nth_back(1).unwrap_or(&now), self.history.front().unwrap_or(&now));
        let lead = |own: Army, other: Army| (own - other) as f32 / (own + other).max(1) as f32;
        let change = |now: Army, then: Army| {
            let size = ((now - then).abs() as f32 / LARGE_CHANGE).sqrt().min(1.0);
            if now < then { -size } else { size }
        };
        [
            ("turn", (now.turn as f32 / LATE_TURN).min(1.0)),
            ("turn_of_round", (now.turn % growth::ROUND) as f32 / growth::ROUND as f32),
            ("odd_turn", (now.turn % 2) as f32),
            ("can_build", self.can_build.into()),
            ("opponents", (now.opponents as f32 / MOST_OPPONENTS).min(1.0)),
            ("own_army", army_scale(now.own.army)),
            ("own_land", army_scale(now.own.land)),
            ("ally_army", army_scale(now.allies.army)),
            ("ally_land", army_scale(now.allies.land)),
            ("enemy_army", army_scale(now.enemies.army)),
            ("enemy_land", army_scale(now.enemies.land)),
            ("strongest_army", army_scale(now.strongest.army)),
            ("strongest_land", army_scale(now.strongest.land)),
            ("army_lead", lead(now.own.army, now.strongest.army)),
            ("land_lead", lead(now.own.land, now.strongest.land)),
            ("own_army_change", change(now.own.army, last.own.army)),
            ("own_land_change", change(now.own.land, last.own.land)),
            ("enemy_army_change", change(now.enemies.army, last.enemies.army)),
            ("enemy_land_change", change(now.enemies.land, last.enemies.land)),
            ("own_army_trend", change(now.own.army, recent.own.army)),
            ("own_land_trend", change(now.own.land, recent.own.land)),
            ("enemy_army_trend", change(now.enemies.army, recent.enemies.army)),
            ("enemy_land_trend", change(now.enemies.land, recent.enemies.land)),
        ]
    }
}
