//! Simulates pairs of games of a bot that is 30 Elo stronger, until a sequential test is decided.

use generals_stats::{SetScores, Sprt, SprtError, score_of};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

fn main() -> Result<(), SprtError> {
    let (test, mut scores) = (Sprt::new(0.0, 10.0)?, SetScores::new(4));
    let mut random = Pcg32::seed_from_u64(1);
    let decision = loop {
        // A win is worth two points, so that a draw can be worth one.
        let wins = (0..2).filter(|_| random.random_bool(score_of(30.0))).count();
        scores.add(2 * wins);
        if let Some(decision) = test.decide(&scores) {
            break decision;
        }
    };
    let elo = scores.score().to_elo();
    println!("{decision:?} after {} pairs, at {:+.0} ± {:.0} Elo", scores.sets(), elo.value, elo.margin());
    Ok(())
}
