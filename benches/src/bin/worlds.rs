//! How well sampled worlds cover the truth of recorded games, from the first seat.
//!
//!     cargo run --release -p generals-benches --bin worlds -- REPLAY...

use generals_fog::{Belief, Tracker};
use generals_game::Game;
use generals_map::{Army, Board, Distances, Seat};
use generals_replay::Replay;

const SAMPLES: u64 = 40;
/// One turn in this many is tried, from the end of the opening.
const STRIDE: u32 = 23;
const FIRST_TURN: u32 = 50;

/// The army of the largest hidden stack of `seat`, and its steps from our general.
fn largest(board: &Board, seat: Seat, belief: &Belief, home: &Distances) -> Option<[Army; 2]> {
    let tile = (board.land(seat) - *belief.visible()).iter().max_by_key(|&tile| board.army(tile))?;
    Some([board.army(tile), home.to_enter(tile)?.into()])
}

/// The chance that `truth` ranks within the central 80% of `samples`, if ties are broken at random.
fn coverage(truth: Army, samples: impl Iterator<Item = Army> + Clone) -> f64 {
    let below = samples.clone().filter(|&sample| sample < truth).count() as f64;
    let ranks = samples.clone().filter(|&sample| sample == truth).count() as f64 + 1.0;
    let all = samples.count() as f64 + 1.0;
    ((below + ranks).min(0.9 * all) - below.max(0.1 * all)).max(0.0) / ranks
}

fn main() -> Result<(), generals_files::FileError> {
    let (mut covered, mut turns) = ([0.0; 2], 0);
    for path in std::env::args_os().skip(1) {
        let replay = Replay::load(path.as_ref())?;
        let mut game = Game::new(*replay.rules(), replay.start().clone());
        let mut tracker = Tracker::new(&game.info(Seat::A));
        for step in replay.steps() {
            let Some(general) = game.board().general(Seat::A) else { break };
            tracker.observe(&game.observe(Seat::A));
            if game.turn() >= FIRST_TURN && game.turn().is_multiple_of(STRIDE) {
                let (belief, home) = (tracker.belief(), game.board().distances_from([general]));
                let worlds: Vec<Board> = (0..SAMPLES).map(|seed| belief.sample(seed)).collect();
                for seat in belief.opponents().map(generals_fog::Opponent::seat) {
                    let Some(truth) = largest(game.board(), seat, belief, &home) else { continue };
                    let samples: Vec<_> =
                        worlds.iter().filter_map(|world| largest(world, seat, belief, &home)).collect();
                    for (part, sum) in covered.iter_mut().enumerate() {
                        *sum += coverage(truth[part], samples.iter().map(|sample| sample[part]));
                    }
                    turns += 1;
                }
            }
            game.referee(step.replies().values());
        }
    }
    let [army, steps] = covered.map(|sum| 100.0 * sum / f64::from(turns));
    println!("Within the central 80% of the samples, on {turns} turns: the army {army:.1}%, its distance {steps:.1}%");
    Ok(())
}
