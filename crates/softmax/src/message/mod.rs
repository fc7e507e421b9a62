//! The league's JSON messages, as releases 0.3 and 0.7 write them.
//!
//! ```
//! use generals_softmax::message::ServerMessage;
//!
//! let text = r#"{"type":"hello","slot":1,"height":18,"width":20,"players":["Red","Blue"],"ruleset":"classic"}"#;
//! let ServerMessage::Hello(hello) = ServerMessage::parse(text)? else { unreachable!() };
//! assert_eq!(hello.players[hello.seat], "Blue");
//! # Ok::<(), generals_softmax::message::MessageError>(())
//! ```

mod ending;
mod from_client;
mod hello;
mod lenient;
mod prompt;
mod social;

use generals_game::{ActionError, MAX_TURNS, Release};
use generals_map::{GridsError, SeatCountError, Size, SizeError};
use serde::{Deserialize, Serialize};

use self::ending::FinalJson;
pub use self::ending::{Final, GameResult};
pub use self::from_client::ClientMessage;
pub(crate) use self::from_client::read_action;
pub use self::hello::Hello;
use self::hello::HelloJson;
pub use self::prompt::Prompt;
use self::prompt::PromptJson;
pub use self::social::{Chat, Event, Mail, Mailbox, Rating, Ratings};

/// The longest message that is read from a server, in bytes.
pub const MAX_MESSAGE_BYTES: usize = 4 << 20;

const PROTOCOL_VERSION: u32 = 1;

/// What a server sends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerMessage {
    /// The first message of every connection.
    Hello(Hello),
    /// One turn as one seat sees it.
    Observation(Box<Prompt>),
    /// The server rejected a message, in these words. The turn can still be answered.
    Error(String),
    /// The game is over.
    Final(Box<Final>),
    /// The game could not be completed.
    Failure,
    /// A message of this type, which no known release sends.
    Unknown(String),
}

/// Why a text is not a message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    /// It is longer than [`MAX_MESSAGE_BYTES`].
    #[error("the message is past the limit of {} MiB", MAX_MESSAGE_BYTES >> 20)]
    TooLong,
    /// It is not a JSON object.
    #[error("the message is not a JSON object")]
    NotAnObject,
    /// Its JSON is broken, or a field is missing or of the wrong type.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// The board is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// There are too few or too many players.
    #[error(transparent)]
    Seats(#[from] SeatCountError),
    /// The grids are not a board.
    #[error(transparent)]
    Grids(#[from] GridsError),
    /// A grid is not of the size that the message states.
    #[error("a grid is {found}, but the board is {stated}")]
    #[non_exhaustive]
    GridSize {
        /// The size of the grid.
        found: Size,
        /// The size that the message states.
        stated: Size,
    },
    /// The turn is past [`MAX_TURNS`].
    #[error("turn {0} is past the limit of {MAX_TURNS}")]
    Turn(u32),
    /// This field holds a value that no game can have.
    #[error("{0} does not fit the game")]
    Impossible(&'static str),
    /// One of an action's five numbers is out of range.
    #[error(transparent)]
    Action(#[from] ActionError),
    /// The action is a build, and the rules have none.
    #[error("castles cannot be built under the classic ruleset")]
    NoBuilding,
}

impl ServerMessage {
    /// Reads a message of any release. Takes O(length).
    ///
    /// Unknown fields are ignored. So is a part that play does not depend on, such as a chat line or a result, when
    /// it cannot be read.
    ///
    /// # Errors
    ///
    /// If `text` is not a JSON object with a `type`, or is a `hello` or an `observation` that describes no game.
    /// Also if it is past a limit: 4 MiB, 64 × 64 tiles, 16 seats or turn 50,002.
    pub fn parse(text: &str) -> Result<Self, MessageError> {
        // Reading the type first spares the grids the buffering that serde does for a tagged enum.
        let Envelope { kind, message } = Envelope::read(text)?;
        Ok(match kind.as_str() {
            "hello" => Self::Hello(read_object::<HelloJson>(text)?.try_into()?),
            "observation" => Self::Observation(Box::new(read_object::<PromptJson>(text)?.try_into()?)),
            "error" => Self::Error(message),
            "final" => Self::Final(Box::new(read_object::<FinalJson>(text)?.into())),
            "failure" => Self::Failure,
            _ => Self::Unknown(kind),
        })
    }

    /// The message with the fields that `release` gives it.
    pub fn to_json(&self, release: Release) -> String {
        let current = release != Release::V0_3;
        match self {
            Self::Hello(hello) => write_object("hello", HelloJson::new(hello, current)),
            Self::Observation(prompt) => write_object("observation", PromptJson::new(prompt, current)),
            Self::Error(message) => write_object("error", serde_json::json!({ "message": message })),
            Self::Final(ending) => write_object("final", FinalJson::new(ending, current)),
            Self::Failure => write_object("failure", FinalJson::new(&Final::default(), current)),
            Self::Unknown(kind) => write_object(kind, ()),
        }
    }
}

#[derive(Deserialize)]
struct Envelope {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default, deserialize_with = "lenient::or_default")]
    message: String,
}

impl Envelope {
    fn read(text: &str) -> Result<Self, MessageError> {
        // The league writes the type first, which saves a pass over the only messages that are long.
        if text.starts_with(r#"{"type":"observation","#) {
            return Ok(Self { kind: "observation".to_owned(), message: String::new() });
        }
        read_object(text)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ruleset {
    Classic,
    BuildCastles,
}

impl Ruleset {
    fn new(building: bool) -> Self {
        if building { Self::BuildCastles } else { Self::Classic }
    }
}

fn read_object<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, MessageError> {
    if text.len() > MAX_MESSAGE_BYTES {
        return Err(MessageError::TooLong);
    }
    // Serde would also read a struct from a list of its fields.
    if !text.trim_start().starts_with('{') {
        return Err(MessageError::NotAnObject);
    }
    Ok(serde_json::from_str(text)?)
}

fn write_object(kind: &str, body: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Tagged<'a, T> {
        #[serde(rename = "type")]
        kind: &'a str,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_string(&Tagged { kind, body }).expect("a message is an object with string keys")
}
