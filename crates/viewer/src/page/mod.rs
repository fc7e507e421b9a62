//! A replay as a page. `page/types.d.ts` describes the same data for the browser.

mod events;
mod film;
mod swings;
mod thoughts;

use std::iter;

use generals_arena::{ArenaError, Player, Seated};
use generals_game::{Action, Explanation, Game, Reply, Scoring};
use generals_map::{Seat, SeatMap, Size, Teams};
use generals_replay::{Ending, Replay, Step};
use serde::Serialize;

use self::film::Film;
use self::thoughts::Thoughts;
use crate::{Mark, document};

/// Puts a line of the bots' own code into words, for a board of this size. `None` leaves the line as it is.
pub type ChatReader = fn(&str, Size) -> Option<String>;

/// A replay, ready to be written as one HTML file.
#[derive(Clone, Debug)]
pub struct Page<'a> {
    pub(crate) replay: &'a Replay,
    thoughts: Thoughts,
    chat_reader: ChatReader,
    reviews: SeatMap<Option<Vec<Mark>>>,
    file: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    height: usize,
    width: usize,
    players: SeatMap<String>,
    teams: &'a Teams,
    ending: Option<&'a Ending>,
    kills: SeatMap<u32>,
    /// Whether a kill comes before survival in the places.
    kills_rank: bool,
    reviews: &'a SeatMap<Option<Vec<Mark>>>,
    file: Option<&'a str>,
    /// Where to ask a coach, if the page is served with one.
    coach: Option<&'a str>,
    #[serde(flatten)]
    film: Film,
    #[serde(flatten)]
    thoughts: &'a Thoughts,
}

impl<'a> Page<'a> {
    /// The page of `replay`, with the explanations that it holds.
    pub fn new(replay: &'a Replay) -> Self {
        let mut thoughts = Thoughts::default();
        for seat in replay.start().teams().seats() {
            thoughts.record(seat, None, replay.steps().iter().map(|step| step.explanation(seat)));
        }
        let reviews = SeatMap::filled(replay.start().teams(), None);
        Self { replay, thoughts, chat_reader: verbatim, reviews, file: None }
    }

    /// Marks the mistakes of `seat`, the costliest first. A seat that the game lacks has none.
    #[must_use]
    pub fn reviewed(mut self, seat: Seat, marks: Vec<Mark>) -> Self {
        if let Some(review) = self.reviews.get_mut(seat) {
            *review = Some(marks);
        }
        self
    }

    /// Names the replay's file, quoted for a shell, in the commands that a page gives for what it cannot do alone.
    #[must_use]
    pub fn of_file(self, quoted: &str) -> Self {
        Self { file: Some(quoted.to_owned()), ..self }
    }

    /// Shows team chat as `chat_reader` puts it.
    #[must_use]
    pub fn reading_chat_with(self, chat_reader: ChatReader) -> Self {
        Self { chat_reader, ..self }
    }

    /// Shows what `player` would have thought in `seat`, in place of any explanations recorded there.
    ///
    /// The player is shown what the seat saw, turn by turn. Its moves are drawn, and not played.
    ///
    /// # Errors
    ///
    /// If the game has no such seat, or the player is an outside bot, which cannot explain itself.
    pub fn explained_by(mut self, seat: Seat, player: &Player) -> Result<Self, ArenaError> {
        let replay = self.replay;
        let teams = replay.start().teams();
        if !teams.contains(seat) {
            return Err(ArenaError::Setup(format!("the game has {} seats, so no seat {seat}", teams.seat_count())));
        }
        if player.is_outside() {
            return Err(ArenaError::Setup(format!("{player} is an outside bot, which cannot explain itself")));
        }
        let info = Game::new(*replay.rules(), replay.start().clone()).info(seat);
        let mut seated = Seated::new(player, info, replay.seed().unwrap_or_default(), None)?;
        let (mut playback, mut has_quit, mut last) = (replay.playback(), false, None);
        let explanations = iter::from_fn(|| {
            let (game, step) = playback.next_turn().filter(|(_, step)| step.is_some())?;
            let thought = (!has_quit && game.is_alive(seat)).then(|| consult(&mut seated, game, last));
            last = step;
            has_quit |= matches!(thought, Some((Reply::Quit, _)));
            Some(thought.map(|(_, explanation)| explanation))
        });
        self.thoughts.record(seat, Some(player.name()), explanations);
        Ok(self)
    }

    /// The whole page. It loads nothing from anywhere. Takes O(turns × tiles).
    pub fn to_html(&self) -> String {
        self.asking(None)
    }

    /// The page, which puts its questions to the target `coach`.
    pub(crate) fn asking(&self, coach: Option<&str>) -> String {
        let Self { replay, thoughts, chat_reader, reviews, file } = self;
        let start = replay.start();
        document::REPLAY.showing(&Data {
            height: start.size().height(),
            width: start.size().width(),
            players: replay.players().map(|name| generals_game::text::printable(name)),
            teams: start.teams(),
            ending: replay.ending(),
            kills: kills(replay),
            kills_rank: replay.rules().scoring == Scoring::Placement,
            reviews,
            file: file.as_deref(),
            coach,
            film: Film::of(replay, *chat_reader),
            thoughts,
        })
    }
}

pub(crate) fn verbatim(_: &str, _: Size) -> Option<String> {
    None
}

/// The kills credited to each seat by the end.
fn kills(replay: &Replay) -> SeatMap<u32> {
    let (mut playback, mut kills) = (replay.playback(), SeatMap::filled(replay.start().teams(), 0));
    while let Some((game, step)) = playback.next_turn() {
        if step.is_none() {
            kills = SeatMap::from_fn(game.board().teams(), |seat| game.kills(seat));
        }
    }
    kills
}

/// Asks for a reply, and adds it to the explanation, as the page has no other record of it.
fn consult(seated: &mut Seated, game: &Game, last: Option<&Step>) -> (Reply, Explanation) {
    let mut explanation = Explanation::default();
    let reply = seated.ask(game, last, Some(&mut explanation));
    explanation.draw("its move", reply.action().as_move());
    explanation.note(match reply {
        Reply::Action(Action::Move(mv)) => format!("It would move {mv}."),
        Reply::Action(Action::Build(tile)) => format!("It would build at {tile}."),
        Reply::Quit => "It panicked, and is asked no more.".to_owned(),
        _ => "It would pass.".to_owned(),
    });
    (reply, explanation)
}
