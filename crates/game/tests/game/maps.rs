//! The generators, without the recorded maps.

use generals_game::{Release, Variant};
use generals_map::{Board, Teams, Terrain, Tile};

fn count(board: &Board, terrain: Terrain) -> usize {
    board.tiles_where(|cell| cell.terrain() == terrain).len()
}

fn generals(board: &Board) -> Vec<Tile> {
    board.teams().seats().map(|seat| board.general(seat).unwrap()).collect()
}

#[test]
fn seed_7_gives_the_leagues_maps() {
    let summary = |variant: &str| {
        let board = variant.parse::<Variant>().unwrap().generate(Release::V0_7, 7);
        let (mountains, castles) = (count(&board, Terrain::Mountain), count(&board, Terrain::Castle));
        format!("{}, {mountains} mountains, {castles} castles, {:?}", board.size(), generals(&board))
    };
    assert_eq!(summary("competition"), "19 × 18, 77 mountains, 9 castles, [(8, 15), (13, 5)]");
    assert_eq!(summary("castles"), "19 × 18, 77 mountains, 0 castles, [(8, 15), (13, 5)]");
    assert_eq!(summary("ffa"), "21 × 20, 87 mountains, 14 castles, [(20, 7), (12, 0), (5, 12), (15, 15)]");
    assert_eq!(
        summary("ffa-8"),
        "26 × 25, 142 mountains, 21 castles, [(1, 11), (13, 9), (10, 22), (17, 17), (23, 8), (6, 1), (25, 22), (16, 0)]"
    );
}

#[test]
fn every_map_repeats_and_has_its_generals_joined_and_apart() {
    let variants = [Variant::Competition, Variant::Castles].into_iter().chain((3..=8).filter_map(Variant::ffa));
    for variant in variants {
        for (release, duel_gap) in [(Release::V0_3, 17), (Release::V0_7, 15)] {
            for seed in (0..10).chain([u64::MAX]) {
                let board = variant.generate(release, seed);
                assert_eq!(board, variant.generate(release, seed));
                assert_eq!(count(&board, Terrain::General), variant.seat_count());
                let least_gap = Some(if variant.seat_count() == 2 { duel_gap } else { 10 });
                let generals = generals(&board);
                for (index, &general) in generals.iter().enumerate() {
                    let steps = board.distances_from([general]);
                    assert!(generals[..index].iter().all(|&other| steps.to(other) >= least_gap), "{board}");
                }
            }
        }
    }
}

#[test]
fn a_2v2_map_is_the_four_seat_map_with_the_nearest_pairs_allied() {
    for seed in 0..20 {
        let [ffa, paired] = [Variant::ffa(4).unwrap(), Variant::TwoVsTwo].map(|it| it.generate(Release::V0_7, seed));
        let ground = |board: &Board| board.cells().map(|cell| cell.with_owner(None));
        assert_eq!(ground(&paired), ground(&ffa));
        assert_eq!(Ok(*paired.teams()), Teams::labelled(&[1, 1, 2, 2]));
        let generals = generals(&paired);
        let walk = |one: usize, other: usize| paired.distances_from([generals[one]]).to(generals[other]).unwrap();
        assert!(walk(0, 1) + walk(2, 3) <= (walk(0, 2) + walk(1, 3)).min(walk(0, 3) + walk(1, 2)), "{paired}");
    }
}
