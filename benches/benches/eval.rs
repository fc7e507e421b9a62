//! One evaluation of a mid-game board, by an evaluator that follows the game and by a fresh one.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::{largest_mid_game, mid_game};
use generals_eval::{Evaluator, Position};
use generals_game::Variant;

fn evaluations(criterion: &mut Criterion) {
    let eight_seats = Variant::ffa(8).expect("the league has eight-seat games");
    let games = [
        ("1v1", mid_game(Variant::Competition, 1, 300)),
        ("ffa-8", mid_game(eight_seats, 1, 300)),
        ("64x64", largest_mid_game(1, 1000)),
    ];
    let mut group = criterion.benchmark_group("eval");
    for (name, game) in games {
        let (position, mut evaluator) = (Position::of(&game), Evaluator::default());
        group.bench_function(format!("reused/{name}"), |bencher| {
            bencher.iter(|| evaluator.evaluate(black_box(&position)));
        });
        group.bench_function(format!("fresh/{name}"), |bencher| {
            bencher.iter(|| Evaluator::default().evaluate(black_box(&position)));
        });
    }
}

criterion_group!(benches, evaluations);
criterion_main!(benches);
