//! One game, from seating the players to the result.

mod advice;
mod bot_settings;
mod built_in;
mod relay;
mod responder;
mod seated;
mod stdio;
mod thinking;
mod web_socket;

use generals_game::{Explanation, Reply};
use generals_map::{Board, Seat, SeatMap, Teams};
use generals_replay::{Ending, Replay};

pub(crate) use self::bot_settings::BotSettings;
pub use self::relay::Relay;
pub use self::seated::Seated;
pub use self::thinking::Thinking;
use crate::{ArenaError, Conditions, Fault, Player};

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

/// Plays one game between `players`, one for each team or one for each seat, in order.
///
/// The map is the league's own for the seed of `conditions`, or the one at that index among its maps.
///
/// ```
/// use generals_arena::{Conditions, Player, play};
/// use generals_sparring::Style;
///
/// let players = [Style::Hunter, Style::Passive].map(|style| Player::new(style.name(), move |seed| style.agent(seed)));
/// let played = play(&players, &Conditions::default())?;
/// assert_eq!(played.ending.winner, Some(generals_map::Seat::A));
/// # Ok::<(), generals_arena::ArenaError>(())
/// ```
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
    play_on(map, &seating, conditions.seed, conditions, &BotSettings::of_lone_game(conditions))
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
    settings: &BotSettings,
) -> Result<Played, ArenaError> {
    let mut game = conditions.game_on(map);
    let mut replay = Replay::begin(&game, |seat| seating[seat].name().to_owned(), Some(seed));
    let sit =
        |(seat, &player): (Seat, &&Player)| Seated::with_settings(player, game.info(seat), seed, settings.clone());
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
