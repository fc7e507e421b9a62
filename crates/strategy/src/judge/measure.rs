//! Measures the features of a plan.

use generals_expand::PlanOption;
use generals_map::{Move, Tile, TileSet, growth};

use super::standing::{Rater, Standing};
use super::{PlanDetails, PlanTerms};
use crate::forecast::Forecast;
use crate::{Goal, Plan, Proposals, Situation};
use generals_planning::{LEAST_STACK, OwnStack, production, untimeliness};

/// The log odds beyond which the evaluation of an imagined board tells nothing more.
const BOLDEST_OUTLOOK: f32 = 2.0;

/// What all the plans of one decision are measured against.
pub(super) struct Measurer<'a> {
    situation: &'a Situation<'a>,
    rater: Rater<'a>,
    /// The round's captures, the best for their turns first.
    captures: Vec<&'a PlanOption>,
    /// The value of those that fit in the round.
    all_captures: f32,
    /// A tile and an army, in the units of the terms.
    tile: f32,
    army: f32,
    /// That of the board as it is.
    pub(super) standing: Standing,
}

/// A plan with its features.
pub(super) struct Measured<'a> {
    pub(super) plan: &'a Plan,
    pub(super) terms: PlanTerms,
    pub(super) details: PlanDetails,
}

impl<'a> Measurer<'a> {
    pub(super) fn new(situation: &'a Situation<'a>, proposals: &'a Proposals, mut rater: Rater<'a>) -> Self {
        let (board, score) = (situation.board(), situation.observation().my_score());
        let mut captures: Vec<&PlanOption> = proposals.captures.iter().collect();
        captures.sort_by(|one, other| {
            (other.value() / other.turns() as f32).total_cmp(&(one.value() / one.turns() as f32))
        });
        let structures = situation.structures();
        let (tile, army) = (100.0 / production(score.land, structures), 100.0 / (score.army as f32).max(100.0));
        let standing = rater.rate(board);
        let mut measurer = Self { situation, rater, captures, all_captures: 0.0, tile, army, standing };
        measurer.all_captures = measurer.captures_in(situation.turns_left(), &TileSet::new());
        measurer
    }

    /// Every feature of `plan` but `keeps` and `prior`, which depend on the other plans' scores.
    pub(super) fn measure<'p>(&mut self, plan: &'p Plan) -> Measured<'p> {
        let situation = self.situation;
        let forecast = Forecast::of(plan, situation);
        let tiles = situation.cover().stacks.iter().map(|stack| stack.tile).chain(plan.moves().map(Move::to));
        let touched: TileSet = tiles.filter(|&tile| forecast.board.size().contains(tile)).collect();
        let stacks = OwnStack::all(&forecast.board, &touched, &situation.home);
        let (mut terms, mut details) = (PlanTerms::default(), PlanDetails::of(plan, &forecast, &stacks, situation));
        self.add_land(&mut terms, plan, &forecast);
        self.add_army(&mut terms, &forecast, &stacks);
        self.add_safety(&mut terms, plan, &forecast, &stacks, &touched);
        self.add_continuity(&mut terms, plan);
        // The other features say all there is to say about the moves of small tiles.
        if forecast.peak + forecast.spent >= LEAST_STACK as f32 {
            let after = self.rater.rate(&forecast.board);
            terms.outlook = (after.table - self.standing.table).clamp(-BOLDEST_OUTLOOK, BOLDEST_OUTLOOK);
            details.value_gain = (after.whole - self.standing.whole).clamp(-BOLDEST_OUTLOOK, BOLDEST_OUTLOOK);
            details.value_rate = 10.0 * details.value_gain / plan.turns() as f32;
        }
        self.add_goal(&mut terms, plan, &forecast);
        Measured { plan, terms, details }
    }

    fn add_land(&self, terms: &mut PlanTerms, plan: &Plan, forecast: &Forecast) {
        let (situation, left) = (self.situation, self.situation.turns_left());
        terms.neutral_tiles = self.tile * forecast.neutral;
        terms.enemy_tiles = self.tile * forecast.enemy;
        terms.late_tiles = self.tile * forecast.late;
        terms.placement = self.tile * forecast.placement;
        terms.castles_taken = self.tile * forecast.castles * production(0, 1) / 100.0;
        terms.turns = self.tile * plan.turns().min(left) as f32;
        terms.overrun = self.tile * plan.turns().saturating_sub(left) as f32;
        let room = left.saturating_sub(plan.turns() + plan.sequel);
        terms.displaced = self.tile * (self.all_captures - self.captures_in(room, &plan.tiles()));
        let first = plan.moves().take(3).map(Move::to);
        let taken = first.filter(|&tile| {
            !situation.land.contains(tile) && forecast.board.size().contains(tile) && forecast.board.is_mine(tile)
        });
        terms.pace =
            taken.map(|tile| situation.values()[tile].clamp(0.0, 4.0)).sum::<f32>() / plan.turns().min(3) as f32;
    }

    /// The value of the round's captures that fit in `turns`, and need neither the army nor the prizes on `used`.
    fn captures_in(&self, mut turns: u32, used: &TileSet) -> f32 {
        let (board, land) = (self.situation.board(), &self.situation.land);
        let is_gone = |tile: Tile| used.contains(tile) && (board[tile].spare() > 0 || !land.contains(tile));
        let is_free = |option: &PlanOption| !option.moves().iter().any(|mv| is_gone(mv.from) || is_gone(mv.to()));
        let mut value = 0.0;
        for option in self.captures.iter().filter(|option| is_free(option)) {
            let spent = option.turns().min(turns);
            value += option.value() * spent as f32 / option.turns().max(1) as f32;
            turns -= spent;
        }
        value
    }

    /// `stacks` are those that the plan leaves.
    fn add_army(&self, terms: &mut PlanTerms, forecast: &Forecast, stacks: &[OwnStack]) {
        let (situation, cover) = (self.situation, self.situation.cover());
        let [before, after] = [&cover.stacks, stacks].map(|stacks| stacks.first().map_or(0.0, |stack| stack.army));
        let gain_up_to = |most: f32| self.army * (after.min(most) - before.min(most));
        if let Some(target) = situation.assessment().targets.first() {
            let stack = target.largest_stack() as f32;
            let readiness = gain_up_to(stack + (target.spare() as f32 - stack).max(0.0) / 4.0);
            (terms.readier, terms.less_ready) = (readiness.max(0.0), (-readiness).max(0.0));
            terms.united = gain_up_to(2.0 * target.opponent.score().army as f32).max(0.0);
        }
        let change = |weight: &dyn Fn(&OwnStack) -> f32| {
            let total = |stacks: &[OwnStack]| stacks.iter().map(|stack| stack.army * weight(stack)).sum::<f32>();
            self.army * (total(stacks) - total(&cover.stacks))
        };
        let leash = cover.leash().unwrap_or(u32::MAX);
        terms.collected = change(&|_| 1.0);
        terms.strays = change(&|stack| stack.steps.saturating_sub(leash) as f32 / 10.0);
        terms.sidelined = change(&|stack| self.detour(stack).unwrap_or(0) as f32 / 10.0);
        terms.divided = (-gain_up_to(f32::MAX)).max(0.0);
        let general = situation.general();
        terms.garrison_used = self.army * (situation.board().army(general) - forecast.board.army(general)) as f32;
        (terms.traded, terms.spent) = (self.army * forecast.traded, self.army * forecast.spent);
    }

    /// `touched` has every tile on which the plan could leave a stack.
    fn add_safety(
        &self,
        terms: &mut PlanTerms,
        plan: &Plan,
        forecast: &Forecast,
        stacks: &[OwnStack],
        touched: &TileSet,
    ) {
        let (situation, cover) = (self.situation, self.situation.cover());
        // An assault that lands after our own strike loses the race.
        let horizon = if plan.goal.is_general() { plan.turns() } else { u32::MAX };
        let safety = cover.risk_with(&cover.stacks, horizon) - cover.risk_with(stacks, horizon);
        (terms.safer, terms.riskier) = (safety.max(0.0), (-safety).max(0.0));
        let opens = |stacks: &[OwnStack]| cover.opening(stacks) - cover.opening(&cover.stacks);
        match (plan.goal, &forecast.midway) {
            (Goal::Gather(_) | Goal::Rally, _) => terms.off_guard = opens(stacks),
            (_, Some(board)) => terms.ventures = opens(&OwnStack::all(board, touched, &situation.home)).max(0.0),
            (_, None) => terms.ventures = opens(stacks).max(0.0),
        }
        (terms.kill, terms.sure_kill) = (forecast.kill, forecast.kill.powi(2));
        terms.prize = forecast.kill * (forecast.prize * self.tile / 100.0).min(2.0);
    }

    fn add_continuity(&self, terms: &mut PlanTerms, plan: &Plan) {
        let situation = self.situation;
        if let Some(under_way) = situation.under_way() {
            terms.under_way = f32::from(under_way.actions == plan.actions);
            terms.same_goal = f32::from(under_way.goal == plan.goal);
        }
        if let Some(first) = plan.action().as_move() {
            terms.moves_on = f32::from(situation.course.last_move().is_some_and(|last| last.to() == first.from));
            terms.half = f32::from(first.half);
            terms.retraces = situation.course.crossings(first).pow(2) as f32;
        }
    }

    fn add_goal(&self, terms: &mut PlanTerms, plan: &Plan, forecast: &Forecast) {
        let (situation, value) = (self.situation, self.tile * plan.value);
        let slack = situation.turns_left().saturating_sub(plan.turns() + plan.sequel) as f32 / growth::ROUND as f32;
        let stack_slack = slack * (self.army * forecast.peak / 10.0).min(2.0);
        match plan.goal {
            Goal::Duty | Goal::Charge => terms.duty = value,
            Goal::Expand => terms.expand = 1.0,
            Goal::Raid => (terms.raid, terms.raid_slack) = (1.0, stack_slack),
            Goal::Gather(root) => {
                // A gather under way may have lost army or time since its raid was valued.
                let brought = forecast.board.cells().get(root).map_or(0, |cell| cell.army());
                let army = brought as f32 / plan.sequel_army.max(1) as f32;
                let time = situation.turns_left().saturating_sub(plan.turns()) as f32 / plan.sequel.max(1) as f32;
                (terms.gather, terms.sequel, terms.gather_slack) = (1.0, value * army.min(time).min(1.0), slack);
                terms.on_time = f32::from(situation.timings().is_gathering(situation.board().turn()));
            }
            Goal::Rally => terms.rally = 1.0,
            Goal::Intercept(_) => (terms.intercept, terms.blocked) = (1.0, value),
            Goal::Strike(_) => {
                (terms.strike, terms.strike_turns) = (1.0, plan.turns() as f32 / growth::ROUND as f32);
                terms.strike_risk = std::mem::take(&mut terms.riskier);
                terms.strike_outlook = std::mem::take(&mut terms.outlook);
            }
            Goal::Castle(tile) => {
                (terms.castle, terms.exposure) = (1.0, situation.exposure(tile));
                terms.frontline = situation.closeness_to_enemy(tile);
                terms.untimely = untimeliness(situation.board().turn() + plan.turns());
                terms.price = std::mem::take(&mut terms.spent);
                terms.income = self.tile * production(0, 1);
                terms.castle_turns = plan.turns() as f32 / growth::ROUND as f32;
                terms.castle_risk = std::mem::take(&mut terms.riskier);
                terms.castle_outlook = std::mem::take(&mut terms.outlook);
                let route = situation.route();
                terms.unblocks =
                    f32::from(!situation.open.contains(tile) && route.is_some_and(|it| it.tiles().contains(&tile)));
            }
            Goal::Contest(tile) => (terms.contest, terms.remoteness) = (1.0, situation.exposure(tile)),
            _ => {
                (terms.neutral_tiles, terms.enemy_tiles, terms.late_tiles, terms.placement) = Default::default();
                terms.claim = value;
            }
        }
    }

    /// The steps that a walk from our general to the target's gains by passing `stack`.
    fn detour(&self, stack: &OwnStack) -> Option<u32> {
        let steps = &self.situation.assessment().targets.first()?.steps;
        Some((stack.steps + steps.to(stack.tile)?).saturating_sub(steps.to(self.situation.general())?))
    }
}

/// What the best of the plans that can wait gains over the round's captures, as far as `plan` leaves it army and time.
///
/// Captures that come first do not give that plan up, and without this term they would seem to.
pub(super) fn keeps(plan: &Plan, scored: &[(&Plan, f32)], situation: &Situation<'_>) -> f32 {
    let is_capture = |plan: &Plan| matches!(plan.goal, Goal::Expand | Goal::Raid);
    let usual = scored.iter().filter(|(plan, _)| is_capture(plan)).map(|&(_, score)| score).reduce(f32::max);
    let Some(usual) = usual.filter(|_| is_capture(plan)) else { return 0.0 };
    let army = |plan: &Plan, among: &TileSet| {
        let sources =
            plan.moves().map(|mv| mv.from).filter(|&tile| situation.land.contains(tile) && among.contains(tile));
        sources.map(|tile| situation.board()[tile].spare() as f32).sum::<f32>()
    };
    let used = plan.tiles();
    let kept = |&(other, score): &(&Plan, f32)| {
        let time = situation.turns_left().saturating_sub(plan.turns()) as f32
            / (other.turns() + other.sequel).min(situation.turns_left()) as f32;
        (score - usual) * time.min(1.0) * (1.0 - army(other, &used) / army(other, &situation.land).max(1.0))
    };
    scored.iter().filter(|(other, _)| matches!(other.goal, Goal::Gather(_))).map(kept).fold(0.0, f32::max)
}
