//! One game, from seating the players to the result.

mod built_in;
mod fault;
mod process;
mod relay;
mod stdio;
mod web_socket;

use std::fmt;
use std::process::Command;
use std::time::{Duration, Instant};

use generals_game::{Action, Explanation, Game, GameInfo, Reply, Signal, Turn};
use generals_map::{Board, Seat, SeatMap, Teams};
use serde::{Deserialize, Serialize};

use self::built_in::BuiltIn;
pub use self::fault::{Cause, Fault};
pub use self::relay::Relay;
use self::stdio::StdioBot;
use self::web_socket::WebSocketBot;
use crate::player::Kind;
use crate::{ArenaError, Conditions, Ending, Player, Protocol, Replay, Step, seeds};

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// All that happened.
    pub replay: Replay,
    /// How it ended.
    pub ending: Ending,
    /// The time that each seat took.
    pub thinking: SeatMap<Thinking>,
    /// What each seat's bot did wrong.
    pub faults: SeatMap<Vec<Fault>>,
}

/// The wall-clock time that a player took over its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thinking {
    /// The turns that it was asked to answer.
    pub moves: u64,
    /// The nanoseconds over all of them.
    pub nanos: u64,
    /// The nanoseconds of the slowest.
    pub slowest_nanos: u64,
}

impl Thinking {
    /// The mean time of a move, if there was one.
    pub fn mean(&self) -> Option<Duration> {
        self.nanos.checked_div(self.moves).map(Duration::from_nanos)
    }

    pub(crate) fn of_move(took: Duration) -> Self {
        let nanos = took.as_nanos().try_into().unwrap_or(u64::MAX);
        Self { moves: 1, nanos, slowest_nanos: nanos }
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.nanos = self.nanos.saturating_add(other.nanos);
        self.slowest_nanos = self.slowest_nanos.max(other.slowest_nanos);
    }
}

/// Plays one game between `players`, one for each team or one for each seat, in order.
///
/// The map is the league's own for the seed of `conditions`, or the one at that index among its maps.
///
/// # Errors
///
/// If the conditions do not hold together or ask for another number of players, or a bot's program cannot be run.
pub fn play(players: &[Player], conditions: &Conditions) -> Result<Played, ArenaError> {
    conditions.check()?;
    let (found, expected) = (players.len(), conditions.side_count());
    let map = conditions.map(conditions.seed, conditions.seed);
    let seat_count = map.teams().seat_count();
    let seating = if found == seat_count {
        SeatMap::from_fn(map.teams(), |seat| &players[seat.index()])
    } else if found == expected {
        sides(map.teams()).map(|&side| &players[side])
    } else {
        let either = if seat_count == expected { String::new() } else { format!(" or {seat_count}") };
        return Err(ArenaError::Setup(format!("{} takes {expected}{either} players, not {found}", conditions.variant)));
    };
    play_on(map, &seating, conditions.seed, conditions)
}

/// The index of each seat's team, in the order of the teams' first seats.
pub(crate) fn sides(teams: &Teams) -> SeatMap<usize> {
    let captains = || teams.seats().filter(|&seat| teams.captain(seat) == seat);
    SeatMap::from_fn(teams, |seat| captains().take_while(|&captain| captain != teams.captain(seat)).count())
}

/// A bot's seed goes with the seat, so that two equal bots play the same game from either side of a map.
pub(crate) fn play_on(
    map: Board,
    seating: &SeatMap<&Player>,
    seed: u64,
    conditions: &Conditions,
) -> Result<Played, ArenaError> {
    let mut game = Game::new(conditions.rules(), map);
    let mut replay = Replay::begin(&game, |seat| seating[seat].name().to_owned(), Some(seed));
    let sit = |(seat, &player): (Seat, &&Player)| Seated::new(player, game.info(seat), seed, conditions.deadline);
    let mut table = seating.entries().map(sit).collect::<Result<Vec<Seated>, ArenaError>>()?;

    let mut relay = Relay::new(conditions, seed);
    let ending = loop {
        if let Some(outcome) = game.outcome() {
            break Ending::from(outcome);
        }
        let mut explanations = Vec::new();
        let ask = |seated: &mut Seated| {
            let mut explanation = conditions.explain.then(Explanation::default);
            let reply = seated.ask(&game, replay.steps().last(), explanation.as_mut());
            explanations.extend(explanation.filter(|said| *said != Explanation::default()).map(|it| (seated.seat, it)));
            reply
        };
        let replies: Vec<Reply> = table.iter_mut().map(ask).collect();
        replay.referee(&mut game, &replies, explanations);
        relay.carry(&mut table, &mut replay);
    };

    let teams = game.board().teams();
    let thinking = SeatMap::from_fn(teams, |seat| table[seat.index()].thinking);
    let mut faults = table.into_iter().map(|seated| seated.leave(&game));
    Ok(Played { replay, ending, thinking, faults: SeatMap::from_fn(teams, |_| faults.next().unwrap_or_default()) })
}

/// Whatever answers for a seat.
trait Occupant {
    /// Answers one turn, within the deadline if there is one.
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply;

    /// Ends its part in the finished `game`, and gives up its faults.
    fn leave(self: Box<Self>, game: &Game) -> Vec<Fault>;
}

fn occupant(
    player: &Player,
    game: GameInfo,
    seed: u64,
    deadline: Option<Duration>,
) -> Result<Box<dyn Occupant>, ArenaError> {
    match &player.kind {
        Kind::BuiltIn(bot, options) => {
            let agent = bot.agent(options, seed).map_err(|error| ArenaError::Setup(format!("{player}: {error}")))?;
            Ok(Box::new(BuiltIn::new(agent, game)))
        }
        Kind::Outside { protocol, program, arguments } => {
            let mut command = Command::new(program);
            command.args(arguments.iter().map(|argument| argument.replace("{seed}", &seed.to_string())));
            let not_started = |cause| ArenaError::Start { program: program.clone(), cause };
            Ok(match protocol {
                Protocol::Stdio => Box::new(StdioBot::start(command, game, deadline).map_err(not_started)?),
                Protocol::WebSocket => {
                    // A player's name can be a command line, which is not for its opponents to read.
                    let names = SeatMap::from_fn(&game.teams, |seat| format!("Seat {seat}"));
                    Box::new(WebSocketBot::start(command, game, names, deadline).map_err(not_started)?)
                }
            })
        }
    }
}

/// What the league makes of a bot that is gone: a surrender where there is one, and otherwise missed replies. One that
/// never replied forfeits at once.
fn reply_of_the_departed(game: &GameInfo, has_replied: bool) -> Reply {
    if has_replied && !game.rules.surrender { Reply::Missed } else { Reply::Quit }
}

/// A player in one seat of one game, for those who referee it themselves.
pub struct Seated {
    seat: Seat,
    occupant: Box<dyn Occupant>,
    sees_through_fog: bool,
    thinking: Thinking,
    /// What it told its allies on its last turn.
    sent: Vec<Signal>,
}

impl Seated {
    /// Starts `player` in the seat of `game`. `seed` is the game's, and `deadline` binds only an outside bot.
    ///
    /// # Errors
    ///
    /// If the bot refuses its options, or its program cannot be run.
    pub fn new(player: &Player, game: GameInfo, seed: u64, deadline: Option<Duration>) -> Result<Self, ArenaError> {
        let seat = game.seat;
        let occupant = occupant(player, game, seeds::derive(seed, seat.index() as u64), deadline)?;
        Ok(Self {
            seat,
            occupant,
            sees_through_fog: player.sees_through_fog(),
            thinking: Thinking::default(),
            sent: Vec::new(),
        })
    }

    /// Shows the player its view of `game` and what its allies sent in the `last` step, and waits for its reply. A seat
    /// that is out passes.
    ///
    /// Seats are asked one after another, so that a bot's clock never runs while its opponent has the core.
    pub fn ask(&mut self, game: &Game, last: Option<&Step>, explanation: Option<&mut Explanation>) -> Reply {
        if !game.is_alive(self.seat) {
            return Reply::Action(Action::Pass);
        }
        let mut observation = game.observe(self.seat);
        if self.sees_through_fog {
            observation.board.clone_from(game.board());
            observation.board.set_viewer(self.seat);
        }
        let signals = last.into_iter().flat_map(Step::signals);
        let inbox: Vec<Signal> = signals.filter(|it| it.reaches(self.seat, game.board().teams())).cloned().collect();
        let turn = Turn::new(&observation).with_inbox(&inbox);
        let mut turn = if let Some(explanation) = explanation { turn.explained_in(explanation) } else { turn };
        let asked = Instant::now();
        let reply = self.occupant.reply(&mut turn);
        self.thinking.add(Thinking::of_move(asked.elapsed()));
        self.sent = turn.signals().collect();
        match reply {
            // The league takes an action from off the board for no reply, and a replay could not hold it.
            Reply::Action(action) if Action::decode(action.encode(), game.board().size()).is_err() => Reply::Missed,
            reply => reply,
        }
    }

    /// Ends the player's part in `game`, and gives what it did wrong.
    pub fn leave(self, game: &Game) -> Vec<Fault> {
        self.occupant.leave(game)
    }
}

impl fmt::Debug for Seated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seated").field("seat", &self.seat).finish_non_exhaustive()
    }
}
