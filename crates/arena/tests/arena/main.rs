//! The arena through its public interface.

mod contests;
mod downfalls;
#[cfg(unix)]
mod equals;
mod formats;
#[cfg(unix)]
mod identity;
mod maps;
mod outputs;
#[cfg(unix)]
mod outside;
mod players;
mod replays;
mod reports;
mod results;
mod statistics;
mod teams;
mod tuning;

use std::fmt::{Debug, Display};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use generals_arena::{Conditions, Maps, Player};
use generals_sparring::Style;
use tempfile::TempDir;

/// A scratch folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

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

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// `text` in the ways that people save it.
fn as_people_save(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let spaced = format!("\n{}  \n", text.replace('\n', "\n\n"));
    [gzip(text.as_bytes()), gzip(windows.as_bytes()), windows.into(), spaced.into(), text.trim_end().into()]
}

#[track_caller]
fn assert_refused(result: Result<impl Debug, impl Display>, cause: &str) {
    let message = result.expect_err(cause).to_string();
    assert!(message.contains(cause), "{message}");
}
