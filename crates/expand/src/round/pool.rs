//! Routes that can all be played, in any order.

use super::route::Route;
use super::stakes::Stakes;
use crate::field::Marks;

/// No two routes touch one spot unless it is shared.
///
/// The one exception is a route from the previous plan, which may cross where the stack under way now stands.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    pub routes: Vec<Route>,
}

/// What is left of a route that lost a spot to another.
#[derive(Debug)]
pub(super) struct EvictedRoute {
    pub route: Route,
    /// How many of its moves come before the loss.
    pub intact: usize,
}

impl Pool {
    /// Sets `marks` to the spots that a new route must keep off.
    pub(super) fn mark_used(&self, marks: &mut Marks, stakes: &Stakes) {
        marks.clear();
        for route in &self.routes {
            mark_route(route, marks, stakes);
        }
    }

    /// Adds `route`, and takes out all that is in its way.
    pub(super) fn add_route(&mut self, route: Route, marks: &mut Marks, stakes: &Stakes) -> Vec<EvictedRoute> {
        marks.clear();
        mark_route(&route, marks, stakes);
        let mut evicted = Vec::new();
        self.routes.retain(|route| {
            let intact = route.moves_before(marks);
            let is_whole = intact == route.steps().len();
            evicted.extend((!is_whole).then(|| EvictedRoute { route: route.clone(), intact }));
            is_whole
        });
        self.routes.push(route);
        evicted
    }
}

pub(super) fn mark_route(route: &Route, marks: &mut Marks, stakes: &Stakes) {
    route.spots().filter(|&spot| !stakes.on[spot].shared).for_each(|spot| _ = marks.insert(spot));
}
