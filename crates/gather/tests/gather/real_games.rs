//! Problems from real games, whose optima are known.

use generals_gather::{Algorithm, Gather, GatherPlan};
use generals_map::{Army, Budget, Grids, Seat, Teams, Tile};
use generals_testkit::data;
use serde::Deserialize;

use crate::delivered;

#[derive(Deserialize)]
struct Position {
    #[serde(flatten)]
    grids: Grids,
    problems: Vec<Problem>,
}

#[derive(Deserialize)]
struct Problem {
    root: Tile,
    turns: u32,
    optimum: Army,
}

/// Shares of the optimum, in percent.
#[derive(Debug)]
struct Shares {
    mean: f64,
    optimal: f64,
    worst: f64,
}

fn shares(label: &str, solve: impl Fn(Gather<'_>) -> GatherPlan) -> Shares {
    let mut shares = Vec::new();
    for position in data::records::<Position>("positions/gather.jsonl.gz") {
        let board = position.grids.to_board(Teams::DUEL, Seat::A).unwrap();
        for Problem { root, turns, optimum } in position.problems {
            let plan = solve(Gather::to(&board, root).turns(turns).own_tiles_only());
            let army = delivered(&board, plan.tree());
            assert!(plan.turns() <= turns && army == plan.army() && army <= optimum);
            shares.push(if army == optimum { 100.0 } else { 100.0 * army as f64 / optimum as f64 });
        }
    }
    let count = shares.len() as f64;
    let shares = Shares {
        mean: shares.iter().sum::<f64>() / count,
        optimal: 100.0 * shares.iter().filter(|&&share| share >= 100.0).count() as f64 / count,
        worst: shares.iter().copied().fold(100.0, f64::min),
    };
    println!("{label}: {shares:.3?}");
    shares
}

fn shares_of(algorithm: Algorithm) -> Shares {
    shares(algorithm.name(), |gather| gather.algorithm(algorithm).solve().unwrap())
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn exact_finds_every_optimum() {
    assert!(shares_of(Algorithm::Exact).worst >= 100.0);
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn auto_is_all_but_exact() {
    let shares = shares_of(Algorithm::Auto);
    assert!(shares.mean >= 99.8 && shares.optimal >= 92.0 && shares.worst >= 90.0);
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn auto_does_well_on_a_small_budget() {
    for (units, least) in [(0, 98.0), (3000, 99.0), (10_000, 99.5)] {
        let label = format!("auto with {units} units");
        assert!(shares(&label, |gather| gather.solve_within(&mut Budget::new(units)).unwrap()).mean >= least);
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn each_heuristic_reaches_its_share() {
    use Algorithm::{MaxIterative, MaxSet, MstPrune, Regrow, Steiner};
    for (algorithm, least) in [(Regrow, 99.8), (MstPrune, 96.1), (MaxIterative, 97.5), (MaxSet, 97.8), (Steiner, 95.0)]
    {
        assert!(shares_of(algorithm).mean >= least);
    }
}
