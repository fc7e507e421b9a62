//! Play that is exact, and so does not go before the judge.

mod brace;
mod defend;
mod finish;
mod guard;
mod kill;
mod open;
mod posts;
mod sweep;

pub(crate) use self::brace::Brace;
pub(crate) use self::defend::Defend;
pub(crate) use self::finish::Finish;
pub(crate) use self::guard::Guard;
pub(crate) use self::kill::Kill;
pub(crate) use self::open::Open;
pub(crate) use self::posts::Clearance;
use generals_map::Board;

use crate::{Plan, Priority, Proposals};

/// A forced kill, or else a defence that cannot wait, or else a settled plan, such as the opening.
/// Among equals it is the most valuable, and then the earliest.
pub(crate) fn choose<'a>(proposals: &'a Proposals, board: &Board) -> Option<&'a Plan> {
    let is_due = |plan: &&Plan| plan.deadline.is_none_or(|deadline| deadline <= board.turn());
    let is_forced = |plan: &&Plan| plan.priority > Priority::Ordinary;
    let forced = proposals.plans().iter().filter(is_forced).filter(is_due).filter(|plan| plan.can_start(board));
    forced.reduce(|best, plan| if (plan.priority, plan.value) > (best.priority, best.value) { plan } else { best })
}
