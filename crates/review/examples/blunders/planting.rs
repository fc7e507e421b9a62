//! A duel in which seat a can be made to blunder.

use std::ops::Range;

use generals_game::{Action, Agent, Effort, Explanation, Game, Release, Reply, Turn, Variant};
use generals_map::{Board, Move, Seat, Terrain, Tile};
use generals_replay::Replay;
use generals_review::{ReviewError, Reviewer};
use generals_strategy::Human;
use serde::{Deserialize, Serialize};

const MOST_TURNS: u32 = 500;
/// The points that a blunder must cost.
const LEAST_COST: f32 = 15.0;
/// How often in a game a blunder is priced, and the turns between two tries.
const TRIES: usize = 4;
const PAUSE_TURNS: u32 = 20;
/// The least army of a stack whose loss can matter.
const STACK: i64 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Blunder {
    /// It passes for 20 turns.
    Idle,
    /// Its largest stack walks eight steps away from the other general.
    Retreat,
    /// Its largest stack dies on a neutral castle.
    Castle,
    /// It passes for four turns when it has a kill.
    MissedKill,
    /// It passes for four turns when it has to defend or intercept.
    MissedDefence,
}

pub(crate) struct Duel {
    game: Game,
    replay: Replay,
    bots: [Human; 2],
    seed: u64,
}

impl Blunder {
    pub(crate) const ALL: [Self; 5] = [Self::Idle, Self::Retreat, Self::Castle, Self::MissedKill, Self::MissedDefence];

    /// Its actions, if it can be made on `board` in place of `plan`.
    fn actions(self, board: &Board, plan: &str) -> Option<Vec<Action>> {
        let stack = board.land(Seat::A).iter().max_by_key(|&tile| board.army(tile));
        let stack = stack.filter(|&tile| board.army(tile) >= STACK);
        match self {
            Self::Idle => Some(vec![Action::Pass; 20]),
            Self::Retreat => retreat(board, stack?),
            Self::Castle => lost_siege(board, stack?),
            Self::MissedKill => (plan == "kill").then(|| vec![Action::Pass; 4]),
            Self::MissedDefence => matches!(plan, "defend" | "intercept").then(|| vec![Action::Pass; 4]),
        }
    }
}

impl Duel {
    pub(crate) fn new(seed: u64) -> Self {
        let (variant, release) = (Variant::Competition, Release::default());
        let game = Game::new(variant.rules(release).with_max_turns(MOST_TURNS), variant.generate(release, seed));
        let bots = [Seat::A, Seat::B].map(|seat| {
            let mut bot = Human::builder().effort(Effort::FAST).seed(2 * seed + seat.index() as u64).build();
            bot.start(&game.info(seat));
            bot
        });
        Self { replay: Replay::begin(&game, |seat| seat.to_string(), Some(seed)), game, bots, seed }
    }

    /// Plays on until `blunder` would cost enough by `referee`'s playouts, and makes it. Returns its turns.
    pub(crate) fn plant(&mut self, blunder: Blunder, referee: Reviewer) -> Result<Option<Range<u32>>, ReviewError> {
        let (mut due, mut tries) = (80 + (self.seed * 37 % 120) as u32, 0);
        while self.game.outcome().is_none() && tries < TRIES {
            let (actions, plan) = self.ask();
            let turn = self.game.turn();
            if let Some(script) = blunder.actions(self.game.board(), &plan).filter(|_| turn >= due) {
                let blundered = self.after(&script, actions[1]);
                let turns = turn..turn + script.len() as u32;
                let cost = |reviewer: Reviewer| reviewer.cost(&blundered.replay, Seat::A, turns.clone());
                // A few short playouts weed out the cheap blunders, and others then decide.
                if cost(referee.playouts(4).horizon(15).seed(2))?.mean >= LEAST_COST
                    && cost(referee.playouts(10))?.mean >= LEAST_COST
                {
                    *self = blundered;
                    return Ok(Some(turns));
                }
                (due, tries) = (turn + PAUSE_TURNS, tries + 1);
            }
            self.step(actions);
        }
        Ok(None)
    }

    pub(crate) fn finish(mut self) -> Replay {
        while self.game.outcome().is_none() {
            let (actions, _) = self.ask();
            self.step(actions);
        }
        self.replay
    }

    /// A copy in which seat a has played `script`. Seat b has already chosen its `answer` to the first turn.
    fn after(&self, script: &[Action], answer: Action) -> Self {
        let bots = self.bots.each_ref().map(|bot| bot.try_clone().expect("it has only the standard planners"));
        let mut copy = Self { game: self.game.clone(), replay: self.replay.clone(), bots, seed: self.seed };
        copy.step([script[0], answer]);
        for &action in &script[1..] {
            let ([_, answer], _) = copy.ask();
            copy.step([action, answer]);
        }
        copy
    }

    /// Both bots' actions, and the plan of the first.
    fn ask(&mut self) -> ([Action; 2], String) {
        let mut explanation = Explanation::default();
        let [ours, theirs] = [Seat::A, Seat::B].map(|seat| self.game.observe(seat));
        let [first, second] = &mut self.bots;
        first.observe(&ours);
        second.observe(&theirs);
        let actions =
            [first.act(&mut Turn::new(&ours).explained_in(&mut explanation)), second.act(&mut Turn::new(&theirs))];
        (actions, explanation.plan)
    }

    fn step(&mut self, actions: [Action; 2]) {
        self.replay.referee(&mut self.game, &actions.map(Reply::Action), Vec::new());
    }
}

fn retreat(board: &Board, stack: Tile) -> Option<Vec<Action>> {
    let from_enemy = board.distances_from(board.general(Seat::B));
    let onward = |&tile: &Tile| {
        let is_further = |&next: &Tile| from_enemy.to(next) > from_enemy.to(tile);
        board.exits(tile).filter(|&next| board[next].terrain() == Terrain::Plain).find(is_further)
    };
    let path: Vec<Tile> = std::iter::successors(Some(stack), onward).take(9).collect();
    walk(&path).filter(|moves| moves.len() == 8)
}

fn lost_siege(board: &Board, stack: Tile) -> Option<Vec<Action>> {
    let from_stack = board.distances_from([stack]);
    let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.owner().is_none());
    let paths = castles.iter().filter_map(|castle| Some((castle, from_stack.path_to(castle)?)));
    let (castle, path) = paths.min_by_key(|(_, path)| path.tiles().len())?;
    walk(path.tiles()).filter(|moves| moves.len() <= 4 && board.army(stack) + 10 < board.army(castle))
}

fn walk(path: &[Tile]) -> Option<Vec<Action>> {
    path.windows(2).map(|step| Move::between(step[0], step[1]).map(Action::Move)).collect()
}
