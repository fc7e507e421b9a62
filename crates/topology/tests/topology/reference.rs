//! Pathways and topologies against a reference that lists every route.

use generals_map::{Board, Distances, Seat, Terrain, Tile, TileSet};
use generals_testkit::arbitrary;
use generals_topology::{Pathways, Topology, Zone};
use proptest::prelude::*;

/// Every shortest route, by lengthening all walks until one arrives.
fn routes(open: &TileSet, start: Tile, end: Tile) -> Vec<Vec<Tile>> {
    let (mut walks, mut passed) = (vec![vec![start]], TileSet::new());
    while !walks.is_empty() && walks.iter().all(|walk| walk.last() != Some(&end)) {
        passed.extend(walks.iter().map(|walk| walk[walk.len() - 1]));
        let longer = |walk: &Vec<Tile>| {
            let onward = open.neighbours(walk[walk.len() - 1]).filter(|&next| !passed.contains(next));
            onward.map(|next| [walk.as_slice(), &[next]].concat()).collect::<Vec<_>>()
        };
        walks = walks.iter().flat_map(longer).collect();
    }
    walks.retain(|walk| walk.last() == Some(&end));
    walks
}

fn steps(open: &TileSet, start: Tile, end: Tile) -> Option<u32> {
    routes(open, start, end).first().map(|route| route.len() as u32 - 1)
}

fn generals(board: &Board) -> [Tile; 2] {
    [Seat::A, Seat::B].map(|seat| board.general(seat).unwrap())
}

proptest! {
    #![proptest_config(arbitrary::seeded(300))]

    #[test]
    fn pathways_are_the_shortest_routes(board in arbitrary::board(2..=7, 2..=2, 5)) {
        let ([start, end], open) = (generals(&board), board.passable());
        let (pathways, routes) = (Pathways::new(board.size(), &open, start, end), routes(&open, start, end));
        prop_assert_eq!(pathways.length(), steps(&open, start, end));
        for tile in board.size().tiles() {
            let step = routes.iter().find_map(|route| route.iter().position(|&other| other == tile));
            let width = step.map(|step| routes.iter().map(|route| route[step]).collect::<TileSet>().len() as u32);
            prop_assert_eq!(pathways.width(tile), width);
            prop_assert_eq!(pathways.tiles().contains(&tile), step.is_some());
        }
    }

    #[test]
    fn intercept_turns_are_the_extremes_over_routes(board in arbitrary::board(2..=6, 2..=2, 5)) {
        let ([start, end], open) = (generals(&board), board.passable());
        let (pathways, routes) = (Pathways::new(board.size(), &open, start, end), routes(&open, start, end));
        for from in &open {
            let distances = Distances::new(board.size(), [from], &open);
            let meeting = |route: &Vec<Tile>| {
                let is_within = |tile: Tile, turn: usize| distances.to(tile).is_some_and(|steps| steps as usize <= turn);
                let meets = |turn: usize| route[turn.saturating_sub(1)..=turn].iter().any(|&tile| is_within(tile, turn));
                (0..route.len()).find(|&turn| meets(turn)).map(|turn| turn as u32)
            };
            let meetings: Vec<Option<u32>> = routes.iter().map(meeting).collect();
            let worst = meetings.iter().try_fold(0, |worst, &turn| Some(turn?.max(worst)));
            let expected = meetings.iter().flatten().min().map(|&best| (best, worst));
            prop_assert_eq!(pathways.intercept(&distances).map(|turns| (turns.best, turns.worst)), expected);
        }
    }

    #[test]
    fn chokes_zones_and_the_defence_point_follow_their_definitions(board in arbitrary::board(2..=6, 2..=2, 5)) {
        let [home, enemy] = generals(&board);
        let walls = board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.owner().is_none());
        let open = Some(board.passable() - walls).filter(|open| steps(open, home, enemy).is_some());
        let open = open.unwrap_or(board.passable());
        let routes = routes(&open, home, enemy);
        prop_assume!(!routes.is_empty());
        let steps = |from, to| steps(&open, from, to);
        let topology = Topology::of(&board, home, enemy);

        let length = routes[0].len() - 1;
        let chokes = routes[0][1..length].iter().filter(|tile| routes.iter().all(|route| route.contains(tile)));
        let (inner, outer): (Vec<Tile>, Vec<Tile>) = chokes.partition(|&&tile| steps(home, tile) < steps(enemy, tile));
        prop_assert_eq!(topology.inner_chokes(), &inner.iter().copied().collect());
        prop_assert_eq!(topology.outer_chokes(), &outer.into_iter().collect());

        let gate = inner.last().copied().unwrap_or(home);
        for tile in board.size().tiles() {
            let zone = match steps(home, tile).zip(steps(enemy, tile)) {
                None => Zone::Unreachable,
                Some((near, far)) if near >= far => Zone::Beyond,
                _ if self::routes(&open, enemy, tile).iter().any(|route| route.contains(&gate)) => Zone::Core,
                Some((near, far)) if (near + far) as usize <= length + 2 => Zone::Extended,
                Some((near, far)) if (near + far) as usize <= length + length / 2 => Zone::Flank,
                _ => Zone::Remote,
            };
            prop_assert_eq!(topology.zone(tile), zone, "at {}", tile);
        }

        let holdings = board.land(Seat::A) & board.tiles_where(|cell| cell.terrain().is_structure());
        let sum = |tile: Tile| holdings.iter().filter_map(|holding| steps(holding, tile)).sum::<u32>();
        let least = open.iter().filter(|&tile| steps(home, tile).is_some()).map(sum).min();
        prop_assert_eq!(Some(sum(topology.defence_point())), least);
    }
}
