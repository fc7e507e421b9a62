//! Parsers for the values of options. Given the names, clap lists them, completes them and suggests the nearest.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use generals_game::{Action, Release, Variant};
use generals_gather::Algorithm;
use generals_map::{Seat, Size};

pub(crate) fn variant() -> impl TypedValueParser<Value = Variant> {
    let names = ["competition", "castles", "ffa", "ffa-3", "ffa-4", "ffa-5", "ffa-6", "ffa-7", "ffa-8", "2v2"];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Variant>())
}

pub(crate) fn release() -> impl TypedValueParser<Value = Release> {
    PossibleValuesParser::new(["0.3", "0.7"]).try_map(|name| name.parse::<Release>())
}

pub(crate) fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    let spellings = |algorithm: &Algorithm| {
        let with_underscores: &str = algorithm.name().replace('-', "_").leak();
        PossibleValue::new(algorithm.name()).alias(with_underscores)
    };
    PossibleValuesParser::new(Algorithm::ALL.iter().map(spellings)).try_map(|name| name.parse::<Algorithm>())
}

pub(crate) fn seat(text: &str) -> Result<Seat, &'static str> {
    let by_number = text.parse().ok().and_then(Seat::new);
    let by_letter = || text.to_lowercase().parse().ok().and_then(Seat::from_letter);
    by_number.or_else(by_letter).ok_or("expected a letter from a to p, or a number from 0 to 15")
}

/// An action as the tool prints it, such as `(3, 4) left by half`, or more shortly `3,4 left half`.
pub(crate) fn action(text: &str) -> Result<Action, &'static str> {
    let text = text.to_lowercase();
    let is_gap = |letter: char| letter.is_whitespace() || "(),".contains(letter);
    let words: Vec<&str> = text.split(is_gap).filter(|word| !["", "by"].contains(word)).collect();
    let numbers = || match words[..] {
        ["pass"] => Some(Action::Pass.encode()),
        [row, column, "build"] => Some([2, row.parse().ok()?, column.parse().ok()?, 0, 0]),
        [row, column, way] | [row, column, way, "half"] => {
            let direction = ["up", "down", "left", "right"].iter().position(|&name| name == way)?;
            Some([0, row.parse().ok()?, column.parse().ok()?, direction as i64, (words.len() == 4).into()])
        }
        _ => None,
    };
    let action = numbers().and_then(|numbers| Action::decode(numbers, Size::MAX).ok());
    action
        .ok_or("expected ROW,COLUMN and up, down, left, right or build, such as '3,4 left' or '3,4 left half'; or pass")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 86400, such as 60")
}
