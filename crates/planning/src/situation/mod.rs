//! What the bot knows on one turn.

mod assessment;
mod briefing;
mod course;
mod cover;
mod danger;
mod encounter;
mod habits;
mod odds;
mod possible_stacks;
mod target;
mod timings;
mod values;

use std::cell::{LazyCell, OnceCell};
use std::rc::Rc;

use generals_fog::Belief;
use generals_game::{Explanation, Observation, Rules};
use generals_map::{Army, Board, Distances, MapMatrix, Move, Path, Seat, Side, Terrain, Tile, TileSet, growth};

pub use self::assessment::Assessment;
use self::assessment::LazyAssessment;
pub use self::briefing::{Briefing, Call};
pub use self::course::{Course, Landmarks};
pub use self::cover::{Cover, LEAST_STACK, OwnStack};
pub use self::danger::{Danger, horizon_during, turns_to_live};
pub use self::encounter::Encounter;
pub use self::habits::{Habit, Habits};
pub use self::odds::{Approach, NEAR_A_GENERAL, Odds, places_of};
pub use self::target::{Target, production, production_of, spare_of};
pub use self::timings::{Timings, untimeliness};
use self::values::LEAST_CHANCE;
use crate::{Goal, Params, Plan};

/// All that the planners know about the turn.
#[derive(Debug)]
pub struct Situation<'a> {
    observation: &'a Observation,
    belief: &'a Belief,
    rules: &'a Rules,
    params: &'a Params,
    general: Tile,
    largest_stack: Tile,
    /// What the bot carries over from earlier turns.
    pub course: &'a Course,
    danger: Danger,
    /// Our tiles.
    pub land: TileSet,
    /// The tiles that can be walked without storming a neutral castle.
    pub open: TileSet,
    /// The steps from our general.
    pub home: Rc<Distances>,
    /// What the team asks of the bot.
    pub team: &'a Briefing,
    assessment: Box<dyn LazyAssessment + 'a>,
    frontier: OnceCell<Distances>,
}

impl<'a> Situation<'a> {
    /// `None` once the bot has no general.
    pub fn assess(
        observation: &'a Observation,
        belief: &'a Belief,
        rules: &'a Rules,
        params: &'a Params,
        course: &'a Course,
        team: &'a Briefing,
    ) -> Option<Self> {
        let board = belief.board();
        let general = board.general(board.viewer())?;
        let land = board.land(board.viewer());
        let open = board.tiles_where(|cell| {
            cell.terrain().is_passable() && (cell.terrain() != Terrain::Castle || cell.owner().is_some())
        });
        let home = Rc::new(Distances::new(board.size(), [general], &open));
        let largest_stack = land.iter().max_by_key(|&tile| board.army(tile))?;
        let mut danger = Danger::new(belief, &home, course, params);
        danger.hidden.extend_from_slice(&team.sightings);
        let steps = Rc::clone(&home);
        let assessment = LazyCell::new(move || Assessment::new(belief, params, course, team, &steps, &open));
        Some(Self {
            observation,
            belief,
            rules,
            params,
            general,
            largest_stack,
            course,
            danger,
            land,
            open,
            home,
            team,
            assessment: Box::new(assessment),
            frontier: OnceCell::new(),
        })
    }

    /// What only a new decision needs, worked out when first asked for.
    pub fn assessment(&self) -> &Assessment<'_> {
        self.assessment.get()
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
    pub fn largest_stack_but(&self, held: &TileSet) -> Option<Tile> {
        (self.land - *held).iter().max_by_key(|&tile| self.board().army(tile))
    }

    /// The single moves from `sources` that take a tile.
    pub fn captures_from(&self, sources: &TileSet) -> impl Iterator<Item = Move> {
        let board = self.board();
        let moves = sources.iter().flat_map(|from| board.exits(from).filter_map(move |to| Move::between(from, to)));
        moves.filter(|mv| !board.is_friendly(mv.to()) && board[mv.from].spare() > board.army(mv.to()))
    }

    /// The opponent that the bot is after.
    pub fn target(&self) -> Option<Seat> {
        self.assessment().targets.first().map(|target| target.opponent.seat())
    }

    /// The best way from the bot's general to the target's, known or guessed.
    pub fn route(&self) -> Option<&Path> {
        self.assessment().route.as_ref()
    }

    /// The enemy army that the bot defends against.
    pub fn danger(&self) -> &Danger {
        &self.danger
    }

    /// How well its army stands against the stacks that could come, seen or not.
    pub fn cover(&self) -> &Cover {
        &self.assessment().cover
    }

    /// What taking each tile is worth, in the currency of a [`Plan`].
    pub fn values(&self) -> &MapMatrix<f32> {
        &self.assessment().values
    }

    /// The moves left before the land bonus.
    pub fn turns_left(&self) -> u32 {
        growth::turns_to_bonus(self.observation.turn())
    }

    /// When to expand, gather and attack.
    pub fn timings(&self) -> Timings {
        self.assessment().timings
    }

    /// What is left of the plan that the bot followed last turn.
    pub fn under_way(&self) -> Option<&Plan> {
        self.course.under_way()
    }

    /// The most turns that a plan for `goal` may take, if one is under way. A longer way always looks a little surer,
    /// so a goal that has been set out for keeps its date.
    pub fn turns_allowed(&self, goal: Goal) -> Option<u32> {
        self.course.viable(self).filter(|plan| plan.goal == goal).map(Plan::turns)
    }

    /// The steps from the nearest tile that is likely an enemy's.
    pub fn frontier(&self) -> &Distances {
        let board = self.board();
        self.frontier.get_or_init(|| Distances::new(board.size(), &board.tiles_of(Side::Enemy), &self.open))
    }

    /// From 1 on enemy land to 0 where a castle is sheltered.
    pub fn closeness_to_enemy(&self, tile: Tile) -> f32 {
        let shelter = |steps: u32| (steps as f32 / self.params.castle_shelter).min(1.0);
        (1.0 - self.frontier().to_enter(tile).map_or(1.0, shelter)).powi(2)
    }

    /// From −1 beside our general to 1 beside the target's.
    pub fn exposure(&self, tile: Tile) -> f32 {
        let theirs = self.assessment().targets.first().and_then(|target| target.steps.to_enter(tile));
        let steps = self.home.to_enter(tile).zip(theirs);
        steps.map_or(0.0, |(ours, theirs)| (ours as f32 - theirs as f32) / (ours + theirs).max(1) as f32)
    }

    /// The number of our castles, and one for our general.
    pub fn structures(&self) -> u32 {
        self.land.iter().filter(|&tile| self.board()[tile].terrain().is_structure()).count() as u32
    }

    /// Our army, less the one that each tile keeps.
    pub fn spare(&self) -> Army {
        spare_of(self.observation.my_score())
    }

    /// Adds what the bot believes to `explanation`.
    pub fn explain(&self, explanation: &mut Explanation) {
        for opponent in self.belief.opponents() {
            if let Some(tile) = opponent.guess() {
                explanation.guess(opponent.seat(), tile, opponent.posterior().probability(tile));
            }
        }
        let Assessment { targets, timings: Timings { cycle, split, launch }, cover, .. } = self.assessment();
        explanation.note(format!("gathers from turn {split} of {cycle}, and launches by turn {launch}"));
        explanation
            .note(format!("the worst assault would take the general with a chance of {:.0}%", 100.0 * cover.risk()));
        for &Target { opponent, .. } in targets {
            explanation.layer(&format!("general of {}", opponent.seat()), opponent.posterior().probabilities());
            explanation.layer(&format!("enemy land of {}", opponent.seat()), opponent.land_chances());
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
