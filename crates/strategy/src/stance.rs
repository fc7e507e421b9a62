use std::fmt;

use generals_map::growth::{ROUND, STRUCTURE_PERIOD};
use generals_map::{Board, Tile, TileSet};

use crate::Params;
use crate::target::Target;

/// How the bot means to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Time is on our side, so the general's safety comes first.
    Hold,
    /// The target has more castles, so taking one evens the game.
    Contest,
    /// The game is level, and a chance of a kill decides it.
    #[default]
    Strike,
    /// Waiting loses, so a poor chance of a kill is the best that there is.
    AllIn,
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hold => "hold",
            Self::Contest => "contest castles",
            Self::Strike => "strike",
            Self::AllIn => "go all in",
        })
    }
}

/// How the bot stands against its target, which sets how greedy it can be.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    /// The army that we should have in one stack, to meet the one that the target can bring.
    needed: f32,
    /// The most army that we have to spare on one tile.
    largest: f32,
    /// A stack that beats all of the target's army, and a castle on the way. A larger one is no better.
    ample: f32,
    /// Our production over the target's: above 1 time is on our side.
    economy: f32,
    aim: Aim,
    /// From 0 to 1, how far free land comes before army.
    greed: f32,
}

impl Stance {
    pub(crate) fn new(board: &Board, land: &TileSet, largest: Tile, target: &Target<'_>, params: &Params) -> Self {
        let opponent = target.opponent;
        let stack = target.largest_stack() as f32;
        let scattered = (target.spare() as f32 - stack).max(0.0);
        let allowance = if target.is_met() { params.match_allowance } else { params.stranger_allowance };
        let structures = land.iter().filter(|&tile| board[tile].terrain().is_structure()).count() as u32;
        let economy =
            production(land.len() as u32, structures) / production(opponent.score().land, opponent.castles() + 1);
        let greed = greed(board.turn(), economy, opponent.has_seen_our_general(), params);
        Self {
            needed: params.match_stack * stack
                + blend(greed, params.match_scattered, params.greedy_scattered) * scattered
                - allowance,
            largest: board[largest].spare() as f32,
            ample: opponent.score().army as f32 + params.ample_margin,
            economy,
            greed,
            aim: match economy {
                _ if board.turn() < 3 * ROUND => Aim::Strike,
                economy if economy < params.all_in_below => Aim::AllIn,
                economy if economy > params.hold_above => Aim::Hold,
                _ if opponent.castles() + 1 > structures => Aim::Contest,
                _ => Aim::Strike,
            },
        }
    }

    pub(crate) fn aim(&self) -> Aim {
        self.aim
    }

    /// `usual` without greed, `greedy` at its height, and in proportion between.
    pub(crate) fn blend(&self, usual: f32, greedy: f32) -> f32 {
        blend(self.greed, usual, greedy)
    }

    pub(crate) fn is_all_in(&self) -> bool {
        self.aim == Aim::AllIn
    }

    /// How much the risk to our general counts.
    pub(crate) fn caution(&self, params: &Params) -> f32 {
        match self.aim {
            Aim::Hold => params.hold_caution,
            Aim::AllIn => params.all_in_caution,
            Aim::Strike | Aim::Contest => 1.0,
        }
    }

    /// What it is worth to unite `army` in one stack, of which `largest` stood together already.
    pub(crate) fn union(&self, army: f32, largest: f32, params: &Params) -> f32 {
        params.stack_army * (army.min(self.ample) - largest).max(0.0)
    }

    /// What it is worth to have `army` in one stack, for meeting the target's.
    pub(crate) fn readiness(&self, army: f32, params: &Params) -> f32 {
        self.blend(1.0, params.greedy_readiness) * params.ready_army * (army.min(self.needed) - self.largest).max(0.0)
    }

    /// What a kill is worth: more when waiting would lose, and less when it would win.
    pub(crate) fn kill(&self, params: &Params) -> f32 {
        params.kill * self.economy.clamp(0.5, 1.25).powf(-params.desperation)
    }
}

/// Land pays for as long as the game lasts, and army only once it is needed. So greed is highest early, while the
/// target does not know where to strike, and until we lead.
fn greed(turn: u32, economy: f32, is_exposed: bool, params: &Params) -> f32 {
    let Some(rounds) = (turn / ROUND).checked_sub(1).filter(|&rounds| rounds > 0) else { return 1.0 };
    let youth = 1.0 - (rounds * ROUND) as f32 / (params.greed_until - ROUND as f32);
    let hunger = (params.greed_lead - economy) / params.greed_ramp;
    youth.max(0.0) * hunger.clamp(0.0, 1.0) * if is_exposed { params.exposed_greed } else { 1.0 }
}

fn blend(greed: f32, usual: f32, greedy: f32) -> f32 {
    usual + greed * (greedy - usual)
}

/// The army gained in a round.
pub(crate) fn production(land: u32, structures: u32) -> f32 {
    (land + structures * ROUND / STRUCTURE_PERIOD) as f32
}
