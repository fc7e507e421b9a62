use generals_game::GameInfo;
use generals_map::{Seat, SeatMap, Size};
use serde::{Deserialize, Serialize};

use super::social::RatingsJson;
use super::{MessageError, PROTOCOL_VERSION, Ratings, Ruleset, lenient};

/// The `hello` message: which game a connection belongs to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hello {
    /// The player's own seat.
    pub seat: Seat,
    /// The size of the board.
    pub size: Size,
    /// The name in each seat.
    pub players: SeatMap<String>,
    /// Whether castles can be built.
    pub building: bool,
    /// The players' ratings, if the league gives them.
    pub ratings: Option<Ratings>,
}

impl Hello {
    /// The greeting for the seat of `game`.
    pub fn new(game: &GameInfo, players: SeatMap<String>) -> Self {
        Self { seat: game.seat, size: game.size, players, building: game.rules.building, ratings: None }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct HelloJson {
    #[serde(skip_deserializing)]
    protocol_version: u32,
    slot: Seat,
    height: usize,
    width: usize,
    #[serde(deserialize_with = "lenient::names")]
    players: Vec<String>,
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    player_ratings: Option<RatingsJson>,
    ruleset: Ruleset,
}

impl HelloJson {
    pub(super) fn new(hello: &Hello, current: bool) -> Self {
        Self {
            protocol_version: PROTOCOL_VERSION,
            slot: hello.seat,
            height: hello.size.height(),
            width: hello.size.width(),
            players: hello.players.values().to_vec(),
            player_ratings: current.then(|| RatingsJson(hello.ratings.clone())),
            ruleset: Ruleset::new(hello.building),
        }
    }
}

impl TryFrom<HelloJson> for Hello {
    type Error = MessageError;

    fn try_from(json: HelloJson) -> Result<Self, MessageError> {
        let players = SeatMap::try_from(json.players)?;
        players.get(json.slot).ok_or(MessageError::Impossible("slot"))?;
        Ok(Self {
            seat: json.slot,
            size: Size::new(json.height, json.width)?,
            players,
            building: json.ruleset == Ruleset::BuildCastles,
            ratings: json.player_ratings.unwrap_or_default().0,
        })
    }
}
