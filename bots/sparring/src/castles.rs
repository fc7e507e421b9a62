//! Getting a castle, by building or by capture.

use generals_game::{Action, build_prices};
use generals_map::{Army, Distances, Move, Side, Tile};

use crate::chart::{Chart, is_neutral_castle};
use crate::gather;

/// The most turns that a castle may take to pay for.
const GATHER_TURNS: u32 = 24;
/// A castle farther than this from the enemy is no safer.
const SAFE_DISTANCE: u32 = 8;

/// The actions, last first, that build or take a safe castle, if the army for one can be gathered.
pub(crate) fn plan(chart: &Chart, building: bool) -> Option<Vec<Action>> {
    let (board, home) = (&chart.board, chart.home()?);
    let from_enemy = Distances::within(board.size(), &board.tiles_of(Side::Enemy), &board.passable(), SAFE_DISTANCE);
    let drawback = |tile: Tile, price: Army| {
        let danger = from_enemy.to(tile).map_or(0, |steps| SAFE_DISTANCE - steps);
        price + Army::from(3 * danger + tile.manhattan(home))
    };
    if building {
        let prices = build_prices(board, board.viewer());
        let sites = chart.mine.iter().filter(|&tile| prices[tile] > 0);
        let site = sites.min_by_key(|&tile| drawback(tile, prices[tile]))?;
        let moves = raise(chart, site, prices[site] - board.army(site))?;
        Some([Action::Build(site)].into_iter().chain(moves).collect())
    } else {
        let sites = board.tiles_where(is_neutral_castle) & chart.mine.spread(board.size());
        let site = sites.iter().min_by_key(|&tile| drawback(tile, board.army(tile)))?;
        // One blow from a neighbour, so that the castle is not left weakened for the enemy.
        let porch = chart.mine.neighbours(site).min_by_key(|tile| tile.manhattan(home))?;
        let moves = raise(chart, porch, board.army(site) + 2 - board.army(porch))?;
        Some([Move::between(porch, site).into()].into_iter().chain(moves).collect())
    }
}

/// A short gather, last move first, that brings `army` to `root`.
fn raise(chart: &Chart, root: Tile, army: Army) -> Option<impl Iterator<Item = Action> + use<>> {
    let mut gathers = (0..=GATHER_TURNS).step_by(6).map(|turns| gather::plan(chart, root, turns));
    Some(gathers.find(|gather| gather.army >= army)?.moves.into_iter().map(Action::Move))
}
