//! The opening, round plans, islands and the knapsack.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::{largest_mid_game, mid_game};
use generals_expand::{Islands, Item, Knapsack, Opening, RoundPlanner};
use generals_game::{Release, Variant};
use generals_map::{Board, Budget, Seat, growth};

/// What a bot at `fast` effort can spare for a round plan.
const ROUND_UNITS: u64 = 20_000;
/// What the league's openings are measured with.
const OPENING_UNITS: u64 = 2_500_000;

/// Boards with a whole round ahead.
fn mid_games() -> [(&'static str, Board); 3] {
    let ffa = Variant::ffa(8).expect("the league has eight-seat games");
    [
        ("1v1", mid_game(Variant::Competition, 1, 200)),
        ("ffa-8", mid_game(ffa, 1, 400)),
        ("64x64", largest_mid_game(1, 1000)),
    ]
    .map(|(name, game)| (name, game.board().clone()))
}

fn opening(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("expand/opening");
    group.sample_size(10);
    // The general of this map is hemmed in, so the search has use for its whole budget.
    let hard = Variant::Competition.generate(Release::V0_7, 11_000_021);
    for (name, board) in [("1v1", hard), ("64x64", largest_mid_game(1, 0).observe(Seat::A).board)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| Opening::new().next_move(black_box(&board), &mut Budget::new(OPENING_UNITS)));
        });
    }
    group.finish();
}

fn round(criterion: &mut Criterion) {
    for (name, board) in mid_games() {
        let planner = RoundPlanner::new(&board);
        let previous = planner.solve(&mut Budget::new(ROUND_UNITS)).ok();
        let cases = [
            ("round", planner, ROUND_UNITS),
            ("round-again", planner.after(&previous), ROUND_UNITS),
            ("round-without-budget", planner, 0),
        ];
        for (case, planner, units) in cases {
            criterion.bench_function(&format!("expand/{case}/{name}"), |bencher| {
                bencher.iter(|| black_box(&planner).solve(&mut Budget::new(units)));
            });
        }
        criterion.bench_function(&format!("expand/islands/{name}"), |bencher| {
            bencher.iter(|| Islands::new(black_box(&board)));
        });
    }
}

fn knapsack(criterion: &mut Criterion) {
    let group = |index: u32| (1..=5).map(move |turns| Item::new(turns, ((index * 7 + turns * 13) % 11 + turns) as f32));
    let groups: Vec<Vec<Item>> = (0..20).map(|index| group(index).collect()).collect();
    criterion.bench_function("expand/knapsack/20x5", |bencher| {
        bencher.iter(|| {
            let mut knapsack = Knapsack::new(growth::ROUND);
            for group in black_box(&groups) {
                knapsack.add_group(group.iter().copied());
            }
            knapsack.picks(growth::ROUND)
        });
    });
}

criterion_group!(benches, opening, round, knapsack);
criterion_main!(benches);
