//! Tiles, sizes, sets and paths.

use std::collections::BTreeSet;

use generals_map::{Direction, MapMatrix, Move, Path, Size, Tile, TileSet};
use generals_testkit::arbitrary::seeded;
use proptest::prelude::*;

use crate::{size, tiles};

#[test]
fn a_size_past_the_limits_is_refused_with_them() {
    assert_eq!(Size::new(64, 64), Ok(Size::MAX));
    assert!(Size::new(0, 5).is_err());
    assert_eq!(
        Size::new(3, 65).unwrap_err().to_string(),
        "a board of 3 × 65 is outside the limits of 1 × 1 to 64 × 64"
    );
}

#[test]
fn no_step_wraps_around_the_largest_board() {
    let corners = [Tile::new(0, 0), Tile::new(0, 63), Tile::new(63, 0), Tile::new(63, 63)];
    assert_eq!(corners.map(|corner| Size::MAX.neighbours(corner).count()), [2; 4]);
    assert_eq!(Tile::new(0, 63).direction_to(Tile::new(1, 0)), None);
}

#[test]
fn each_direction_leads_to_its_neighbour_and_back() {
    let middle = Tile::new(5, 5);
    let neighbours = Direction::ALL.map(|direction| Move::new(middle, direction).to());
    assert_eq!(neighbours, [Tile::new(4, 5), Tile::new(6, 5), Tile::new(5, 4), Tile::new(5, 6)]);
    assert_eq!(neighbours.map(|next| middle.direction_to(next).unwrap()), Direction::ALL);
    assert_eq!([middle, Tile::new(4, 4)].map(|other| middle.direction_to(other)), [None; 2]);
}

#[test]
fn a_path_takes_only_neighbours() {
    let [first, second, third] = [0, 1, 2].map(|col| Tile::new(0, col));
    assert_eq!((Path::through([]), Path::through([first, third])), (None, None));

    let mut path = Path::through([first, second, third]).unwrap().reversed();
    assert!(!path.push(third));
    assert_eq!(path.moves().collect::<Vec<_>>(), [third, second].map(|from| Move::new(from, Direction::Left)));
    path.truncate(0);
    assert_eq!((path.start(), path.end(), path.turns()), (third, third, 0));
}

fn two_sets() -> impl Strategy<Value = (Size, TileSet, TileSet)> {
    size().prop_flat_map(|size| (Just(size), tiles(size, 0.05), tiles(size, 0.5)))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_tile_set_agrees_with_an_ordered_set((size, one, other) in two_sets()) {
        let plain = |set: TileSet| size.tiles().filter(|&tile| set.contains(tile)).collect::<BTreeSet<_>>();
        prop_assert!(one.iter().eq(plain(one)));
        prop_assert_eq!((one.len(), one.is_empty()), (plain(one).len(), plain(one).is_empty()));
        prop_assert_eq!(one.is_disjoint(&other), plain(one).is_disjoint(&plain(other)));
        prop_assert_eq!(plain(one | other), &plain(one) | &plain(other));
        prop_assert_eq!(plain(one & other), &plain(one) & &plain(other));
        prop_assert_eq!(plain(one - other), &plain(one) - &plain(other));
    }

    #[test]
    fn spread_and_sight_agree_with_each_tiles_own((size, set, _) in two_sets()) {
        prop_assert_eq!(set.spread(size), set | set.iter().flat_map(|tile| size.neighbours(tile)).collect());
        prop_assert_eq!(set.sight(size), set.iter().flat_map(|tile| size.sight(tile)).collect());
    }

    #[test]
    fn tiles_where_finds_exactly_the_tiles_that_pass((size, _, set) in two_sets()) {
        prop_assert_eq!(MapMatrix::from_fn(size, |tile| set.contains(tile)).tiles_where(|&flag| flag), set);
    }
}
