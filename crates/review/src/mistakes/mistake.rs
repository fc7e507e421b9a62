//! A measured mistake, and its words.

use std::fmt;

use generals_game::Action;
use serde::Serialize;

use super::fork::Outcome;
use super::record::Deed;
use super::trial::{Pair, Trial};

/// A kill or a fall names the mistake if it changes in this share of the playouts.
const TELLING_SHARE: f32 = 0.25;
/// The bot's name for a kill that nothing can stop. Missing one may lose the general too.
const KILL_PLAN: &str = "kill";
/// Fewer turns are never called an idle run.
const IDLE_TURNS: usize = 5;
/// The differences of army, land and castles that are worth naming. The largest multiple names the mistake.
const TELLING_LEADS: [f32; 3] = [6.0, 3.0, 0.3];

/// One action, or a run of them, that cost a seat some of its chance of winning.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The turn on which it began.
    pub turn: u32,
    /// The turns that it went on for.
    pub turns: u32,
    /// The first action. One that had no effect is a pass.
    pub played: Action,
    /// What `human` would have done instead, seeing only what the seat saw.
    pub better: Action,
    /// The name of the plan that this begins.
    pub plan: String,
    /// The points of win probability that it cost.
    pub cost: f32,
    /// Half the width of the cost's 95% interval.
    pub margin: f32,
    /// What it came to.
    pub kind: MistakeKind,
    /// One sentence on all of this.
    pub summary: String,
}

/// What a mistake came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The seat's general falls far more often than after the better plan.
    MissedDefence,
    /// The better plan takes a general far more often.
    MissedKill,
    /// The seat passed, or paced up and down.
    Idle,
    /// It paid for a castle at the wrong time, or ends up with fewer than it could have.
    Castle,
    /// It ends up with less army.
    LostArmy,
    /// It ends up with less land.
    LostLand,
    /// It has as much as after the better plan, in worse places.
    Position,
}

impl Mistake {
    pub(super) fn of(trial: &Trial<'_>) -> Self {
        let (turn, turns) = (trial.fork.game().turn(), trial.played.len() as u32);
        let deeds = trial.fork.record.deeds(turn..turn + turns);
        let (advice, cost) = (trial.fork.advice(), trial.cost());
        let (kind, effect) = diagnose(deeds, &trial.pairs, &advice.plan);
        let start = match advice.action {
            Action::Move(mv) => format!("from {mv}"),
            Action::Build(tile) => format!("at {tile}"),
            Action::Pass => "with a pass".to_owned(),
        };
        Self {
            summary: format!(
                "{} {effect}; the better plan was \"{}\", starting {start}.",
                describe(deeds),
                advice.plan
            ),
            turn,
            turns,
            played: trial.played.first().copied().unwrap_or_default(),
            better: advice.action,
            plan: advice.plan,
            cost: cost.mean,
            margin: cost.margin,
            kind,
        }
    }
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MissedDefence => "missed defence",
            Self::MissedKill => "missed kill",
            Self::Idle => "idle run",
            Self::Castle => "castle",
            Self::LostArmy => "lost army",
            Self::LostLand => "lost land",
            Self::Position => "army out of place",
        })
    }
}

/// The subject of the sentence.
fn describe(deeds: &[Deed]) -> String {
    let length = if deeds.len() > 1 { format!(" for {} turns", deeds.len()) } else { String::new() };
    let weightiest = deeds.iter().rev().max_by_key(|deed| (deed.buys_castle, deed.army));
    match weightiest.map(|deed| (deed.action, deed)).filter(|_| !is_idle(deeds)) {
        Some((Action::Build(tile), _)) => format!("Building at {tile}"),
        Some((Action::Move(mv), deed)) if deed.buys_castle => {
            format!("Attacking the castle at {} with {} army", mv.to(), deed.army)
        }
        Some((Action::Move(mv), deed)) if deeds.len() == 1 => format!("Moving {} army from {mv}", deed.army),
        Some((Action::Move(mv), deed)) => {
            format!("Spending {} turns on moves such as {} army from {mv}", deeds.len(), deed.army)
        }
        _ => format!("Doing nothing{length}"),
    }
}

/// Whether three in four of `deeds` pass, or cross again between two tiles.
fn is_idle(deeds: &[Deed]) -> bool {
    let ends = |deed: &Deed| deed.action.as_move().map(|mv| (mv.from.min(mv.to()), mv.from.max(mv.to())));
    let is_wasted = |&(place, deed): &(usize, &Deed)| match deed.action {
        Action::Move(_) => deeds[..place].iter().any(|earlier| ends(earlier) == ends(deed)),
        action => action == Action::Pass,
    };
    deeds.len() >= IDLE_TURNS && 4 * deeds.iter().enumerate().filter(is_wasted).count() >= 3 * deeds.len()
}

/// The kind of a mistake, and the predicate of its sentence.
fn diagnose(deeds: &[Deed], pairs: &[Pair], plan: &str) -> (MistakeKind, String) {
    let count = |happened: fn(&Outcome) -> bool| {
        let (played, other) = (pairs.iter().map(|pair| &pair.played), pairs.iter().map(|pair| &pair.other));
        (played.filter(|it| happened(it)).count(), other.filter(|it| happened(it)).count())
    };
    let (all, (falls, other_falls), (kills, other_kills)) =
        (pairs.len(), count(|it| it.has_fallen), count(|it| it.has_killed));
    let (more_falls, fewer_kills) = (falls.saturating_sub(other_falls), other_kills.saturating_sub(kills));
    if more_falls.max(fewer_kills) as f32 >= TELLING_SHARE * all as f32 {
        return if more_falls >= fewer_kills && plan != KILL_PLAN {
            (
                MistakeKind::MissedDefence,
                format!("lost the general in {falls} of {all} playouts, against {other_falls}"),
            )
        } else {
            (MistakeKind::MissedKill, format!("led to a kill in only {kills} of {all} playouts, against {other_kills}"))
        };
    }
    let (kind, effect) = material(pairs);
    match deeds {
        _ if is_idle(deeds) => (MistakeKind::Idle, effect),
        _ if deeds.iter().any(|deed| deed.buys_castle) => (MistakeKind::Castle, effect),
        _ => (kind, effect),
    }
}

/// What the seat has less of, over the playouts in which it neither fell nor killed.
fn material(pairs: &[Pair]) -> (MistakeKind, String) {
    let goes_on = |pair: &&Pair| [pair.played, pair.other].iter().all(|it| !it.has_fallen && !it.has_killed);
    let open: Vec<&Pair> = pairs.iter().filter(goes_on).collect();
    let lost = |measure: usize| {
        let total: f32 = open.iter().map(|pair| (pair.other.lead[measure] - pair.played.lead[measure]) as f32).sum();
        total / open.len().max(1) as f32
    };
    let weight = |measure: usize| lost(measure) / TELLING_LEADS[measure];
    match (0..3).filter(|&measure| weight(measure) >= 1.0).max_by(|&one, &other| weight(one).total_cmp(&weight(other)))
    {
        Some(0) => (MistakeKind::LostArmy, format!("cost about {:.0} army", lost(0))),
        Some(1) => (MistakeKind::LostLand, format!("cost about {:.0} tiles", lost(1))),
        Some(_) => (MistakeKind::Castle, "tended to cost a castle".to_owned()),
        None => (MistakeKind::Position, "left the army out of place".to_owned()),
    }
}
