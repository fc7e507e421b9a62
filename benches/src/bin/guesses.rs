//! How good and how honest the belief about the enemy general is, in recorded duels from any source.
//!
//!     cargo run --release -p generals-benches --bin guesses -- REPLAY...

use std::path::PathBuf;

use clap::Parser;
use generals_files::FileError;
use generals_fog::{Opponent, Tracker};
use generals_game::{GameInfo, Release, Rules};
use generals_map::{Board, Seat};
use generals_replay::Replay;

/// The turns after first contact on which a general that is still unseen gives a sample.
const AGES: [u32; 3] = [0, 50, 100];

/// Scores the belief about the enemy general, from both seats of each duel.
#[derive(Parser)]
struct Options {
    /// Tells the tracker that the games are this release's, whatever their maps are.
    #[arg(long)]
    league: Option<Release>,
    /// Replays in any format.
    #[arg(required = true)]
    replays: Vec<PathBuf>,
}

struct Sample {
    age: u32,
    /// The walk from the guess to the general.
    error: f32,
    log_loss: f32,
    /// The log loss of a blind pick among the possible tiles.
    blind_loss: f32,
    /// The probability of the likeliest tile.
    claim: f32,
    is_right: bool,
}

impl Sample {
    fn new(age: u32, opponent: Opponent<'_>, truth: &Board) -> Option<Self> {
        let (general, posterior) = (truth.general(opponent.seat())?, opponent.posterior());
        let (top, &claim) = posterior.probabilities().entries().max_by(|one, other| one.1.total_cmp(other.1))?;
        let walks = truth.distances_from([general]);
        let error = walks.to(opponent.guess()?).or_else(|| walks.to(*walks.reached().last()?))?;
        Some(Self {
            age,
            error: error as f32,
            log_loss: -posterior.probability(general).ln(),
            blind_loss: (opponent.possible_generals().len() as f32).ln(),
            claim,
            is_right: top == general,
        })
    }
}

fn main() -> Result<(), FileError> {
    let options = Options::parse();
    let mut samples = Vec::new();
    for path in &options.replays {
        let replay = Replay::load(path)?;
        let rules = options.league.map_or(*replay.rules(), |release| Rules::league(release, 2, false));
        for seat in [Seat::A, Seat::B] {
            collect(&replay, seat, rules, &mut samples);
        }
    }
    println!("| Samples | Count | Error | Log loss | A blind pick's | Top tile claims | Is right |");
    println!("|---|---|---|---|---|---|---|");
    print_row("all", samples.iter());
    for age in AGES {
        print_row(&format!("contact + {age}"), samples.iter().filter(|sample| sample.age == age));
    }
    print_row("a tile over 50%", samples.iter().filter(|sample| sample.claim > 0.5));
    Ok(())
}

fn collect(replay: &Replay, seat: Seat, rules: Rules, samples: &mut Vec<Sample>) {
    let (mut playback, mut tracker) = (replay.playback(), None);
    while let Some((game, Some(_))) = playback.next_turn() {
        let observation = game.observe(seat);
        let tracker = tracker.get_or_insert_with(|| Tracker::new(&GameInfo::new(rules, &observation.board)));
        tracker.observe(&observation);
        let Some(enemy) = tracker.belief().opponents().find(|enemy| enemy.general().is_none()) else { break };
        match enemy.first_contact().map(|contact| game.turn() - contact) {
            Some(age) if AGES.contains(&age) => samples.extend(Sample::new(age, enemy, game.board())),
            Some(age) if age > AGES[AGES.len() - 1] => break,
            _ => {}
        }
    }
}

fn print_row<'a>(name: &str, samples: impl Iterator<Item = &'a Sample>) {
    let samples: Vec<&Sample> = samples.collect();
    let count = samples.len();
    if count == 0 {
        return println!("| {name} | 0 | | | | | |");
    }
    let mean = |measure: fn(&Sample) -> f32| samples.iter().copied().map(measure).sum::<f32>() / count as f32;
    println!(
        "| {name} | {count} | {:.2} | {:.2} | {:.2} | {:.1}% | {:.1}% |",
        mean(|sample| sample.error),
        mean(|sample| sample.log_loss),
        mean(|sample| sample.blind_loss),
        100.0 * mean(|sample| sample.claim),
        100.0 * mean(|sample| f32::from(sample.is_right)),
    );
}
