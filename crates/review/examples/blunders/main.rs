//! Measures the review on duels of `human` against itself.
//!
//! Usage: `blunders planted|clean FIRST_SEED LAST_SEED FILE`
//!
//! `planted` counts how often a planted blunder is among the first three mistakes. `clean` plays the mistakes that are
//! named in ordinary games out again. Each seed adds a line to FILE, and those that are there already are skipped.

mod planting;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use generals_map::Seat;
use generals_review::{ReviewError, Reviewer};
use serde::{Deserialize, Serialize};

use self::planting::{Blunder, Duel};

const USAGE: &str = "usage: blunders planted|clean FIRST_SEED LAST_SEED FILE";
/// A mistake that begins or ends this near a blunder is that blunder.
const SLACK_TURNS: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
struct Line {
    seed: u64,
    /// The blunder, unless the game gave no chance for one, and whether it was found.
    planted: Option<(Blunder, bool)>,
    /// Each mistake's cost in the review, and in fresh playouts.
    costs: Vec<(f32, f32)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [mode, first, last, path] = &arguments[..] else { return Err(USAGE.into()) };
    let measure = match mode.as_str() {
        "planted" => planted,
        "clean" => clean,
        _ => return Err(USAGE.into()),
    };
    let mut file = File::options().create(true).append(true).open(path)?;
    let mut lines: Vec<Line> = fs::read_to_string(path)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    for seed in first.parse()?..=last.parse()? {
        if lines.iter().all(|line| line.seed != seed) {
            let line = measure(seed)?;
            file.write_all(format!("{}\n", serde_json::to_string(&line)?).as_bytes())?;
            lines.push(line);
        }
    }
    summarise(&lines);
    Ok(())
}

/// Longer playouts than the review's, with other seeds.
fn referee() -> Reviewer {
    Reviewer::default().horizon(60).seed(1)
}

fn planted(seed: u64) -> Result<Line, ReviewError> {
    let blunder = Blunder::ALL[seed as usize % Blunder::ALL.len()];
    let mut duel = Duel::new(seed);
    let Some(turns) = duel.plant(blunder, referee())? else { return Ok(Line { seed, ..Line::default() }) };
    let review = Reviewer::default().review(&duel.finish(), Seat::A)?;
    let is_found = (review.mistakes.iter().take(3))
        .any(|it| it.turn < turns.end + SLACK_TURNS && turns.start < it.turn + it.turns + SLACK_TURNS);
    Ok(Line { seed, planted: Some((blunder, is_found)), ..Line::default() })
}

fn clean(seed: u64) -> Result<Line, ReviewError> {
    let (replay, mut costs) = (Duel::new(seed).finish(), Vec::new());
    for mistake in Reviewer::default().review(&replay, Seat::A)?.mistakes {
        let fresh = referee().cost(&replay, Seat::A, mistake.turn..mistake.turn + mistake.turns)?;
        costs.push((mistake.cost, fresh.mean));
    }
    Ok(Line { seed, costs, ..Line::default() })
}

fn summarise(lines: &[Line]) {
    println!("{} games", lines.len());
    for blunder in Blunder::ALL {
        let planted: Vec<_> = lines.iter().filter_map(|line| line.planted).filter(|it| it.0 == blunder).collect();
        if !planted.is_empty() {
            println!("{blunder:?}: found {} of {}", planted.iter().filter(|it| it.1).count(), planted.len());
        }
    }
    let costs: Vec<(f32, f32)> = lines.iter().flat_map(|line| line.costs.clone()).collect();
    if !costs.is_empty() {
        let keep = |share: f32| costs.iter().filter(|&&(named, fresh)| fresh > share * named).count();
        let (named, fresh): (Vec<f32>, Vec<f32>) = costs.iter().copied().unzip();
        let [named, fresh] = [named, fresh].map(|costs| costs.iter().sum::<f32>() / costs.len() as f32);
        println!(
            "{} mistakes: {} cost something in fresh playouts, {} at least half",
            costs.len(),
            keep(0.0),
            keep(0.5)
        );
        println!("mean cost: {named:.1} points in the review, {fresh:.1} afresh");
    }
}
