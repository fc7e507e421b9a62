use generals_map::{Cell, Tile};
use generals_testkit::position;
use generals_topology::{Topology, Zone};

const HOME: Tile = Tile::new(0, 0);

#[test]
fn recomputes_only_when_the_ground_changes() {
    let mut board = position("aG1 . . bG1\n. . . .");
    let enemy = Tile::new(0, 3);
    let mut topology = Topology::of(&board, HOME, enemy);
    board.advance(100);
    assert!(!topology.update(&board, HOME, enemy));
    board[Tile::new(0, 1)] = Cell::MOUNTAIN;
    assert!(topology.update(&board, HOME, enemy));
    assert_eq!(topology.pathways().length(), Some(5));
    assert!(topology.update(&board, HOME, Tile::new(1, 3)));
    assert_eq!(topology, Topology::of(&board, HOME, Tile::new(1, 3)));
}

#[test]
fn an_obstacle_that_turns_out_to_be_a_castle_opens_the_only_route() {
    let enemy = Tile::new(0, 2);
    let mut topology = Topology::of(&position("aG1 ^ bG1"), HOME, enemy);
    assert!(topology.update(&position("aG1 C40 bG1"), HOME, enemy));
    assert_eq!(topology.pathways().length(), Some(2));
}

#[test]
fn a_long_way_round_is_a_flank() {
    let board = position(
        "
        aG1  .  .  .  .  .  .  .  bG1
        .    M  M  M  M  M  M  M  .
        .    .  .  .  .  .  .  .  .
        ",
    );
    assert_eq!(Topology::of(&board, HOME, Tile::new(0, 8)).zone(Tile::new(2, 3)), Zone::Flank);
}

#[test]
fn crosses_a_neutral_castle_only_when_it_must() {
    let length = |text| Topology::of(&position(text), HOME, Tile::new(0, 2)).pathways().length();
    assert_eq!(length("aG1 C40 bG1\n. . ."), Some(4));
    assert_eq!(length("aG1 C40 bG1\n. M ."), Some(2));
}

#[test]
fn ends_that_are_cut_off_or_off_the_board_have_no_pathways() {
    let board = position("aG1 M bG1");
    for (home, enemy) in [(HOME, Tile::new(0, 2)), (HOME, Tile::new(9, 9)), (Tile::new(9, 9), HOME)] {
        let topology = Topology::of(&board, home, enemy);
        assert_eq!((topology.pathways().length(), topology.defence_point()), (None, home));
    }
}

#[test]
fn all_of_home_is_core_while_the_enemy_is_cut_off() {
    let topology = Topology::of(&position("aG1 . M bG1"), HOME, Tile::new(0, 3));
    let core: Vec<usize> = (0..4).filter(|&col| topology.zone(Tile::new(0, col)) == Zone::Core).collect();
    assert_eq!(core, [0, 1]);
}
