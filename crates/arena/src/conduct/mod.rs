//! How each seat played one game, as a results file keeps it.

mod defeat;
mod downfall;
mod idle;

use generals_game::{Action, Reply};
use generals_map::{Army, Board, Move, Seat, SeatMap, Terrain, Tile};
use generals_replay::{Frame, Replay};
use serde::{Deserialize, Serialize};

use self::defeat::Rivalry;
pub use self::defeat::{Defeat, LossKind};
pub use self::downfall::{Downfall, Exit, Setback};
use self::idle::Idleness;
pub use self::idle::Stretch;

/// The turns at which land, army and castles are sampled.
const CHECKPOINTS: [u32; 10] = [50, 100, 150, 200, 300, 400, 600, 1000, 2000, 5000];
/// The least army that makes a move onto enemy land a strike.
const STRIKE_ARMY: Army = 20;
/// A strike is over once its stack has stood still for this many turns.
const STRIKE_PATIENCE: u32 = 5;

/// What a player did with its turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Habits {
    /// The turns that it had.
    pub turns: u64,
    /// Those on which it passed or missed its reply.
    pub passes: u64,
    /// Those on which it ordered a move.
    pub moves: u64,
    /// Moves straight back along the move before.
    pub undone: u64,
    /// Moves that could not be made on the board as it stood.
    pub without_effect: u64,
    /// Moves that took a tile.
    pub captures: u64,
    /// Runs of one stack that began by entering enemy land with at least 20 army.
    pub strikes: u64,
    /// Strikes that took a general.
    pub strike_kills: u64,
}

impl Habits {
    /// Adds the counts of `other`.
    pub fn add(&mut self, other: Self) {
        self.turns = self.turns.saturating_add(other.turns);
        self.passes = self.passes.saturating_add(other.passes);
        self.moves = self.moves.saturating_add(other.moves);
        self.undone = self.undone.saturating_add(other.undone);
        self.without_effect = self.without_effect.saturating_add(other.without_effect);
        self.captures = self.captures.saturating_add(other.captures);
        self.strikes = self.strikes.saturating_add(other.strikes);
        self.strike_kills = self.strike_kills.saturating_add(other.strike_kills);
    }
}

/// One seat's play in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Conduct {
    /// What it did with its turns.
    pub habits: Habits,
    /// The turn, land, army and castles at each checkpoint that the seat lived to see.
    pub growth: Vec<(u32, u32, Army, u32)>,
    /// The class of its loss, if it lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defeat: Option<Defeat>,
    /// Its longest run of idle turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest_idle: Option<Stretch>,
    /// Where its loss turned, unless it forfeited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub downfall: Option<Downfall>,
}

impl Conduct {
    /// The conduct of each seat in `replay`. Finding where a loss turned costs an evaluation every few turns.
    pub fn of(replay: &Replay) -> SeatMap<Self> {
        let (conduct, mut downfalls) = (Self::without_downfall(replay), Downfall::of_losers(replay));
        SeatMap::from_fn(replay.start().teams(), |seat| {
            let downfall = downfalls[seat].take().filter(|_| !conduct[seat].is_forfeit());
            Self { downfall, ..conduct[seat].clone() }
        })
    }

    pub(crate) fn is_forfeit(&self) -> bool {
        self.defeat.is_some_and(|defeat| defeat.kind == LossKind::Forfeit)
    }

    /// Takes O(turns × (tiles + seats²)).
    pub(crate) fn without_downfall(replay: &Replay) -> SeatMap<Self> {
        let teams = replay.start().teams();
        let mut watchers = SeatMap::from_fn(teams, |seat| Watcher::new(seat, replay.start()));
        let mut frames = replay.frames();
        let mut previous = frames.next();
        for (step, after) in replay.steps().iter().zip(frames) {
            let Some(before) = &previous else { break };
            for (seat, watcher) in watchers.entries_mut().filter(|&(seat, _)| !before.scores[seat].eliminated) {
                watcher.watch(before, step.replies()[seat], &after);
            }
            previous = Some(after);
        }
        watchers.map(|watcher| Self {
            defeat: replay.ending().and_then(|ending| watcher.rivalry.defeat(ending)),
            longest_idle: watcher.idleness.longest,
            ..watcher.conduct.clone()
        })
    }
}

/// Follows one seat through a game.
struct Watcher {
    seat: Seat,
    conduct: Conduct,
    rivalry: Rivalry,
    idleness: Idleness,
    last_move: Option<Move>,
    /// Where the stack of the latest strike stands, and the turn on which it last moved.
    strike: Option<(Tile, u32)>,
}

impl Watcher {
    fn new(seat: Seat, start: &Board) -> Self {
        Self {
            seat,
            conduct: Conduct::default(),
            rivalry: Rivalry::new(seat, start),
            idleness: Idleness::default(),
            last_move: None,
            strike: None,
        }
    }

    fn watch(&mut self, before: &Frame, reply: Reply, after: &Frame) {
        self.rivalry.watch(before, reply, after);
        let action = reply.action();
        self.idleness.watch(self.seat, &before.board, action, &after.board);
        let habits = &mut self.conduct.habits;
        habits.turns += 1;
        habits.passes += u64::from(action == Action::Pass);
        habits.moves += u64::from(action.as_move().is_some());
        let made = action.as_move().filter(|&mv| before.board.allows(self.seat, mv));
        habits.without_effect += u64::from(action.as_move() != made);
        if let Some(mv) = made {
            self.watch_move(&before.board, mv, &after.board);
        }
        self.last_move = made;

        let (turn, score) = (after.board.turn(), after.scores[self.seat]);
        if turn > before.board.turn() && CHECKPOINTS.contains(&turn) && !score.eliminated {
            let castles =
                after.board.tiles_where(|cell| cell.terrain() == Terrain::Castle) & after.board.land(self.seat);
            self.conduct.growth.push((turn, score.land, score.army, castles.len() as u32));
        }
    }

    fn watch_move(&mut self, before: &Board, mv: Move, after: &Board) {
        let (turn, target) = (before.turn(), before[mv.to()]);
        let is_friendly = target.owner().is_some_and(|owner| before.teams().together(owner, self.seat));
        let captured = !is_friendly && after[mv.to()].owner() == Some(self.seat);
        let habits = &mut self.conduct.habits;
        habits.captures += u64::from(captured);
        habits.undone += u64::from(self.last_move.is_some_and(|last| (last.from, last.to()) == (mv.to(), mv.from)));

        let goes_on = self.strike.is_some_and(|(tile, moved)| tile == mv.from && turn - moved <= STRIKE_PATIENCE);
        let attacks = !is_friendly && target.owner().is_some();
        let begins = !goes_on && attacks && mv.sends(before.army(mv.from)) >= STRIKE_ARMY;
        if begins || goes_on {
            let killed = captured && target.terrain() == Terrain::General;
            habits.strikes += u64::from(begins);
            habits.strike_kills += u64::from(killed);
            self.strike = (!killed).then_some((mv.to(), turn));
        }
    }
}
