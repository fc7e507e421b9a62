use generals_combat::HiddenStack;
use generals_game::GameInfo;
use generals_map::{Army, Budget, Distances, TileSet};
use generals_topology::{Topology, Zone};

use super::sentry::Sentry;
use crate::danger::Danger;
use crate::{Plan, Planner, Proposals, Situation};

const NAME: &str = "flank";

/// Keeps the general defensible against the stack that the target has likely gathered in fog.
#[derive(Default)]
pub(super) struct Flank {
    topology: Option<Topology>,
    sentry: Sentry,
}

impl Planner for Flank {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&mut self, _game: &GameInfo, _seed: u64) {
        *self = Self::default();
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (belief, params, home) = (situation.belief(), situation.params(), situation.general());
        let Some(target) = &situation.target else { return };
        // A threat that we can see, or an attack of our own, comes before one that we only suspect.
        let is_engaged = !proposals.plans().is_empty() || situation.under_way().is_some_and(Plan::goes_for_general);
        if is_engaged || target.opponent.first_contact().is_none() {
            return;
        }
        let topology = self.topology.get_or_insert_with(|| Topology::of(belief.board(), home, target.tile));
        topology.update(belief.board(), home, target.tile);
        let theirs = situation.board().land(target.opponent.seat());
        let fog = situation.open - *belief.visible();
        let reach = Distances::within(belief.board().size(), &(theirs & fog), &fog, params.flank_reach as u32);
        let lairs = reach.reached().iter().copied().collect::<TileSet>() - topology.tiles_in(Zone::Core);
        let caution =
            if target.opponent.has_seen_our_general() { params.exposed_caution } else { params.hidden_caution };
        let army = (caution * target.opponent.likely_stack() as f32) as Army;
        let hidden = vec![HiddenStack::new(target.opponent.seat(), army, lairs)];
        let danger = Danger { board: situation.danger.board.clone(), hidden, horizon: params.flank_horizon as u32 };
        self.sentry.watch(NAME, &danger, situation, proposals, budget);
    }
}
