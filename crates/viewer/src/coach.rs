//! What a replay's page can ask of the program that serves it. `page/replay/review.js` is the other end.

use generals_game::Action;
use generals_map::Seat;
use generals_replay::Replay;
use serde::Serialize;

use crate::document::packed;

/// A mistake, as a page shows it: a mark on the chart, two arrows and a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mark {
    /// The turn on which it began.
    pub turn: u32,
    /// What the seat did.
    pub played: Action,
    /// What it should have done.
    pub better: Action,
    /// A few words for the list of marks, such as the cost.
    pub label: String,
    /// The whole of it.
    pub text: String,
}

/// Answers the questions of a replay's page, each on a thread of its own. An error is shown as it is.
pub trait Coach: Send + Sync {
    /// The mistakes of `seat`, the costliest first.
    ///
    /// # Errors
    ///
    /// If they cannot be found.
    fn review(&self, replay: &Replay, seat: Seat) -> Result<Vec<Mark>, String>;

    /// In words, how `seat` would have stood after taking `action` on `turn`.
    ///
    /// # Errors
    ///
    /// If it could not have.
    fn what_if(&self, replay: &Replay, seat: Seat, turn: u32, action: Action) -> Result<String, String>;

    /// Starts a game from `turn` with a person in `seat`, and returns that person's link.
    ///
    /// # Errors
    ///
    /// If no such game can be played.
    fn play_on(&self, replay: &Replay, seat: Seat, turn: u32) -> Result<String, String>;
}

/// The answer to `question`: a word and then whole numbers, with commas between. The first number is a seat.
pub(crate) fn consult(coach: &dyn Coach, replay: &Replay, question: &str) -> String {
    try_consult(coach, replay, question).unwrap_or_else(|| packed(&Err::<(), _>("the question was not understood")))
}

fn try_consult(coach: &dyn Coach, replay: &Replay, question: &str) -> Option<String> {
    let (topic, numbers) = question.split_once(',')?;
    let numbers: Vec<u32> = numbers.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let (&seat, numbers) = numbers.split_first()?;
    let seat = Seat::new(seat as usize).filter(|&seat| replay.start().teams().contains(seat))?;
    Some(match (topic, numbers) {
        ("review", []) => packed(&coach.review(replay, seat)),
        ("play-on", &[turn]) => packed(&coach.play_on(replay, seat, turn)),
        ("what-if", &[turn, ref action @ ..]) => {
            let action = <[u32; 5]>::try_from(action).ok()?.map(i64::from);
            packed(&coach.what_if(replay, seat, turn, Action::decode(action, replay.start().size()).ok()?))
        }
        _ => return None,
    })
}
