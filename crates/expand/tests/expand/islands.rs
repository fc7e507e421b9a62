use generals_expand::Islands;
use generals_map::{Distances, Side, Tile, TileSet};
use generals_testkit::{arbitrary, position};
use proptest::prelude::*;

#[test]
fn an_island_knows_its_army_and_its_border() {
    let board = position(
        "
        aG5  a2  b3  b4  bC9
        a1   a1  M   b1  b1
        ",
    );
    let islands = Islands::of_size(&board, usize::MAX);
    let enemy = islands.at(Tile::new(1, 4)).unwrap();
    assert_eq!((enemy.side(), enemy.tiles().len(), enemy.army()), (Side::Enemy, 4, 9));
    assert_eq!(enemy.border(), [Tile::new(0, 2)]);
    assert_eq!(islands.graph().node_count(), 4, "the general and the castle stand alone");
    assert_eq!((islands.at(Tile::new(1, 2)), islands.at(Tile::new(9, 9))), (None, None));
}

#[test]
fn a_pocket_is_a_dead_end_and_a_loop_is_not() {
    let board = position(
        "
        aG5  .  .  M  .
        .    M  .  .  .
        .    .  .  M  .
        ",
    );
    let islands = Islands::of_size(&board, 1);
    let dead_ends = board.passable().iter().filter(|&tile| islands.at(tile).unwrap().is_dead_end()).collect::<Vec<_>>();
    assert_eq!(dead_ends, [(0, 4), (1, 3), (1, 4), (2, 4)].map(|(row, col)| Tile::new(row, col)));
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn islands_share_out_the_passable_tiles(board in arbitrary::board(2..=9, 2..=3, 9), most_tiles in 0..12_usize) {
        let islands = Islands::of_size(&board, most_tiles);
        let (graph, mut left) = (islands.graph(), board.passable());
        for island in graph.node_weights() {
            let tiles: TileSet = island.tiles().iter().copied().collect();
            prop_assert!(tiles.len() <= most_tiles.max(1));
            prop_assert!(tiles.iter().all(|tile| left.remove(tile) && board[tile].owner() == island.owner()));
            prop_assert_eq!(Distances::new(board.size(), [island.tiles()[0]], &tiles).reached().len(), tiles.len());
        }
        prop_assert!(left.is_empty());

        let mut crossings = 0;
        for tile in &board.passable() {
            let here = islands.node_at(tile).unwrap();
            for there in board.exits(tile).filter_map(|next| islands.node_at(next)).filter(|&there| there > here) {
                prop_assert!(graph.contains_edge(here, there));
                crossings += 1;
            }
        }
        prop_assert_eq!(graph.edge_weights().sum::<u32>(), crossings);
    }
}
