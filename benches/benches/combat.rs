//! Combat's questions on mid-game boards without fog. Each iteration asks one, of the next board in a cycle.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::{Recording, largest_recording, recording};
use generals_combat::{Combat, Quarry, Rates};
use generals_game::{Action, Rules, Variant};
use generals_map::{Board, Budget, Seat, Tile, TileSet};

/// What the league bot has for a whole move at its fastest.
const UNITS: u64 = 40_000;

type Question = fn(&Combat<'_>, &Board, &mut Budget);

/// Every seventh board of the last two thirds of a game.
fn mid_game_boards(Recording { start: mut game, actions }: Recording) -> Vec<Board> {
    let boards = actions.iter().map(|actions| {
        game.step(actions);
        game.board().clone()
    });
    boards.skip(actions.len() / 3).step_by(7).collect()
}

fn target(board: &Board) -> Tile {
    board.general(Seat::B).expect("both seats are in play")
}

fn largest_stack(board: &Board, seat: Seat) -> Tile {
    board.land(seat).iter().max_by_key(|&tile| board.army(tile)).expect("both seats are in play")
}

fn strike(combat: &Combat<'_>, board: &Board, budget: &mut Budget) {
    let general = target(board);
    let around = board.size().tiles().filter(|tile| tile.manhattan(general) <= 4);
    let places: Vec<(Tile, f64)> = around.map(|tile| (tile, 1.0 / 41.0)).collect();
    black_box(combat.horizon(40).strike(largest_stack(board, Seat::A), &Quarry::new(&places, 10, 30), budget));
}

fn skirmish(combat: &Combat<'_>, board: &Board, budget: &mut Budget) {
    let [ours, theirs] = [Seat::A, Seat::B].map(|seat| [largest_stack(board, seat)]);
    black_box(combat.skirmish(&ours, &theirs, &Rates::default()).map(|mut skirmish| skirmish.solve(budget)));
}

const QUESTIONS: [(&str, Question); 8] = [
    ("threats", |combat, _, budget| _ = black_box(combat.threats(budget))),
    ("kill_threats", |combat, _, budget| _ = black_box(combat.kill_threats(budget))),
    ("defence", |combat, _, budget| _ = black_box(combat.defence(budget))),
    ("guard", |combat, _, budget| _ = black_box(combat.guard(Action::Pass, budget))),
    ("forced_kill", |combat, board, budget| _ = black_box(combat.forced_kill(target(board), budget))),
    ("interceptions", |combat, _, budget| {
        _ = black_box(combat.interceptions(&TileSet::new(), &Rates::default(), budget));
    }),
    ("strike", strike),
    ("skirmish", skirmish),
];

fn questions(criterion: &mut Criterion) {
    let rules = Rules::default();
    let usual: Vec<Board> =
        (1..=8).flat_map(|seed| mid_game_boards(recording(Variant::Competition, seed, 300))).collect();
    let is_threatened = |board: &&Board| !Combat::new(board, &rules).kill_threats(&mut Budget::unlimited()).is_empty();
    let threatened = usual.iter().filter(is_threatened).cloned().collect();
    let mut group = criterion.benchmark_group("combat");
    for (name, boards, questions) in [
        ("1v1", usual, &QUESTIONS[..]),
        ("threatened", threatened, &QUESTIONS[..4]),
        ("64x64", mid_game_boards(largest_recording(1, 1000)), &QUESTIONS[..]),
    ] {
        for (task, ask) in questions {
            let mut cycle = boards.iter().cycle();
            group.bench_function(format!("{task}/{name}"), |bencher| {
                bencher.iter(|| {
                    cycle.next().map(|board| ask(&Combat::new(board, &rules), board, &mut Budget::new(UNITS)))
                });
            });
        }
    }
}

criterion_group!(benches, questions);
criterion_main!(benches);
