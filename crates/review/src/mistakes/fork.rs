//! A recorded game at one turn, with bots that have watched it so far, and playouts from there.

use std::sync::{Mutex, MutexGuard, PoisonError};

use generals_eval::{Evaluator, Position, Sightings};
use generals_fog::Tracker;
use generals_game::{Action, Agent, Effort, Explanation, Game, Observation, Turn};
use generals_map::{Army, Board, Seat, SeatMap, Terrain};
use generals_strategy::{Decision, Human};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::ReviewError;
use super::echo::Echo;
use super::record::{Record, is_possible};

/// Only so many opponents, the nearest, answer a change. The others repeat their recorded actions.
const NEIGHBOURS: usize = 2;
/// The evaluation leaps when a stack steps in or out of reach, so a playout ends on its mean over so many turns.
const CLOSING_TURNS: u32 = 4;

/// The seats that bots play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cast {
    /// The seat under review.
    Alone,
    /// Also its allies and its nearest opponents.
    Neighbours,
}

/// The board that a playout starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum World {
    True,
    /// One drawn from what the seat could know.
    Believed,
}

/// What the two playouts of a pair share.
#[derive(Clone, Copy)]
pub(super) struct Variation {
    pub(super) world: World,
    pub(super) seed: u64,
    /// For so many turns the other seats may [repeat the record](Echo), before bots take them.
    pub(super) echo_turns: u32,
}

pub(super) struct Fork<'a> {
    pub(super) record: &'a Record<'a>,
    game: Game,
    sightings: Sightings,
    /// A bot cannot be shared between threads, so each playout takes its copies under the lock.
    minds: Mutex<Minds>,
}

struct Minds {
    /// They have seen every turn before the fork's.
    bots: SeatMap<Option<Human>>,
    /// What the seat knows on the fork's own turn.
    tracker: Option<Tracker>,
}

/// What the bot would do, from what the seat saw.
pub(super) struct Advice {
    pub(super) action: Action,
    pub(super) plan: String,
}

/// How a playout ended for the seat.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) chance: f32,
    pub(super) has_fallen: bool,
    pub(super) has_killed: bool,
    /// Its side's army, land and castles, less those of all opponents.
    pub(super) lead: [Army; 3],
}

/// A seat in a playout. It takes the action that it is given, or else its bot's.
struct StandIn {
    bot: Option<Human>,
    given: Option<Action>,
}

impl<'a> Fork<'a> {
    pub(super) fn at(record: &'a Record<'a>, turn: u32) -> Result<Self, ReviewError> {
        let (seat, played) = (record.seat, record.turns());
        let turns = played.contains(&turn).then_some(turn);
        Self::along(record, Cast::Neighbours, turns).next().ok_or(ReviewError::NotPlayed { seat, turn, played })
    }

    /// The fork on each of `turns`, which must rise.
    pub(super) fn along(
        record: &'a Record<'a>,
        cast: Cast,
        turns: impl IntoIterator<Item = u32>,
    ) -> impl Iterator<Item = Self> {
        let (seat, start) = (record.seat, record.replay.start());
        let start = Game::new(*record.replay.rules(), start.clone());
        let watcher = |other: Seat| {
            let mut bot = Human::builder().effort(Effort::FAST).build();
            bot.start(&start.info(other));
            bot
        };
        let mut bots = SeatMap::from_fn(start.board().teams(), |other| {
            (other == seat || cast == Cast::Neighbours).then(|| watcher(other))
        });
        let mut tracker = (cast == Cast::Neighbours).then(|| Tracker::new(&start.info(seat)));
        let (mut playback, mut sightings) = (record.replay.playback(), Sightings::default());

        turns.into_iter().map_while(move |turn| {
            loop {
                let (game, _) = playback.next_turn()?;
                sightings.watch(game.board());
                if let Some(tracker) = &mut tracker {
                    tracker.observe(&game.observe(seat));
                }
                let fork = (game.turn() == turn).then(|| {
                    let minds = Minds { bots: copies(&bots, &cast_of(game, seat)), tracker: tracker.clone() };
                    Self { record, game: game.clone(), sightings, minds: Mutex::new(minds) }
                });
                for (other, bot) in bots.entries_mut() {
                    if let Some(bot) = bot.as_mut().filter(|_| game.is_alive(other)) {
                        bot.observe(&game.observe(other));
                    }
                }
                if fork.is_some() {
                    return fork;
                }
            }
        })
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The seat's chance of winning as things stand.
    pub(super) fn chance(&self) -> f32 {
        chance(&mut Evaluator::default(), &self.game, self.sightings, self.record.seat)
    }

    pub(super) fn advice(&self) -> Advice {
        let (seat, mut explanation) = (self.record.seat, Explanation::default());
        let observation = self.game.observe(seat);
        let action = self.minds().bots[seat].as_ref().and_then(Human::try_clone).map(|mut bot| {
            bot.observe(&observation);
            bot.act(&mut Turn::new(&observation).explained_in(&mut explanation))
        });
        Advice { action: action.unwrap_or_default(), plan: explanation.plan }
    }

    /// Plays until the turn `end`. The seat follows `script` as far as that is possible, and then its bot.
    ///
    /// In a variation, the bots vary among plans that they find about as good, but not in the seat's first action.
    pub(super) fn play(&self, script: &[Action], end: u32, variation: Option<Variation>) -> Outcome {
        let (seat, first) = (self.record.seat, self.game.turn());
        let (mut game, mut stand_ins) = self.set_up(variation);
        let (mut sightings, mut evaluator, mut chances) = (self.sightings, Evaluator::default(), Vec::new());
        let mut echo = Echo::new(self.record, &self.game, variation.map_or(0, |variation| variation.echo_turns));
        while game.turn() < end && game.outcome().is_none() && game.is_alive(seat) {
            let turn = game.turn();
            let repeats = echo.next_turn(&game);
            for (other, stand_in) in stand_ins.entries_mut() {
                stand_in.given = (stand_in.bot.is_none() || repeats[other]).then(|| self.record.action(other, turn));
            }
            let scripted = script.get((turn - first) as usize).copied();
            stand_ins[seat].given = scripted.filter(|&action| is_possible(&game, seat, action));
            game.play_turn(&mut stand_ins.entries_mut().map(|(_, it)| it as &mut dyn Agent).collect::<Vec<_>>());
            sightings.watch(game.board());
            if game.turn() + CLOSING_TURNS > end {
                chances.push(chance(&mut evaluator, &game, sightings, seat));
            }
        }
        if chances.is_empty() || game.outcome().is_some() || !game.is_alive(seat) {
            chances = vec![chance(&mut evaluator, &game, sightings, seat)];
        }
        Outcome {
            chance: chances.iter().sum::<f32>() / chances.len() as f32,
            has_fallen: game.captures().iter().any(|capture| capture.victim == seat),
            has_killed: game.captures().iter().any(|capture| capture.captor == seat && capture.turn > first),
            lead: lead(game.board(), seat),
        }
    }

    fn set_up(&self, variation: Option<Variation>) -> (Game, SeatMap<StandIn>) {
        let (minds, seat, first) = (self.minds(), self.record.seat, self.game.turn());
        let game = match (variation, &minds.tracker) {
            (Some(Variation { world: World::Believed, seed, .. }), Some(tracker)) => {
                Game::resume(*self.game.rules(), tracker.belief().sample(seed), self.game.scores())
            }
            _ => self.game.clone(),
        };
        let mut random = variation.map(|variation| Pcg64Mcg::seed_from_u64(variation.seed));
        let stand_in = |other: Seat| {
            let mut bot = minds.bots[other].as_ref().and_then(Human::try_clone);
            if let Some((bot, random)) = bot.as_mut().zip(random.as_mut()) {
                let seed = random.random();
                bot.oversee(move |decision, _| {
                    if other == seat && decision.turn() == first { decision.chosen() } else { draw(decision, seed) }
                });
            }
            StandIn { bot, given: None }
        };
        let stand_ins = SeatMap::from_fn(game.board().teams(), stand_in);
        (game, stand_ins)
    }

    fn minds(&self) -> MutexGuard<'_, Minds> {
        self.minds.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Agent for StandIn {
    fn observe(&mut self, observation: &Observation) {
        self.bot.iter_mut().for_each(|bot| bot.observe(observation));
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        self.given.or_else(|| Some(self.bot.as_mut()?.act(turn))).unwrap_or_default()
    }
}

/// A candidate, with the odds that it has in learning. The luck goes with the turn, so both playouts of a pair share it.
fn draw(decision: &Decision, seed: u64) -> usize {
    let mut random = Pcg64Mcg::seed_from_u64(seed ^ u64::from(decision.turn()));
    let places: Vec<usize> = (0..decision.candidates().len()).collect();
    places.choose_weighted(&mut random, |&place| decision.candidates()[place].preference().exp()).map_or(0, |&it| it)
}

/// The side of `seat`, and its nearest opponents.
fn cast_of(game: &Game, seat: Seat) -> Vec<Seat> {
    let (board, teams) = (game.board(), game.board().teams());
    let (mut cast, mut opponents): (Vec<Seat>, Vec<Seat>) =
        teams.seats().filter(|&other| game.is_alive(other)).partition(|&other| teams.together(other, seat));
    if opponents.len() > NEIGHBOURS {
        let from_home = board.distances_from(board.general(seat));
        let steps = |other: Seat| board.land(other).iter().filter_map(|tile| from_home.to(tile)).min();
        opponents.sort_by_cached_key(|&other| steps(other).unwrap_or(u32::MAX));
    }
    cast.extend(opponents.into_iter().take(NEIGHBOURS));
    cast
}

fn copies(bots: &SeatMap<Option<Human>>, cast: &[Seat]) -> SeatMap<Option<Human>> {
    let mut copies = bots.map(|_| None);
    for &seat in cast {
        copies[seat] = bots[seat].as_ref().and_then(Human::try_clone);
    }
    copies
}

fn chance(evaluator: &mut Evaluator, game: &Game, sightings: Sightings, seat: Seat) -> f32 {
    evaluator.evaluate(&Position::of(game).with_sightings(sightings)).win(seat)
}

fn lead(board: &Board, seat: Seat) -> [Army; 3] {
    let mut lead = [0; 3];
    for cell in board.cells().as_slice() {
        let Some(owner) = cell.owner() else { continue };
        let sign = if board.teams().together(owner, seat) { 1 } else { -1 };
        for (total, count) in lead.iter_mut().zip([cell.army(), 1, Army::from(cell.terrain() == Terrain::Castle)]) {
            *total += sign * count;
        }
    }
    lead
}
