use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use generals_files::{FileError, Output};
use generals_game::Rules;
use generals_map::Seat;
use generals_softmax::timeout_on;

use crate::{Conditions, Player};

/// The most of a player's name that goes into its log's.
const NAME_LETTERS: usize = 40;

/// How the outside bots of one game are treated.
#[derive(Clone, Debug, Default)]
pub(crate) struct BotSettings {
    pub(super) deadline: Option<Duration>,
    pub(super) startup: Option<Duration>,
    pub(super) explain: bool,
    /// Whether the player has replied in an earlier game, which shows that its command runs.
    pub(super) is_proven: bool,
    /// The folder of the logs, and what their names call this game.
    pub(super) logs: Option<(PathBuf, String)>,
}

impl BotSettings {
    pub(crate) fn new(conditions: &Conditions, game: &str) -> Self {
        let Conditions { deadline, startup, explain, .. } = *conditions;
        let logs = conditions.logs.clone().map(|folder| (folder, game.to_owned()));
        Self { deadline, startup, explain, is_proven: false, logs }
    }

    /// For a game that is of no contest, and so has no number.
    pub(super) fn of_lone_game(conditions: &Conditions) -> Self {
        Self::new(conditions, &format!("seed-{}", conditions.seed))
    }

    /// The time for the reply on `turn`, if it is limited, and is to be no less than `least`.
    pub(super) fn timeout(&self, turn: u32, rules: &Rules, least: Option<Duration>) -> Option<Duration> {
        self.deadline.map(|usual| timeout_on(turn, rules, usual).max(least.unwrap_or_default()))
    }

    pub(super) fn open_log(&self, player: &Player, seat: Seat) -> Result<Option<Output>, FileError> {
        let Some((folder, game)) = &self.logs else { return Ok(None) };
        fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
        let words = player.name().split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        // The end of a command tells bots apart better than its start.
        let name = words.collect::<Vec<_>>().join("_");
        let name = &name[name.len().saturating_sub(NAME_LETTERS)..];
        Output::fresh(folder, &format!("{game}-{seat}-{name}"), "log").map(Some)
    }
}
