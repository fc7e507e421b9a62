//! The viewer through its public interface. `tests/browser` has the tests of the page itself.

mod hosting;
mod pages;

use generals_arena::{Conditions, Player};
use generals_game::Variant;
use generals_sparring::Style;

fn sparring(style: Style) -> Player {
    Player::new(style.name(), move |seed| style.agent(seed))
}

/// With no deadline, so that a busy machine changes nothing.
fn conditions(variant: Variant, max_turns: u32) -> Conditions {
    let mut conditions = Conditions::default();
    conditions.variant = variant;
    conditions.seed = 2;
    conditions.max_turns = Some(max_turns);
    conditions.deadline = None;
    conditions
}
