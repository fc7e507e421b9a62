//! Routes and outside options that can all be played, in any order.

use super::outside::Offer;
use super::route::Route;
use super::stakes::Stakes;
use crate::field::{Marks, Spot};

/// No two routes touch one spot unless it is shared, and nothing touches an offer's spots but offers of its group.
///
/// The one exception is a route from the previous plan, which may cross where the stack under way now stands.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    pub routes: Vec<Route>,
    /// Places in the list of offers.
    pub offers: Vec<usize>,
}

/// What is left of a route that lost a spot to another.
#[derive(Debug)]
pub(super) struct Stump {
    pub route: Route,
    /// How many of its moves come before the loss.
    pub intact: usize,
}

impl Stump {
    /// The part of the route that is still of use as it is.
    pub(super) fn cut(&self) -> Option<Route> {
        self.route.cut(self.intact)
    }
}

impl Pool {
    /// Sets `marks` to the spots that a new route must keep off.
    pub(super) fn mark_used(&self, marks: &mut Marks, stakes: &Stakes, offers: &[Offer]) {
        marks.clear();
        for route in &self.routes {
            mark_route(route, marks, stakes);
        }
        for &spot in self.offers.iter().flat_map(|&offer| &offers[offer].spots) {
            marks.insert(spot);
        }
    }

    /// Adds `route`, and takes out all that is in its way.
    pub(super) fn add_route(
        &mut self,
        route: Route,
        marks: &mut Marks,
        stakes: &Stakes,
        offers: &[Offer],
    ) -> Vec<Stump> {
        marks.clear();
        mark_route(&route, marks, stakes);
        let stumps = self.evict_routes(marks);
        if !self.offers.is_empty() {
            route.spots().for_each(|spot| _ = marks.insert(spot));
            self.offers.retain(|&offer| !touches(&offers[offer].spots, marks));
        }
        self.routes.push(route);
        stumps
    }

    /// Adds the offers at `added`, which are of one group, and takes out all that is in their way.
    pub(super) fn add_offers(&mut self, added: &[usize], marks: &mut Marks, offers: &[Offer]) -> Vec<Stump> {
        marks.clear();
        added.iter().flat_map(|&offer| &offers[offer].spots).for_each(|&spot| _ = marks.insert(spot));
        let is_sibling = |offer: usize| added.iter().any(|&new| offers[new].group == offers[offer].group);
        self.offers
            .retain(|&offer| !added.contains(&offer) && (is_sibling(offer) || !touches(&offers[offer].spots, marks)));
        self.offers.extend(added);
        self.evict_routes(marks)
    }

    fn evict_routes(&mut self, marks: &Marks) -> Vec<Stump> {
        let mut stumps = Vec::new();
        self.routes.retain(|route| {
            let intact = route.moves_before(marks);
            let is_whole = intact == route.steps().len();
            stumps.extend((!is_whole).then(|| Stump { route: route.clone(), intact }));
            is_whole
        });
        stumps
    }
}

pub(super) fn mark_route(route: &Route, marks: &mut Marks, stakes: &Stakes) {
    route.spots().filter(|&spot| !stakes.on[spot].shared).for_each(|spot| _ = marks.insert(spot));
}

fn touches(spots: &[Spot], marks: &Marks) -> bool {
    spots.iter().any(|&spot| marks.contains(spot))
}
