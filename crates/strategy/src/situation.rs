use std::cell::OnceCell;

use generals_fog::Belief;
use generals_game::{Explanation, Observation, Rules};
use generals_map::{Army, Board, Distances, MapMatrix, Move, Path, Seat, Side, Terrain, Tile, TileSet, growth};

use crate::cover::Cover;
use crate::danger::Danger;
use crate::stance::Stance;
use crate::target::{Target, spare_of};
use crate::team::Briefing;
use crate::{Params, Plan, Timings, values};

/// What the bot carries from one decision to the next.
#[derive(Debug, Default)]
pub(crate) struct Intent {
    pub(crate) target: Option<Seat>,
    pub(crate) under_way: Option<Plan>,
}

/// All that the planners know about the turn.
#[derive(Debug)]
pub struct Situation<'a> {
    observation: &'a Observation,
    belief: &'a Belief,
    rules: &'a Rules,
    params: &'a Params,
    general: Tile,
    timings: Timings,
    values: MapMatrix<f32>,
    largest_stack: Tile,
    pub(crate) danger: Danger,
    pub(crate) cover: Cover,
    under_way: Option<Plan>,
    pub(crate) land: TileSet,
    /// The tiles that can be walked without storming a neutral castle.
    pub(crate) open: TileSet,
    /// The steps from our general.
    pub(crate) home: Distances,
    frontier: OnceCell<Distances>,
    pub(crate) target: Option<Target<'a>>,
    pub(crate) stance: Stance,
    /// The way from our general to the target's.
    pub(crate) route: Option<Path>,
    pub(crate) team: Briefing,
}

impl<'a> Situation<'a> {
    /// `None` once the bot has no general. `seed` decides among equal routes.
    pub(crate) fn assess(
        observation: &'a Observation,
        belief: &'a Belief,
        rules: &'a Rules,
        params: &'a Params,
        intent: Intent,
        team: Briefing,
        seed: u64,
    ) -> Option<Self> {
        let board = belief.likely_board();
        let general = board.general(board.viewer())?;
        let land = board.tiles_of(Side::Mine);
        let open = board.tiles_where(|cell| {
            cell.terrain().is_passable() && (cell.terrain() != Terrain::Castle || cell.owner().is_some())
        });
        let home = Distances::new(board.size(), [general], &open);
        let target = Target::choose(belief, general, &open, intent.target, &team, params, seed);
        let route = target.as_ref().and_then(|target| target.route_from(general));
        let timings = target.as_ref().zip(route.as_ref()).map_or_else(Timings::default, |(target, route)| {
            Timings::new(board, route, land.len() as u32, target.opponent.score().land, params)
        });
        let largest_stack = land.iter().max_by_key(|&tile| board.army(tile))?;
        let stance = |target| Stance::new(board, &land, largest_stack, target, params);
        let stance = target.as_ref().map(stance).unwrap_or_default();
        let values =
            values::of_captures(belief, spare_of(observation.my_score()), &home, target.as_ref(), &stance, params);
        let cover = Cover::new(belief, &land, &home, stance.caution(params), params);
        let under_way = intent.under_way;
        let mut danger = Danger::seen(belief, &home, under_way.as_ref(), params);
        danger.hidden.extend_from_slice(&team.sightings);
        Some(Self {
            observation,
            belief,
            rules,
            params,
            general,
            timings,
            values,
            largest_stack,
            danger,
            cover,
            under_way,
            land,
            open,
            home,
            frontier: OnceCell::new(),
            target,
            stance,
            route,
            team,
        })
    }

    /// The newest observation.
    pub fn observation(&self) -> &'a Observation {
        self.observation
    }

    /// What the bot remembers and infers.
    pub fn belief(&self) -> &'a Belief {
        self.belief
    }

    /// The board as the bot takes it to be, with the fog filled in.
    pub fn board(&self) -> &'a Board {
        self.belief.likely_board()
    }

    /// The rules in force.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The bot's parameters.
    pub fn params(&self) -> &'a Params {
        self.params
    }

    /// Where the bot's general stands.
    pub fn general(&self) -> Tile {
        self.general
    }

    /// The tile of ours with the most army.
    pub fn largest_stack(&self) -> Tile {
        self.largest_stack
    }

    /// The tile of ours with the most army that is not `held`.
    pub(crate) fn largest_stack_but(&self, held: &TileSet) -> Option<Tile> {
        (self.land - *held).iter().max_by_key(|&tile| self.board().army(tile))
    }

    /// The single moves from `sources` that take a tile.
    pub(crate) fn captures_from(&self, sources: &TileSet) -> impl Iterator<Item = Move> {
        let board = self.board();
        let moves = sources.iter().flat_map(|from| board.exits(from).filter_map(move |to| Move::between(from, to)));
        moves.filter(|mv| !board.is_friendly(mv.to()) && board[mv.from].spare() > board.army(mv.to()))
    }

    /// The opponent that the bot is after.
    pub fn target(&self) -> Option<Seat> {
        self.target.as_ref().map(|target| target.opponent.seat())
    }

    /// What taking each tile is worth, in the currency of a [`Plan`].
    pub fn values(&self) -> &MapMatrix<f32> {
        &self.values
    }

    /// The moves left before the land bonus.
    pub fn turns_left(&self) -> u32 {
        growth::turns_to_bonus(self.observation.turn())
    }

    /// When to expand, gather and attack.
    pub fn timings(&self) -> Timings {
        self.timings
    }

    /// What is left of the plan that the bot followed last turn.
    pub fn under_way(&self) -> Option<&Plan> {
        self.under_way.as_ref()
    }

    /// Whether the plan under way is called `name`.
    pub(crate) fn is_following(&self, name: &str) -> bool {
        self.under_way().is_some_and(|plan| plan.name == name)
    }

    /// The value of `plan`, raised if it carries on the plan under way, so that only a clearly better one replaces it.
    pub(crate) fn committed_value(&self, plan: &Plan) -> f32 {
        if self.is_following(plan.name) { plan.value * self.params.commitment } else { plan.value }
    }

    /// The steps from the nearest tile that is likely an enemy's.
    pub(crate) fn frontier(&self) -> &Distances {
        let board = self.board();
        self.frontier.get_or_init(|| Distances::new(board.size(), &board.tiles_of(Side::Enemy), &self.open))
    }

    /// Our army, less the one that each tile keeps.
    pub(crate) fn spare(&self) -> Army {
        spare_of(self.observation.my_score())
    }

    pub(crate) fn explain(&self, explanation: &mut Explanation) {
        for opponent in self.belief.opponents() {
            if let Some(tile) = opponent.guess() {
                explanation.guess(opponent.seat(), tile, opponent.posterior().probability(tile));
            }
        }
        let Timings { cycle, split, launch } = self.timings;
        explanation.note(format!("gathers from turn {split} of {cycle}, and launches by turn {launch}"));
        explanation.note(format!("means to {}, at a risk of {:.0}", self.stance.aim(), self.cover.risk()));
        if let Some(Target { opponent, .. }) = self.target {
            explanation.layer("general", opponent.posterior().probabilities());
            explanation.layer("enemy land", opponent.land_chances());
            explanation.note(format!(
                "{} has {} castles; its largest hidden stack is about {} and at most {}",
                opponent.seat(),
                opponent.castles(),
                opponent.likely_stack(),
                opponent.worst_stack()
            ));
        }
    }
}
