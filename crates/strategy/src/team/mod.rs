//! Team play. The [`Liaison`] talks to the ally and writes a [`Briefing`], on which three planners act.

mod briefing;
mod charge;
mod intelligence;
mod liaison;
mod muster;
mod offers;
mod pair;
mod rescue;

pub(crate) use self::briefing::Briefing;
pub(crate) use self::charge::Charge;
pub(crate) use self::liaison::{Liaison, NAME};
pub(crate) use self::muster::Muster;
pub(crate) use self::rescue::Rescue;
