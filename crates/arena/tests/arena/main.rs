//! The arena through its public interface.

mod contests;
#[cfg(unix)]
mod equals;
mod formats;
#[cfg(unix)]
mod identity;
mod maps;
#[cfg(unix)]
mod outside;
mod players;
mod results;
mod teams;
mod tuning;

use std::path::{Path, PathBuf};

use generals_arena::{Conditions, Maps, Player};
use generals_sparring::Style;
use generals_testkit::assert_refused;
use generals_testkit::files::{Folder, as_people_save};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn sparring(style: Style) -> Player {
    Player::new(style.name(), move |seed| style.agent(seed))
}

fn capped(max_turns: u32) -> Conditions {
    let mut conditions = Conditions::default();
    conditions.max_turns = Some(max_turns);
    conditions
}

/// Games that start from a text position.
fn starting_from(position: &str, max_turns: u32) -> Conditions {
    let mut conditions = capped(max_turns);
    conditions.maps = Some(Maps::load(&Folder::new().file("position.txt", position)).unwrap());
    conditions
}
