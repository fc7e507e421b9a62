//! A review's progress and its words, for the terminal and the page alike.

use generals_game::Action;
use generals_map::Seat;
use generals_replay::Replay;
use generals_review::{Mistake, Review, ReviewError, Reviewer, WhatIf};
use generals_viewer::Mark;

use super::progress;

/// Reviews `seat` under a bar.
pub(crate) fn run(reviewer: Reviewer, replay: &Replay, seat: Seat) -> Result<Review, ReviewError> {
    let bar = progress::bar(100, "parts of the review");
    reviewer.review_watched(replay, seat, |share| bar.set_position(bar.position().max((100.0 * share) as u64)))
}

pub(crate) fn cost(mistake: &Mistake) -> String {
    format!("{:.0} ± {:.0}", mistake.cost, mistake.margin)
}

pub(crate) fn action(action: Action) -> String {
    match action {
        Action::Move(mv) => mv.to_string(),
        Action::Build(tile) => format!("{tile} build"),
        Action::Pass => "pass".to_owned(),
    }
}

pub(crate) fn what_if(tried: Action, WhatIf { tried: after, played, gain, .. }: WhatIf) -> String {
    let verdict = if gain.mean.abs() <= gain.margin { ", which is within the noise" } else { "" };
    format!(
        "After {}, the win chance is {:.0}%, against {:.0}% after what was played: a gain of {gain} points{verdict}.",
        action(tried),
        after.mean,
        played.mean
    )
}

/// The mistakes, and then the bad luck.
pub(crate) fn marks(review: &Review) -> Vec<Mark> {
    let mark = |mistake: &Mistake, label: &str, preface: &str| Mark {
        turn: mistake.turn,
        played: mistake.played,
        better: mistake.better,
        label: format!("{label}−{:.0}", mistake.cost),
        text: format!("{preface}{} That is {} points.", mistake.summary, cost(mistake)),
    };
    let unlucky = review.bad_luck.iter().map(|it| mark(it, "bad luck, ", "Bad luck in the fog, and no mistake. "));
    review.mistakes.iter().map(|it| mark(it, "", "")).chain(unlucky).collect()
}
