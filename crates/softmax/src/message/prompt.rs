use std::time::Duration;

use generals_game::{GameInfo, MAX_TURNS, Observation, Release, Rules, Score, build_prices};
use generals_map::{Army, Board, Grids, MapMatrix, Seat, SeatMap, Size, Teams};
use serde::{Deserialize, Serialize};

use super::social::RatingsJson;
use super::{Chat, Event, Mailbox, MessageError, PROTOCOL_VERSION, Ratings, Ruleset, lenient};
use crate::sides;

/// A longer timeout is read as this, so that adding one to a clock never overflows.
const LONGEST_TIMEOUT: Duration = Duration::from_hours(24);

/// The `observation` message: one turn as one seat sees it, and how long it has to answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt {
    /// What the seat sees.
    pub observation: Observation,
    /// The rules in force, as far as the message tells them.
    ///
    /// They are release 0.3's only if it has no `afk_warning` and the turn cap is at most 1,200.
    pub rules: Rules,
    /// The time allowed for an answer.
    pub timeout: Duration,
    /// The name in each seat.
    pub players: SeatMap<String>,
    /// The players' ratings, if the league gives them.
    pub ratings: Option<Ratings>,
    /// The seat's unread mail.
    pub mailbox: Mailbox,
    /// The latest public chat.
    pub chats: Vec<Chat>,
    /// The latest announcements. The captures among them are in the observation too.
    pub events: Vec<Event>,
}

impl Prompt {
    /// The message that shows `observation` and announces its captures.
    pub fn new(observation: Observation, rules: Rules, players: SeatMap<String>, timeout: Duration) -> Self {
        let events = observation.captures.iter().map(|&capture| Event::capture(capture, &players)).collect();
        let (mailbox, chats) = Default::default();
        Self { observation, rules, timeout, players, ratings: None, mailbox, chats, events }
    }

    /// What an agent is told before its first observation.
    pub fn game(&self) -> GameInfo {
        GameInfo::new(self.rules, &self.observation.board)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct PromptJson {
    #[serde(skip_deserializing)]
    protocol_version: u32,
    slot: Seat,
    turn: u32,
    ruleset: Ruleset,
    last_move_executed: Option<bool>,
    last_build_executed: Option<bool>,
    #[serde(default)]
    eliminated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    afk_warning: Option<bool>,
    height: usize,
    width: usize,
    #[serde(skip_deserializing)]
    my_land: u32,
    #[serde(skip_deserializing)]
    my_army: Army,
    #[serde(skip_deserializing)]
    opp_land: u32,
    #[serde(skip_deserializing)]
    opp_army: Army,
    type_grid: MapMatrix<u8>,
    owner_grid: MapMatrix<u8>,
    visible_owner_grid: MapMatrix<u8>,
    army_grid: MapMatrix<Army>,
    #[serde(skip_serializing_if = "Option::is_none")]
    build_cost_grid: Option<MapMatrix<Army>>,
    #[serde(deserialize_with = "lenient::names")]
    players: Vec<String>,
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    player_ratings: Option<RatingsJson>,
    max_turns: u32,
    turn_timeout_seconds: f64,
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    mailbox: Option<Mailbox>,
    #[serde(default, deserialize_with = "lenient::readable", skip_serializing_if = "Option::is_none")]
    chats: Option<Vec<Chat>>,
    #[serde(default, deserialize_with = "lenient::readable", skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Event>>,
    public_scores: ScoresJson,
    /// Our own addition, for games with allies. The league has none, and never sends it.
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    allies: Option<Teams>,
}

impl PromptJson {
    pub(super) fn new(prompt: &Prompt, current: bool) -> Self {
        let Prompt { observation, rules, .. } = prompt;
        let (board, mine, others) = (&observation.board, observation.my_score(), sides::other_seats(observation));
        let grids = Grids::from(board);
        Self {
            protocol_version: PROTOCOL_VERSION,
            slot: observation.seat(),
            turn: observation.turn(),
            ruleset: Ruleset::new(rules.building),
            last_move_executed: observation.receipt.move_executed,
            last_build_executed: observation.receipt.build_executed,
            eliminated: mine.eliminated,
            afk_warning: current.then_some(observation.inactivity_warning),
            height: board.size().height(),
            width: board.size().width(),
            my_land: mine.land,
            my_army: mine.army,
            opp_land: others.land,
            opp_army: others.army,
            type_grid: grids.type_grid,
            owner_grid: sides::owner_grid(board),
            visible_owner_grid: grids.owner_grid,
            army_grid: grids.army_grid,
            build_cost_grid: rules.building.then(|| build_prices(board, observation.seat())),
            players: prompt.players.values().to_vec(),
            player_ratings: current.then(|| RatingsJson(prompt.ratings.clone())),
            max_turns: rules.max_turns,
            turn_timeout_seconds: prompt.timeout.as_secs_f64(),
            mailbox: current.then(|| prompt.mailbox.clone()),
            chats: current.then(|| prompt.chats.clone()),
            events: current.then(|| prompt.events.clone()),
            public_scores: ScoresJson::new(&observation.scores, current),
            allies: Some(*board.teams()).filter(Teams::has_allies),
        }
    }

    fn rules(&self) -> Rules {
        let league = |release| Rules::league(release, self.players.len(), self.ruleset == Ruleset::BuildCastles);
        // Releases from 0.3.1 on move as 0.7 does, and raised the turn cap before they added `afk_warning`.
        let oldest = self.afk_warning.is_none() && self.max_turns <= league(Release::V0_3).max_turns;
        league(if oldest { Release::V0_3 } else { Release::V0_7 }).with_max_turns(self.max_turns.min(MAX_TURNS))
    }

    fn timeout(&self) -> Result<Duration, MessageError> {
        Duration::try_from_secs_f64(self.turn_timeout_seconds.min(LONGEST_TIMEOUT.as_secs_f64()))
            .map_err(|_| MessageError::Impossible("turn_timeout_seconds"))
    }

    /// The other two grids are checked against `type_grid` as they become a board.
    fn check_limits(&self) -> Result<(), MessageError> {
        let stated = Size::new(self.height, self.width)?;
        let sizes = [self.type_grid.size(), self.owner_grid.size()];
        let mut sizes = sizes.into_iter().chain(self.build_cost_grid.as_ref().map(MapMatrix::size));
        match sizes.find(|&found| found != stated) {
            Some(found) => Err(MessageError::GridSize { found, stated }),
            None if self.turn > MAX_TURNS => Err(MessageError::Turn(self.turn)),
            None => Ok(()),
        }
    }
}

impl TryFrom<PromptJson> for Prompt {
    type Error = MessageError;

    fn try_from(json: PromptJson) -> Result<Self, MessageError> {
        json.check_limits()?;
        let (rules, timeout, solo) = (json.rules(), json.timeout()?, Teams::solo(json.players.len())?);
        let teams = json.allies.filter(|teams| teams.seat_count() == solo.seat_count()).unwrap_or(solo);
        let grids = Grids { type_grid: json.type_grid, owner_grid: json.visible_owner_grid, army_grid: json.army_grid };
        let mut board = grids.to_board(teams, json.slot)?;
        board.set_turn(json.turn);

        let scores = json.public_scores.read(&board).ok_or(MessageError::Impossible("public_scores"))?;
        let events = json.events.unwrap_or_default();
        let mut observation = Observation::new(board);
        observation.scores = scores;
        observation.scores[json.slot].eliminated |= json.eliminated;
        observation.receipt.move_executed = json.last_move_executed;
        observation.receipt.build_executed = json.last_build_executed;
        observation.inactivity_warning = json.afk_warning.unwrap_or_default();
        observation.captures = events.iter().filter_map(Event::as_capture).collect();
        observation.captures.retain(|capture| teams.contains(capture.captor) && teams.contains(capture.victim));
        Ok(Self {
            observation,
            rules,
            timeout,
            players: json.players.try_into()?,
            ratings: json.player_ratings.unwrap_or_default().0,
            mailbox: json.mailbox.unwrap_or_default(),
            chats: json.chats.unwrap_or_default(),
            events,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct ScoresJson {
    army: SeatMap<Army>,
    land: SeatMap<u32>,
    eliminated: SeatMap<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neutralize_in: Option<SeatMap<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    has_kill: Option<SeatMap<bool>>,
}

impl ScoresJson {
    fn new(scores: &SeatMap<Score>, current: bool) -> Self {
        Self {
            army: scores.map(|score| score.army),
            land: scores.map(|score| score.land),
            eliminated: scores.map(|score| score.eliminated),
            neutralize_in: current.then(|| scores.map(|score| score.neutral_in.map_or(-1, i64::from))),
            has_kill: current.then(|| scores.map(|score| score.has_kill)),
        }
    }

    /// The scoreboard, unless a seat of `board` has no line on it or an impossible one.
    fn read(&self, board: &Board) -> Option<SeatMap<Score>> {
        let line = |seat| {
            let mut score = sides::checked_score(*self.army.get(seat)?, (*self.land.get(seat)?).into(), board.size())?;
            score.eliminated = *self.eliminated.get(seat)?;
            score.has_kill = self.has_kill.as_ref().and_then(|kills| kills.get(seat)) == Some(&true);
            score.neutral_in = self.neutralize_in.as_ref().and_then(|turns| (*turns.get(seat)?).try_into().ok());
            Some(score)
        };
        board.teams().seats().map(line).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}
