//! Answers to a replay's page.

use generals_arena::{Conditions, Maps};
use generals_game::Action;
use generals_map::Seat;
use generals_replay::Replay;
use generals_review::Reviewer;
use generals_viewer::{Coach, Guest, Mark};

use crate::output::review;
use crate::players;
use crate::room::Room;

impl Coach for Room {
    fn review(&self, replay: &Replay, seat: Seat) -> Result<Vec<Mark>, String> {
        let found = review::run(Reviewer::default(), replay, seat);
        found.map(|found| review::marks(&found)).map_err(|error| error.to_string())
    }

    fn what_if(&self, replay: &Replay, seat: Seat, turn: u32, action: Action) -> Result<String, String> {
        let answer = Reviewer::default().what_if(replay, seat, turn, action);
        answer.map(|answer| review::what_if(action, answer)).map_err(|error| error.to_string())
    }

    fn play_on(&self, replay: &Replay, seat: Seat, turn: u32) -> Result<String, String> {
        let (guests, conditions) = game_from(replay, seat, turn).map_err(|error| format!("{error:#}"))?;
        self.start(guests, conditions)?[seat].take().ok_or_else(|| format!("seat {seat} has no link"))
    }
}

/// A person in `seat`, and the bot in every other.
fn game_from(replay: &Replay, seat: Seat, turn: u32) -> anyhow::Result<(Vec<Guest>, Conditions)> {
    let frame = replay.frame_at(turn).filter(|frame| !frame.scores[seat].eliminated);
    let frame = frame.ok_or_else(|| anyhow::anyhow!("seat {seat} is not in the game on turn {turn}"))?;
    let mut conditions = Conditions::default();
    conditions.choose(None, None, Some(Maps::of_position(&format!("turn {turn}"), frame.position())?));
    let bot = Guest::Player(players::parse(&players::first())?);
    let guest = |other: Seat| if other == seat { Guest::Person("person".to_owned()) } else { bot.clone() };
    Ok((replay.start().teams().seats().map(guest).collect(), conditions))
}
