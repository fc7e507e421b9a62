//! Keeping the general.

mod defended;
mod siege;

use generals_game::Action;
use generals_map::{Budget, Move, Seat, Tile, TileSet};

pub(crate) use siege::Siege;
use siege::Stand;

use crate::proof::{Aim, Choice, DEEP_PROOF_TURNS, PROOF_TURNS, Prover};
use crate::{Combat, RaceResult, Threat};

/// The turns that it costs an attacker to step round a tile. A defence must last that much longer than the threats.
pub(crate) const DETOUR_TURNS: u32 = 2;

/// How a defence works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DefenceKind {
    /// Army goes to the general.
    Gather,
    /// Army stands in the attacker's way.
    Block,
    /// The first move hits the attacker before it can leave.
    Chase,
    /// The attacker's general falls first, or on the same turn.
    CounterKill,
    /// No move helps.
    Stay,
}

/// The answer to all kill threats together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defence {
    threats: Vec<Threat>,
    kind: DefenceKind,
    line: Vec<Choice>,
    moves: Vec<Move>,
    pinned: TileSet,
    holds: bool,
    slack: u32,
    proven_turns: u32,
}

impl Defence {
    /// The kill threats, soonest first. There is at least one.
    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }

    /// How it works.
    pub fn kind(&self) -> DefenceKind {
        self.kind
    }

    /// What to do now, to start at once.
    pub fn action(&self) -> Action {
        self.line.first().copied().flatten().into()
    }

    /// The moves, in order. Ask again each turn, since what follows the first may depend on the attacker.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it stops every threat, by whichever shortest route each comes. If not, it is the best try.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The turns that can be spent away from the [`pinned`](Self::pinned) tiles before it must start.
    pub fn slack(&self) -> u32 {
        self.slack
    }

    /// The tiles whose army it counts on, which no other plan may move.
    pub fn pinned(&self) -> &TileSet {
        &self.pinned
    }

    /// For how many turns, after [`action`](Self::action), the general is proven safe from all that the first
    /// threat's seat can do, with any stacks. It is 0 if the exact search did not reach that far.
    pub fn proven_turns(&self) -> u32 {
        self.proven_turns
    }
}

/// A defence in the making.
#[derive(Debug)]
struct Draft {
    line: Vec<Choice>,
    holds: bool,
    slack: u32,
    proven_turns: u32,
    counter_kill: bool,
}

impl Combat<'_> {
    /// The fewest moves found that stop all [`kill_threats`](Self::kill_threats), or `None` if there is no threat.
    ///
    /// A line is tried against every walk of every stack, up to two turns past the last threat, for O(tiles × horizon)
    /// a try. Within four turns an exact search checks its first move, and finds defences that must react.
    ///
    /// ```
    /// # use generals_combat::{Combat, DefenceKind};
    /// # use generals_map::{Board, Budget};
    /// let board: Board = "a20 aG2 a1 a1 b15".parse()?;
    /// let defence = Combat::new(&board, &Default::default()).defence(&mut Budget::unlimited());
    /// assert!(defence.is_some_and(|defence| defence.holds() && defence.kind() == DefenceKind::Gather));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn defence(&self, budget: &mut Budget) -> Option<Defence> {
        self.defence_continuing(&[], budget)
    }

    /// As [`defence`](Self::defence), but keeps to `planned`, the moves not yet made of an earlier defence, for as long
    /// as they hold and no shorter line is found. So a defence that held is never lost by asking again.
    pub fn defence_continuing(&self, planned: &[Move], budget: &mut Budget) -> Option<Defence> {
        let home = self.home()?;
        let threats = self.kill_threats(budget);
        let (first, last) = (threats.first()?.path.turns(), threats.last()?.path.turns());
        let siege = Siege::new(self, home, last + DETOUR_TURNS, budget);
        let mut stand = siege.hold(&siege.test(Vec::new(), budget), budget);
        if !planned.is_empty() && (stand.breach.is_some() || planned.len() <= stand.line.len()) {
            let playable = self.board.allows(self.board.viewer(), planned[0]);
            let kept = playable.then(|| siege.test(planned.iter().copied().map(Some).collect(), budget));
            stand = kept.filter(|kept| kept.breach.is_none()).unwrap_or(stand);
        }
        if stand.breach.as_ref().is_some_and(|breach| breach.path.turns() <= first) {
            stand = siege.late(stand, budget);
        }
        let Stand { line, breach } = stand;
        let holds = breach.is_none();
        let slack = if holds { siege.slack(&line, first.saturating_sub(1), budget) } else { 0 };
        let mut draft = Draft { line, holds, slack, proven_turns: 0, counter_kill: false };
        self.consider_counter_kill(&mut draft, &threats, budget);
        if !(draft.counter_kill && draft.holds) {
            self.prove(&mut draft, home, threats[0].seat, (first, last), budget);
        }
        Some(self.finish(draft, home, threats))
    }

    /// Takes a forced kill that is no longer than the line, or a race that is not lost if the line does not hold.
    fn consider_counter_kill(&self, draft: &mut Draft, threats: &[Threat], budget: &mut Budget) {
        let foe = threats[0].seat;
        let Some(general) = self.board.general(foe).filter(|_| threats.iter().all(|threat| threat.seat == foe)) else {
            return;
        };
        let turns = if draft.holds { draft.line.len() as u32 } else { threats[0].path.turns() };
        let combat = self.horizon(turns);
        budget.lend(budget.remaining() / 2, |budget| {
            if let Some(kill) = combat.forced_kill(general, budget) {
                *draft = Draft { line: kill.line, holds: true, slack: 0, proven_turns: 0, counter_kill: true };
            } else if !draft.holds
                && let Some(race) = combat.race(general, budget)
                && let Some(kill) = race.ours.filter(|_| race.result != RaceResult::Lost)
            {
                (draft.line, draft.counter_kill) = (kill.line, true);
            }
        });
    }

    /// Checks the first move ever deeper, and replaces it with any that lasts longer.
    fn prove(&self, draft: &mut Draft, home: Tile, foe: Seat, (first, last): (u32, u32), budget: &mut Budget) {
        let deepest = if draft.holds { PROOF_TURNS } else { DEEP_PROOF_TURNS };
        if first > deepest {
            return;
        }
        let mut prover = Prover::new(self.worst_case([home]), self.rules, foe, Aim::Survival, budget);
        for turns in first..=(last + DETOUR_TURNS).min(deepest) {
            match prover.works(draft.line.first().copied().flatten(), turns, budget) {
                Ok(true) => {}
                Ok(false) => {
                    let Ok(Some(choice)) = prover.solve(turns, budget) else {
                        draft.slack = 0;
                        return;
                    };
                    *draft = Draft { line: vec![choice], holds: false, slack: 0, proven_turns: 0, counter_kill: false };
                }
                Err(_) => break,
            }
            draft.proven_turns = turns;
        }
        draft.holds |= draft.proven_turns >= last;
    }

    fn finish(&self, draft: Draft, home: Tile, threats: Vec<Threat>) -> Defence {
        let Draft { line, holds, slack, proven_turns, counter_kill } = draft;
        let moves: Vec<Move> = line.iter().copied().flatten().collect();
        let kind = match (moves.first(), moves.last()) {
            _ if counter_kill => DefenceKind::CounterKill,
            (Some(first), _) if threats.iter().any(|threat| threat.stack == first.to()) => DefenceKind::Chase,
            (_, Some(last)) if last.to() == home => DefenceKind::Gather,
            (_, Some(_)) => DefenceKind::Block,
            _ => DefenceKind::Stay,
        };
        let in_the_way = threats.iter().flat_map(|threat| threat.path.tiles()).copied();
        let used = moves.iter().flat_map(|mv| [mv.from, mv.to()]).chain(in_the_way);
        let has_spare = |&tile: &Tile| self.board.cells().get(tile).is_some_and(|cell| cell.spare() > 0);
        let pinned = used.filter(has_spare).filter(|&tile| self.board.is_mine(tile)).chain([home]).collect();
        Defence { threats, kind, line, moves, pinned, holds, slack, proven_turns }
    }
}
