use generals_fog::{Belief, Opponent};
use generals_game::Score;
use generals_map::{Army, Board, Costs, Distances, Path, Seat, Terrain, Tile, TileSet};

use crate::Params;
use crate::team::Briefing;

/// The cost of a plain step on a route. The other costs are in the same hundredths of a turn.
const STEP: f32 = 100.0;
/// A neutral castle is stormed only if there is no way round, and an unseen obstacle tried only after that.
const CASTLE: u32 = 100_000;
const OBSTACLE: u32 = 200_000;

/// The opponent that the bot is after, and the way there.
#[derive(Debug)]
pub(crate) struct Target<'a> {
    pub(crate) opponent: Opponent<'a>,
    /// Where its general is, or is guessed to be.
    pub(crate) tile: Tile,
    /// The steps from there.
    pub(crate) steps: Distances,
    costs: Costs,
}

impl<'a> Target<'a> {
    /// The opponent that is cheapest to reach and to beat, with a preference for the `last` one chosen.
    pub(crate) fn choose(
        belief: &'a Belief,
        home: Tile,
        open: &TileSet,
        last: Option<Seat>,
        team: &Briefing,
        params: &Params,
    ) -> Option<Self> {
        let effort = |&(opponent, tile): &(Opponent<'_>, Tile)| {
            let stranger = if opponent.first_contact().is_none() { params.stranger_steps } else { 0.0 };
            let loyalty = if last == Some(opponent.seat()) { params.target_loyalty } else { 0.0 };
            home.manhattan(tile) as f32 + (opponent.score().army as f32).sqrt() + stranger - loyalty
        };
        let candidates = belief.opponents().filter_map(|opponent| Some((opponent, team.aim_at(opponent)?)));
        let (opponent, tile) = candidates.min_by(|one, other| effort(one).total_cmp(&effort(other)))?;
        let board = belief.likely_board();
        let costs = Costs::new(board.size(), [tile], |tile| cost_to_enter(board, tile, open, params));
        Some(Self { opponent, tile, steps: Distances::new(board.size(), [tile], open), costs })
    }

    /// The best way for a stack from `start` to the general: short, over army of ours and weak tiles of theirs.
    pub(crate) fn route_from(&self, start: Tile) -> Option<Path> {
        self.costs.path_to(start).map(Path::reversed)
    }

    /// Its army, less the one that each tile keeps.
    pub(crate) fn spare(&self) -> Army {
        spare_of(self.opponent.score())
    }
}

/// A seat's army, less the one that each tile keeps.
pub(crate) fn spare_of(score: Score) -> Army {
    (score.army - Army::from(score.land)).max(0)
}

fn cost_to_enter(board: &Board, tile: Tile, open: &TileSet, params: &Params) -> Option<u32> {
    let cell = board[tile];
    let turns = match cell.terrain() {
        Terrain::Mountain => return None,
        Terrain::Obstacle => return Some(OBSTACLE),
        _ if !open.contains(tile) => return Some(CASTLE),
        _ if board.is_friendly(tile) => 1.0 - params.route_army * cell.spare().min(4) as f32,
        _ if board.is_enemy(tile) => params.route_enemy + params.route_army * cell.army().min(10) as f32,
        _ => params.route_neutral,
    };
    Some((STEP * turns).max(1.0) as u32)
}
