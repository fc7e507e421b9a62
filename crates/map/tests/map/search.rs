//! The searches, against a plain reference and against petgraph.

use generals_map::{Costs, DistanceCache, Distances, MapMatrix, Size, Tile, TileGraph, TileSet};
use generals_testkit::arbitrary::seeded;
use generals_testkit::position;
use petgraph::algo::dijkstra;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{size, tile, tiles};

/// A board's size, its open tiles, and one to three sources.
fn maze() -> impl Strategy<Value = (Size, TileSet, Vec<Tile>)> {
    size().prop_flat_map(|size| {
        (Just(size), prop_oneof![tiles(size, 0.75), Just(TileSet::all(size))], vec(tile(size), 1..=3))
    })
}

/// Lowers totals until none can be lowered.
fn relaxed(size: Size, sources: &[Tile], cost: impl Fn(Tile) -> Option<u32>) -> MapMatrix<Option<u64>> {
    let mut totals = MapMatrix::from_fn(size, |tile| sources.contains(&tile).then_some(0));
    loop {
        let before = totals.clone();
        for tile in size.tiles() {
            let offers = size.neighbours(tile).filter_map(|next| Some(totals[next]? + u64::from(cost(tile)?)));
            totals[tile] = offers.chain(totals[tile]).min();
        }
        if totals == before {
            return totals;
        }
    }
}

#[test]
fn a_closed_tile_can_be_entered_last_or_left_first() {
    let board = position(". . M . M M");
    let steps = board.distances_from([Tile::new(0, 0)]);
    assert_eq!([1, 2, 3].map(|col| steps.to_enter(Tile::new(0, col))), [Some(1), Some(2), None]);
    assert_eq!(board.distances_from([Tile::new(0, 2)]).reached().len(), 4);
}

#[test]
fn tiles_off_the_board_are_never_reached() {
    let (size, inside, outside) = (Size::new(1, 2).unwrap(), Tile::new(0, 1), Tile::new(0, 2));
    let everything = TileSet::all(Size::MAX);
    let steps = Distances::new(size, [inside, outside], &everything);
    assert_eq!((steps.reached().len(), steps.to(outside), steps.to_enter(outside)), (2, None, None));
    assert_eq!(Costs::new(size, [inside, outside], |_| Some(1)).path_to(outside), None);
    assert_eq!(DistanceCache::new(size, everything).between(outside, inside), None);
}

#[test]
fn petgraph_sees_each_edge_once() {
    let board = position(". . M \n . . M");
    let open = board.passable();
    let graph = TileGraph::new(board.size(), &open);
    assert_eq!(petgraph::visit::IntoEdgeReferences::edge_references(graph).count(), 4);
    assert!(petgraph::algo::is_cyclic_undirected(graph));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn distances_agree_with_the_reference((size, open, sources) in maze(), radius in prop_oneof![0..8_u32, Just(u32::MAX)]) {
        let steps = Distances::within(size, sources.iter().copied(), &open, radius);
        let expected = relaxed(size, &sources, |tile| open.contains(tile).then_some(1));
        for tile in size.tiles() {
            prop_assert_eq!(steps.to(tile), expected[tile].map(|steps| steps as u32).filter(|&steps| steps <= radius));
            prop_assert_eq!(steps.path_to(tile).map(|path| path.turns()), steps.to(tile));
        }
        prop_assert!(steps.reached().is_sorted_by_key(|&tile| steps.to(tile)));
        prop_assert_eq!(steps.reached().len(), size.tiles().filter_map(|tile| steps.to(tile)).count());
    }

    #[test]
    #[ignore = "slow"]
    fn costs_agree_with_the_reference((size, open, sources) in maze(), prices in vec(prop_oneof![0..9_u32, Just(u32::MAX)], 13)) {
        let cost = |tile: Tile| open.contains(tile).then(|| prices[size.index(tile) % prices.len()]);
        let (costs, expected) = (Costs::new(size, sources.iter().copied(), cost), relaxed(size, &sources, cost));
        for tile in size.tiles() {
            prop_assert_eq!(costs.to(tile), expected[tile]);
            let paid = costs.path_to(tile).and_then(|path| path.moves().map(|mv| cost(mv.to()).map(u64::from)).sum());
            prop_assert_eq!(paid, expected[tile]);
            prop_assert_eq!(Costs::path(size, sources.iter().copied(), tile, cost), costs.path_to(tile));
        }
    }

    #[test]
    fn distances_agree_with_petgraph((size, open, sources) in maze()) {
        let expected = dijkstra(TileGraph::new(size, &open), sources[0], None, |_| 1);
        let cache = DistanceCache::new(size, open);
        for tile in size.tiles() {
            prop_assert_eq!(cache.between(sources[0], tile), expected.get(&tile).copied());
        }
    }
}
