//! Environments and their arrays, against the engine and the arena.

mod arrays;
mod features;
mod games;

use generals_arena::Player;
use generals_sparring::Style;

fn player(style: Style) -> Player {
    Player::new(style.name(), move |seed| style.agent(seed))
}
