//! What the planners that guard the general share.

use generals_combat::{Defence, DefenceKind};
use generals_game::Rules;
use generals_map::{Army, Budget, Move, Tile};

use crate::danger::Danger;
use crate::{Plan, Priority, Proposals, Situation};

/// A smaller army seldom decides a defence, so its moves are not looked into.
const LEAST_POSTED: Army = 6;

/// Proposes defences, and keeps their army in place for as long as it is needed.
#[derive(Default)]
pub(super) struct Sentry {
    /// The defence that held last turn.
    line: Vec<Move>,
    /// Where a defence has put its army, and until when. Were that freed once the threat is met, it would walk off
    /// and be called back again.
    post: Option<(Tile, u32)>,
}

impl Sentry {
    /// Proposes, under `name`, what `danger` calls for.
    pub(super) fn watch(
        &mut self,
        name: &'static str,
        danger: &Danger,
        situation: &Situation<'_>,
        proposals: &mut Proposals,
        budget: &mut Budget,
    ) {
        let (rules, turn) = (situation.rules(), danger.board.turn());
        let relief = turn + situation.params().post_turns as u32;
        let played = usize::from(situation.is_following(name)).min(self.line.len());
        let defence = danger.combat(&danger.board, rules).defence_continuing(&self.line[played..], budget);
        self.line = defence.as_ref().map_or_else(Vec::new, |defence| defence.moves().to_vec());
        self.post = self.post.filter(|&(post, until)| turn < until && is_needed(post, danger, rules, budget));
        if let Some(defence) = defence {
            proposals.hold(defence.pinned());
            let is_lost = !defence.holds() && defence.kind() != DefenceKind::CounterKill;
            proposals.doom = defence.threats().first().filter(|_| is_lost).map(|threat| threat.path.turns());
            if let Some(last) = self.line.last().filter(|_| defence.action().as_move().is_some()) {
                let plan = Plan::new(name, self.line.iter().copied(), 0.0).with_priority(Priority::Defence);
                proposals.add(plan.starting_by(turn + defence.slack()));
                self.post = (defence.slack() == 0).then_some((last.to(), relief)).or(self.post);
            }
        } else if let Some(next) = situation.under_way().and_then(|plan| plan.action().as_move())
            && would_be_recalled(next, danger, rules, budget)
        {
            self.post = Some((next.from, relief));
        }
        proposals.hold(&self.post.iter().map(|&(post, _)| post).collect());
    }
}

/// Whether the army that `mv` sends would have to come straight back.
fn would_be_recalled(mv: Move, danger: &Danger, rules: &Rules, budget: &mut Budget) -> bool {
    let mut after = danger.board.clone();
    let is_recall =
        |defence: Defence| defence.slack() == 0 && defence.action() == Move::between(mv.to(), mv.from).into();
    after.play(after.viewer(), mv).is_some_and(|sent| sent >= LEAST_POSTED)
        && danger.combat(&after, rules).defence(budget).is_some_and(is_recall)
}

/// Whether the general would be threatened without the army on `post`.
fn is_needed(post: Tile, danger: &Danger, rules: &Rules, budget: &mut Budget) -> bool {
    let mut deserted = danger.board.clone();
    deserted[post] = deserted[post].with_army(1);
    deserted.is_mine(post) && !danger.combat(&deserted, rules).kill_threats(budget).is_empty()
}
