//! The file from which a search goes on.

use std::collections::HashSet;
use std::path::Path;

use generals_files::{FileError, Header, Output};
use generals_game::{ParamSpec, ParamTable};
use serde::{Deserialize, Serialize};

use super::spsa::Progress;
use super::{Spsa, Tuning};
use crate::contest::{describe_difference, warn_of_unrecorded};
use crate::{Meeting, Player, Settings};

const FORMAT: &str = "generals-tuning";
const VERSION: u64 = 1;

/// What is saved after each step.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    format: String,
    version: u64,
    settings: TuningSettings,
    /// A checksum of the players' default parameters. It tells a new release of a bot from other values given to it.
    #[serde(default)]
    defaults: Option<u32>,
    /// The range of each tuned parameter, of which the saved values are shares.
    #[serde(default)]
    ranges: Vec<[f64; 2]>,
    progress: Progress,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct TuningSettings {
    #[serde(flatten)]
    games: Settings,
    tuned: Vec<String>,
    maps_per_step: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placeholders: Vec<String>,
}

/// A checkpoint has to match the search that is asked for.
impl Tuning {
    /// The tuned player, and then the pool.
    fn players(&self) -> Vec<Player> {
        std::iter::once(&self.player).chain(&self.pool).cloned().collect()
    }

    /// Takes `search` to where the checkpoint at `path` stands, unless that is empty.
    pub(super) fn resume(&self, path: &Path, search: &mut Spsa) -> Result<(), FileError> {
        let text = generals_files::read_text(path)?;
        let malformed = |error| FileError::json(path, &error);
        if text.is_empty() {
            return Ok(());
        }
        let fault = |cause: String| FileError::new(path, cause);
        serde_json::from_str::<Header>(&text).map_err(malformed)?.expect(FORMAT, VERSION).map_err(fault)?;
        let saved: Checkpoint = serde_json::from_str(&text).map_err(malformed)?;

        let mut wanted = self.settings(search);
        let unrecorded = wanted.games.keep_files_of(&saved.settings.games);
        let is_new_bot =
            saved.defaults != Some(self.defaults()) && self.allow_for_new_bot(&mut wanted, &saved.settings);
        if saved.settings != wanted {
            return Err(fault(describe_difference(&saved.settings, &wanted)));
        }
        if !search.resume(&saved.progress, &saved.settings.tuned, &saved.ranges) {
            return Err(fault("it does not have one value for each tuned parameter".to_owned()));
        }
        warn_of_unrecorded(path, &unrecorded);
        if is_new_bot {
            tracing::warn!("{}", fault(describe_new_bot(&saved.settings.tuned, search)));
        }
        Ok(())
    }

    pub(super) fn save(&self, file: &mut Output, search: &Spsa) -> Result<(), FileError> {
        let saved = Checkpoint {
            format: FORMAT.to_owned(),
            version: VERSION,
            settings: self.settings(search),
            defaults: Some(self.defaults()),
            ranges: search.tuned().iter().map(|spec| [spec.min, spec.max]).collect(),
            progress: search.progress.clone(),
        };
        let json = serde_json::to_string_pretty(&saved).map_err(|error| FileError::new(file.path(), error))?;
        file.replace(generals_game::text::escape_controls(&json).as_bytes())
    }

    fn settings(&self, search: &Spsa) -> TuningSettings {
        TuningSettings {
            games: Settings::new(Meeting::Match, &self.players(), &self.conditions),
            tuned: search.tuned().iter().map(|spec| spec.name.to_owned()).collect(),
            maps_per_step: self.maps_per_step,
            placeholders: self.player.placeholders().iter().map(ToString::to_string).collect(),
        }
    }

    fn defaults(&self) -> u32 {
        let tables = std::iter::once(&self.player).chain(&self.pool).filter_map(Player::params);
        let words =
            |(spec, _): (&ParamSpec, f64)| [crc32fast::hash(spec.name.as_bytes()), (spec.default as f32).to_bits()];
        generals_replay::checksum_of_words(tables.flat_map(ParamTable::entries).flat_map(words))
    }

    /// Takes over from `saved` what a new table of parameters explains, and tells whether the tables differ.
    fn allow_for_new_bot(&self, wanted: &mut TuningSettings, saved: &TuningSettings) -> bool {
        let mut is_new = false;
        let pairs = wanted.games.players.iter_mut().zip(&saved.games.players);
        for ((here, there), _) in pairs.zip(self.players()).filter(|(_, player)| !player.is_outside()) {
            is_new |= std::mem::replace(&mut here.params, there.params) != there.params;
        }
        // The table decides the order of the names, and with none chosen the names too.
        let is_known = |name: &&String| self.player.params().is_some_and(|table| table.get(name).is_ok());
        let is_same_choice =
            saved.tuned.iter().filter(is_known).collect::<HashSet<_>>() == wanted.tuned.iter().collect();
        if is_new && (self.names.is_empty() || is_same_choice) {
            wanted.tuned.clone_from(&saved.tuned);
        }
        is_new
    }
}

fn describe_new_bot(saved_names: &[String], search: &Spsa) -> String {
    let is_in_use = |name: &str| search.tuned().iter().any(|spec| spec.name == name);
    let retired: Vec<&str> = saved_names.iter().map(String::as_str).filter(|name| !is_in_use(name)).collect();
    let names = search.tuned().iter().map(|spec| spec.name);
    let new: Vec<&str> = names.filter(|name| saved_names.iter().all(|saved| saved != name)).collect();
    let mut parts = vec!["the bot has changed since it was written, and the search goes on from its point".to_owned()];
    for (label, names) in [("retired", retired), ("new", new)] {
        parts.extend((!names.is_empty()).then(|| format!("these parameters are {label}: {}", names.join(", "))));
    }
    parts.join("; ")
}
