use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use generals_files::FileError;
use generals_game::{ParamTable, Release, Variant, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Meeting;
use crate::{Conditions, Maps, Player};

/// All that decides a contest's games. Results can be added together only if their settings are equal.
///
/// The number of games, the shard and the jobs are not among them, so a contest can be split or carried further.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// How the players meet.
    pub meeting: Meeting,
    /// Who plays.
    pub players: Vec<Entrant>,
    /// The kind of game.
    pub variant: Variant,
    /// The release of the league.
    #[serde(rename = "league")]
    pub release: Release,
    /// The seed of the whole contest.
    pub seed: u64,
    /// A checksum of the maps, if they came from a file.
    pub maps: Option<u32>,
    /// The turn cap.
    pub max_turns: u32,
    /// The milliseconds that an outside bot has for a reply, if there is such a bot and a limit.
    pub deadline_ms: Option<u64>,
    /// The milliseconds that it has to start, if not the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub startup_ms: Option<u64>,
    /// The seats or teams in a game.
    pub sides: usize,
    /// How many in a hundred of the signals between allies are lost, if any are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chat_loss_percent: Option<u8>,
}

/// A player, as its results name it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// The text that it was read from.
    pub name: String,
    /// A checksum of the values of its parameters, which a file can change under the same name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub params: Option<u32>,
    /// A checksum of each other file that it names, such as a judge, a script or a program.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, u32>,
    /// Whether it saw through fog, so that its results say nothing of fair play.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fog_off: bool,
}

impl Settings {
    pub(crate) fn new(meeting: Meeting, players: &[Player], conditions: &Conditions) -> Self {
        let timed = players.iter().any(Player::is_outside);
        Self {
            meeting,
            players: players.iter().map(Entrant::of).collect(),
            variant: conditions.variant,
            release: conditions.release,
            seed: conditions.seed,
            maps: conditions.maps.as_ref().map(Maps::checksum),
            max_turns: conditions.rules().max_turns,
            deadline_ms: conditions.deadline.filter(|_| timed).map(|deadline| deadline.as_millis() as u64),
            startup_ms: conditions.startup.filter(|_| timed).map(|startup| startup.as_millis() as u64),
            sides: conditions.side_count(),
            chat_loss_percent: Some(conditions.chat_loss_percent).filter(|&percent| percent > 0),
        }
    }

    /// Leaves out the files that `stored` has no record of, and gives their names. They are outputs of the bot that did
    /// not exist then, or the record is older than the checksums.
    pub(crate) fn keep_files_of(&mut self, stored: &Self) -> Vec<String> {
        let mut unrecorded = Vec::new();
        for (here, there) in self.players.iter_mut().zip(&stored.players) {
            unrecorded
                .extend(here.files.extract_if(.., |file, _| !there.files.contains_key(file)).map(|(file, _)| file));
        }
        unrecorded
    }
}

impl Entrant {
    /// All that tells `player` from any other.
    pub fn of(player: &Player) -> Self {
        let checksum = |table: &ParamTable| {
            generals_replay::checksum_of_words(table.entries().map(|(_, value)| (value as f32).to_bits()))
        };
        Self {
            name: player.name().to_owned(),
            params: player.params().map(checksum),
            files: player.checksums(),
            fog_off: player.sees_through_fog(),
        }
    }
}

/// The name, with a label if it saw through fog.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", text::printable(&self.name), if self.fog_off { " [no fog]" } else { "" })
    }
}

/// Says that the file at `path` goes on, though it cannot show that `files` are as they were.
pub(crate) fn warn_of_unrecorded(path: &Path, files: &[String]) {
    if !files.is_empty() {
        let cause = format!("it has no checksum of {files:?}; begin a new file if the bot has changed");
        tracing::warn!("{}", FileError::new(path, cause));
    }
}

/// Says in which fields the settings in a file differ from those `wanted`.
pub(crate) fn describe_difference(stored: &impl Serialize, wanted: &impl Serialize) -> String {
    let [stored, wanted] = [serde_json::to_value(stored), serde_json::to_value(wanted)].map(Result::unwrap_or_default);
    format!("it was written with other settings: {}", differences("", &stored, &wanted).join("; "))
}

fn differences(field: &str, stored: &Value, wanted: &Value) -> Vec<String> {
    let within = |part: &str| if field.is_empty() { part.to_owned() } else { format!("{field}.{part}") };
    match (stored, wanted) {
        _ if stored == wanted => Vec::new(),
        (Value::Object(there), _) if field.ends_with("files") => {
            let changed = there.keys().filter(|&file| stored[file] != wanted[file]);
            changed.map(|file| format!("the file {file:?} has changed")).collect()
        }
        // Whatever else differs between two players follows from their names.
        _ if stored["name"] != wanted["name"] => differences(field, &stored["name"], &wanted["name"]),
        (Value::Object(there), Value::Object(here)) => {
            let keys = there.keys().chain(here.keys().filter(|&key| !there.contains_key(key)));
            keys.flat_map(|key| differences(&within(key), &stored[key], &wanted[key])).collect()
        }
        (Value::Array(there), Value::Array(here)) => (0..there.len().max(here.len()))
            .flat_map(|index| differences(&format!("{field}[{index}]"), &stored[index], &wanted[index]))
            .collect(),
        _ => vec![format!("{field} is {stored} there and {wanted} here")],
    }
}
