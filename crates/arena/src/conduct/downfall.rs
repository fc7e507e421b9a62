//! Where a lost game turned, and what happened there.

use std::fmt;

use generals_eval::{Evaluator, Trace};
use generals_map::{Army, Seat, SeatMap, Terrain};
use generals_replay::{Frame, Replay};
use serde::{Deserialize, Serialize};

use crate::{FALL_STRIDE, Fall, evaluated_frames, falls};

/// Land is the cause only if the ratio to the strongest opponent's fell by this factor.
const LAND_FACTOR: f32 = 1.1;
/// The evaluation's term for how surely a stack beats a general's defence, and the level at which it is a strike.
const FORCE: &str = "force";
const STRIKE_FORCE: f32 = 0.5;
/// A stack is on a strike if it is also this near, by the term for that.
const THREAT: &str = "threat";
const STRIKE_THREAT: f32 = 0.3;
/// The turns before a seat is out in which a move onto its land counts as an attack.
const SIEGE_TURNS: u32 = 100;

/// The turns in which a seat lost most of its chance of winning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Downfall {
    /// What happened in them.
    pub cause: Setback,
    /// The first and the last of them.
    pub turns: [u32; 2],
    /// The chance of winning on those two turns, in per cent.
    pub percent: [u8; 2],
    /// How the seat went out, in a game of more than two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit: Option<Exit>,
}

/// What made a seat's chance of winning fall. It is the first of these that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setback {
    /// Its general fell, or came under a strike that it had no answer to.
    StrikeNotMet,
    /// It had a strike that should have killed, and did not.
    StrikeFailed,
    /// It bought or lost a castle, or its strongest opponent gained one.
    Castle,
    /// It fell behind in land by a tenth, and by more than in army.
    LostLand,
    /// It fell behind in army, or its army came to stand worse.
    Fight,
}

/// How a seat went out of a game of more than two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exit {
    /// Who took its general, if anyone did.
    pub killer: Option<Seat>,
    /// How many opponents moved onto its land in its last 100 turns.
    pub attackers: u32,
    /// Whether it had a kill of its own.
    pub had_kill: bool,
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StrikeNotMet => "a strike not met",
            Self::StrikeFailed => "a strike that failed",
            Self::Castle => "a castle",
            Self::LostLand => "lost land",
            Self::Fight => "a fight",
        })
    }
}

impl fmt::Display for Downfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { turns: [first, last], percent: [before, after], exit, .. } = self;
        write!(f, "{before}% to {after}% on turns {first} to {last}")?;
        let Some(Exit { killer, attackers, had_kill }) = exit else { return Ok(()) };
        killer.iter().try_for_each(|killer| write!(f, ", killed by {killer}"))?;
        write!(f, ", attacked by {attackers}, {} a kill", if *had_kill { "with" } else { "without" })
    }
}

/// How one seat stood on one turn.
#[derive(Clone, Copy)]
struct Standing {
    turn: u32,
    is_out: bool,
    chance: f32,
    is_striking: bool,
    land: u32,
    army: Army,
    castles: usize,
}

impl Downfall {
    /// That of each seat that lost. Takes O(turns × tiles × seats).
    pub(super) fn of_losers(replay: &Replay) -> SeatMap<Option<Self>> {
        let (teams, mut evaluator) = (replay.start().teams(), Evaluator::default());
        let mut history: Vec<SeatMap<Standing>> = evaluated_frames(replay, FALL_STRIDE, &mut evaluator)
            .map(|(frame, trace)| SeatMap::from_fn(teams, |seat| Standing::new(seat, &frame, &trace)))
            .collect();
        if let Some(last) = replay.frames().last() {
            let position = generals_eval::Position::new(&last.board, replay.rules()).with_scores(&last.scores);
            let trace = evaluator.trace(&position);
            history.push(SeatMap::from_fn(teams, |seat| Standing::new(seat, &last, &trace)));
        }
        let exits = exits(replay);
        let has_lost = |seat: &Seat| replay.ending().is_some_and(|ending| ending.is_loss(*seat));
        let opponents = |seat: Seat| teams.seats().filter(|&other| !teams.together(seat, other)).collect::<Vec<_>>();
        SeatMap::from_fn(teams, |seat| {
            let downfall = Self::of(Some(seat).filter(has_lost)?, &opponents(seat), &history)?;
            Some(Self { exit: exits[seat].filter(|_| teams.seat_count() > 2), ..downfall })
        })
    }

    /// The steepest fall of `seat` that it never made good.
    fn of(seat: Seat, opponents: &[Seat], history: &[SeatMap<Standing>]) -> Option<Self> {
        let chances: Vec<f32> = history.iter().map(|all| all[seat].chance).collect();
        let Fall { places: [first, last], chances, .. } = falls(&chances).into_iter().find(|fall| fall.is_final)?;
        let (span, before, after) = (&history[first..=last], &history[first], &history[last]);
        let rival =
            opponents.iter().copied().max_by(|&one, &other| after[one].chance.total_cmp(&after[other].chance))?;
        let lost = |measure: fn(&Standing) -> f32| {
            let lead = |all: &SeatMap<Standing>| (1.0 + measure(&all[seat])) / (1.0 + measure(&all[rival]));
            lead(before) / lead(after)
        };
        let cause = if after[seat].is_out || opponents.len() == 1 && after[rival].is_striking {
            Setback::StrikeNotMet
        } else if span.iter().any(|all| all[seat].is_striking) && !after[seat].is_striking {
            Setback::StrikeFailed
        } else if after[seat].castles != before[seat].castles || after[rival].castles > before[rival].castles {
            Setback::Castle
        } else if lost(|it| it.land as f32) > lost(|it| it.army as f32).max(LAND_FACTOR) {
            Setback::LostLand
        } else {
            Setback::Fight
        };
        let percent = chances.map(|chance| (100.0 * chance).round() as u8);
        Some(Self { cause, turns: [before[seat].turn, after[seat].turn], percent, exit: None })
    }
}

impl Standing {
    fn new(seat: Seat, Frame { board, scores, .. }: &Frame, trace: &Trace) -> Self {
        let side = trace.sides().iter().find(|side| board.teams().together(side.seat(), seat));
        let term = |name: &str| Some(side?.values()[trace.weights().position(|(term, _)| term == name)?]);
        Self {
            turn: board.turn(),
            is_out: board.general(seat).is_none(),
            chance: trace.chances().win(seat),
            is_striking: term(FORCE) > Some(STRIKE_FORCE) && term(THREAT) > Some(STRIKE_THREAT),
            land: scores[seat].land,
            army: scores[seat].army,
            castles: board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.owner() == Some(seat)).len(),
        }
    }
}

/// How each seat that is out went out.
fn exits(replay: &Replay) -> SeatMap<Option<Exit>> {
    let teams = replay.start().teams();
    let (mut exits, mut last_attacks) =
        (SeatMap::filled(teams, None), SeatMap::filled(teams, SeatMap::filled(teams, None)));
    let mut frames = replay.frames();
    let Some(mut before) = frames.next() else { return exits };
    for (step, after) in replay.steps().iter().zip(frames) {
        let (board, turn) = (&before.board, before.board.turn());
        for (attacker, reply) in step.replies().entries() {
            let entered = reply.action().as_move().filter(|&mv| board.allows(attacker, mv));
            if let Some(victim) =
                entered.and_then(|mv| board[mv.to()].owner()).filter(|&it| !teams.together(it, attacker))
            {
                last_attacks[victim][attacker] = Some(turn);
            }
        }
        for seat in teams.seats().filter(|&seat| after.scores[seat].eliminated && !before.scores[seat].eliminated) {
            exits[seat] = Some(Exit {
                killer: board.general(seat).and_then(|tile| after.board[tile].owner()).filter(|&owner| owner != seat),
                attackers: last_attacks[seat]
                    .values()
                    .iter()
                    .flatten()
                    .filter(|&&last| turn - last < SIEGE_TURNS)
                    .count() as u32,
                had_kill: after.scores[seat].has_kill,
            });
        }
        before = after;
    }
    exits
}
