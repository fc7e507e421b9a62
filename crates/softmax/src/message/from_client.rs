use generals_game::{Action, GameInfo};
use serde::{Deserialize, Serialize};

use super::{MessageError, read_object};

/// What a player sends. Release 0.3 takes only actions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClientMessage {
    /// The answer to an observation.
    Action {
        /// The turn of that observation.
        turn: u32,
        /// What to do.
        action: Action,
    },
    /// Gives up a free-for-all.
    Surrender,
    /// Says something, once a turn at most.
    Chat {
        /// A seat, or −2 for everybody.
        target: i64,
        /// Up to 140 characters.
        text: String,
    },
    /// Discards the oldest entries of the mailbox.
    Mailbox {
        /// How many, up to 101.
        count: u32,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum ClientJson {
    Action { turn: u32, action: [i64; 5] },
    // Serde lets a unit variant have any fields.
    Surrender {},
    Chat { target: i64, text: String },
    Mailbox { count: u32 },
}

impl ClientMessage {
    /// Reads a message from a player of `game`, as strictly as the league does.
    ///
    /// # Errors
    ///
    /// If a key is missing or extra, or an action is not five integers that are in range for `game`.
    pub fn parse(text: &str, game: &GameInfo) -> Result<Self, MessageError> {
        Ok(match read_object(text)? {
            ClientJson::Action { turn, action } => Self::Action { turn, action: read_action(action, game)? },
            ClientJson::Surrender {} => Self::Surrender,
            ClientJson::Chat { target, text } => Self::Chat { target, text },
            ClientJson::Mailbox { count } => Self::Mailbox { count },
        })
    }

    /// The message as the league expects it.
    #[expect(clippy::missing_panics_doc, reason = "numbers and strings always serialise")]
    pub fn to_json(&self) -> String {
        let json = match self.clone() {
            Self::Action { turn, action } => ClientJson::Action { turn, action: action.encode() },
            Self::Surrender => ClientJson::Surrender {},
            Self::Chat { target, text } => ClientJson::Chat { target, text },
            Self::Mailbox { count } => ClientJson::Mailbox { count },
        };
        serde_json::to_string(&json).expect("a message is an object with string keys")
    }
}

/// The action that five integers stand for, if the league would accept it in `game`.
pub(crate) fn read_action(numbers: [i64; 5], game: &GameInfo) -> Result<Action, MessageError> {
    match Action::decode(numbers, game.size)? {
        Action::Build(_) if !game.rules.building => Err(MessageError::NoBuilding),
        action => Ok(action),
    }
}
