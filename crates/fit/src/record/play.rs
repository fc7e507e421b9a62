//! Plays one exploring game, and records it.

use std::sync::mpsc;

use generals_arena::Player;
use generals_eval::{Evaluator, Position, Sightings, Trace};
use generals_game::Game;
use generals_map::{Seat, SeatMap};
use generals_strategy::{Builder, Decision, Judge, Style};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Boards, BySide, Choice, Example, Recording, Snapshot};
use crate::FitError;
use crate::games::{Fixture, Gift, Table};
use crate::run::MakeBot;

/// The turns between the boards that are kept.
pub(crate) const STRIDE: u32 = 2;
/// Of this many games, one each is against the pool, a style and a past version. The rest are self-play.
const CYCLE: u64 = 8;
/// The share of the games in which a seat gets a [`Gift`].
const GIFTED_SHARE: f64 = 0.2;
/// The best candidates of a decision that are kept, besides those that exploring might try.
const KEPT_CANDIDATES: usize = 7;
const LEAST_SHARE_KEPT: f32 = 0.005;
/// A decision whose best candidate has more than this share teaches nothing.
const CERTAIN: f32 = 0.995;

/// Who plays the games of a round.
pub(crate) struct Recorder<'a> {
    pub(crate) bot: &'a MakeBot,
    pub(crate) learner: &'a Judge,
    pub(crate) past: &'a [Judge],
    pub(crate) pool: &'a [Player],
}

impl Recorder<'_> {
    pub(crate) fn record(&self, fixture: &Fixture) -> Result<Recording, FitError> {
        let mut table = fixture.table();
        let (sender, choices) = mpsc::channel();
        let learner = self.learner(sender);
        let (teams, seat) = (*table.game.board().teams(), table.any_seat());
        let mut rival = |_| self.opponent(fixture.number, &mut table).unwrap_or_else(|| learner.clone());
        let rivals: Vec<Player> = teams.seats().map(&mut rival).collect();
        let seating = SeatMap::from_fn(&teams, |other| {
            if teams.together(other, seat) { &learner } else { &rivals[teams.captain(other).index()] }
        });
        let gift = table.random.random_bool(GIFTED_SHARE).then(|| (table.any_seat(), Gift::draw(&mut table.random)));
        let parity = table.random.random_range(0..STRIDE);

        let mut camera = Camera::new(self.learner.evaluator().clone());
        let end = table.play(&seating, |game| {
            if let Some((seat, (turn, gift))) = gift
                && turn == game.turn()
                && gift.give(game, seat)
            {
                camera.cut();
            }
            camera.watch(game, game.turn() % STRIDE == parity);
        })?;
        Ok(Recording { boards: camera.finish(&end), choices: choices.try_iter().collect() })
    }

    /// The exploring bot, which sends each choice that was in doubt.
    fn learner(&self, sender: mpsc::Sender<Choice>) -> Player {
        let (bot, judge) = (self.bot.clone(), self.learner.clone().exploring(Judge::LEARNING_TEMPERATURE));
        Player::new("learner", move |seed| {
            let (mut human, sender) = (bot().judge(judge.clone()).seed(seed).build(), sender.clone());
            human.oversee(move |decision, situation| {
                let board = &situation.observation().board;
                if decision.candidates()[0].share() < CERTAIN {
                    _ = sender.send(Choice::of(decision, board.teams().captain(board.viewer())));
                }
                decision.chosen()
            });
            human
        })
    }

    /// A player for one other side of game `number`, unless that is self-play.
    fn opponent(&self, number: u64, table: &mut Table) -> Option<Player> {
        let (judge, style) = match number % CYCLE {
            0 => return self.pool.choose(&mut table.random).cloned(),
            1 => (self.learner.clone(), *Style::ALL[1..].choose(&mut table.random)?),
            2 => (self.past.choose(&mut table.random)?.clone(), Style::Balanced),
            _ => return None,
        };
        let bot = self.bot.clone();
        Some(Player::new("opponent", move |seed| Builder::judge(bot(), judge.clone()).style(style).seed(seed).build()))
    }
}

impl Choice {
    fn of(decision: &Decision, side: Seat) -> Self {
        let all = decision.candidates();
        let is_kept = |&place: &usize| {
            place < KEPT_CANDIDATES || place == decision.chosen() || all[place].share() > LEAST_SHARE_KEPT
        };
        let places: Vec<usize> = (0..all.len()).filter(is_kept).collect();
        Self {
            example: Example::new(decision.regime(), decision.turn(), &decision.features(), &places),
            side: side.index() as u8,
            chosen: places.partition_point(|&place| place < decision.chosen()) as u8,
            shares: places.iter().map(|&place| all[place].share()).collect(),
            preferences: places.iter().map(|&place| all[place].preference()).collect(),
        }
    }
}

/// Keeps the true boards of a game.
struct Camera {
    evaluator: Evaluator,
    sightings: Sightings,
    boards: Vec<Snapshot>,
}

impl Camera {
    fn new(evaluator: Evaluator) -> Self {
        Self { evaluator, sightings: Sightings::default(), boards: Vec::new() }
    }

    fn watch(&mut self, game: &Game, is_kept: bool) {
        self.sightings.watch(game.board());
        if is_kept {
            let trace = self.evaluator.trace(&Position::of(game).with_sightings(self.sightings));
            let terms = self.evaluator.weights().layout().terms().len();
            self.boards.extend((trace.sides().len() > 1).then(|| Snapshot::of(&trace, game.turn(), terms)));
        }
    }

    fn cut(&mut self) {
        self.boards.last_mut().into_iter().for_each(|last| last.is_cut = true);
    }

    fn finish(mut self, game: &Game) -> Boards {
        let (teams, mut result) = (game.board().teams(), BySide::default());
        if teams.seats().any(|seat| game.misses(seat) > 0) {
            self.cut();
        }
        if let Some(winner) = game.outcome().and_then(|outcome| outcome.winner) {
            result[teams.captain(winner).index()] = 1.0;
        } else if let Some(last) = self.boards.last() {
            result = last.by_side(&vec![1.0 / last.sides.len() as f32; last.sides.len()]);
        }
        Boards { boards: self.boards, result }
    }
}

impl Snapshot {
    /// The first `terms` of `trace` are the table's, and the last is the network's.
    fn of(trace: &Trace, turn: u32, terms: usize) -> Self {
        let places: Vec<usize> = (0..trace.sides().len()).collect();
        let added = |values: &[f32]| {
            trace
                .weights()
                .zip(&values[..values.len() - 1])
                .skip(terms)
                .map(|((_, weight), value)| weight * value)
                .sum()
        };
        Self {
            example: Example::new(trace.regime(), turn, trace.features(), &places),
            sides: trace.sides().iter().map(|side| side.seat().index() as u8).collect(),
            added: trace.sides().iter().map(|side| added(side.values())).collect(),
            is_cut: false,
        }
    }
}
