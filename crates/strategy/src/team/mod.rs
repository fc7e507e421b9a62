//! Team play. The [`AllyChannel`] talks to the ally and writes a briefing, on which three planners act.

mod channel;
mod charge;
mod intelligence;
mod muster;
mod offers;
mod pair;
mod rescue;

pub(crate) use self::channel::{AllyChannel, NAME};
pub(crate) use self::charge::Charge;
pub(crate) use self::muster::Muster;
pub(crate) use self::rescue::Rescue;
