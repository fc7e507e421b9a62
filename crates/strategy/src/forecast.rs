//! What a plan would do, if the enemy stood still.

use generals_game::{Action, build_price};
use generals_map::{Army, Board, Move, Side, Terrain, Tile};

use crate::{Plan, Situation};
use generals_planning::{Approach, LEAST_STACK, Target};

const MIDWAY_TURNS: u32 = 5;

/// The board that a plan leaves, and what it took and paid on the way. No turn passes on that board.
#[derive(Debug)]
pub(crate) struct Forecast {
    pub(crate) board: Board,
    /// The same part of the way, if the plan is longer and has moved a stack by then.
    pub(crate) midway: Option<Board>,
    /// The plain tiles taken before the land bonus, from nobody and from the enemy.
    pub(crate) neutral: f32,
    pub(crate) enemy: f32,
    /// The value of the plain tiles taken after it.
    pub(crate) late: f32,
    /// What the tiles taken are worth beyond any other tile of their owner's.
    pub(crate) placement: f32,
    /// The castles taken from the enemy.
    pub(crate) castles: f32,
    /// The army lost against neutral tiles or paid for a build, and that lost against the enemy.
    pub(crate) spent: f32,
    pub(crate) traded: f32,
    /// The largest army that moves.
    pub(crate) peak: f32,
    /// The best chance of taking a target's general, and that target's production.
    pub(crate) kill: f32,
    pub(crate) prize: f32,
}

impl Forecast {
    /// Takes O(tiles + turns × places of generals).
    pub(crate) fn of(plan: &Plan, situation: &Situation<'_>) -> Self {
        let mut forecast = Self {
            board: situation.board().clone(),
            midway: None,
            neutral: 0.0,
            enemy: 0.0,
            late: 0.0,
            placement: 0.0,
            castles: 0.0,
            spent: 0.0,
            traded: 0.0,
            peak: 0.0,
            kill: 0.0,
            prize: 0.0,
        };
        let mut steps = Vec::with_capacity(plan.actions.len());
        for (turn, &action) in (1..).zip(&plan.actions) {
            match action {
                Action::Move(mv) => steps.extend(forecast.make(mv, turn, situation).map(|sent| (turn, mv, sent))),
                Action::Build(tile) => forecast.spent += build(&mut forecast.board, tile, situation) as f32,
                Action::Pass => {}
            }
            if turn == MIDWAY_TURNS && turn < plan.turns() && forecast.peak >= LEAST_STACK as f32 {
                forecast.midway = Some(forecast.board.clone());
            }
        }
        for (target, odds) in
            situation.assessment().targets_with_odds().filter(|(_, odds)| forecast.peak > odds.garrison)
        {
            let chance = odds.of_walk(&approaches(&steps, target, odds.garrison));
            if chance > forecast.kill {
                (forecast.kill, forecast.prize) = (chance, target.production());
            }
        }
        forecast
    }

    /// Makes `mv` as the `turn`th action, and gives the army sent. A general is left for the odds to rate.
    fn make(&mut self, mv: Move, turn: u32, situation: &Situation<'_>) -> Option<Army> {
        let (board, to) = (&mut self.board, mv.to());
        let (before, side) = (*board.cells().get(to)?, board.side(to));
        let sent = if side == Side::Enemy && before.terrain() == Terrain::General {
            board.allows(board.viewer(), mv).then(|| mv.sends(board.army(mv.from)))?
        } else {
            board.play(board.viewer(), mv)?
        };
        self.peak = self.peak.max(sent as f32);
        let (loss, is_taken) = (sent.min(before.army()) as f32, board.is_mine(to));
        let (losses, captures, usual) = match side {
            Side::Neutral => (&mut self.spent, &mut self.neutral, 1.0),
            Side::Enemy => (&mut self.traded, &mut self.enemy, situation.params().enemy_tile),
            Side::Mine | Side::Ally => return Some(sent),
        };
        *losses += loss;
        if is_taken && before.terrain() == Terrain::Castle {
            self.castles += f32::from(side == Side::Enemy);
        } else if is_taken {
            self.placement += situation.values()[to] - usual;
            if turn <= situation.turns_left() { *captures += 1.0 } else { self.late += usual }
        }
        Some(sent)
    }
}

/// Builds a castle on `tile` if the rules and its army allow, and gives the price paid.
pub(crate) fn build(board: &mut Board, tile: Tile, situation: &Situation<'_>) -> Army {
    if !(situation.rules().building && situation.land.contains(tile) && board[tile].terrain() == Terrain::Plain) {
        return 0;
    }
    let price = build_price(tile, situation.land.iter().filter(|&ours| board[ours].terrain().is_structure()));
    if board.army(tile) < price || !board.is_mine(tile) {
        return 0;
    }
    board[tile] = board[tile].with_terrain(Terrain::Castle).with_army(board.army(tile) - price);
    price
}

/// The `steps` of armies that outnumber `garrison`, each with how long `target` has watched that army come.
fn approaches(steps: &[(u32, Move, Army)], target: &Target<'_>, garrison: f32) -> Vec<Approach> {
    let mut approaches: Vec<Approach> = Vec::new();
    for &(turns, mv, army) in steps.iter().filter(|&&(_, _, army)| army as f32 > garrison) {
        let before = approaches.iter().rfind(|earlier| earlier.tile == mv.from);
        let is_seen = |earlier: &&Approach| earlier.warning > 0 || target.watches(earlier.tile);
        let warning = before.filter(is_seen).map_or(0, |earlier| earlier.warning + turns - earlier.turns);
        approaches.push(Approach { tile: mv.to(), army, turns, warning });
    }
    approaches
}
