//! Plays one exploring game, and records it.

use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};

use generals_arena::Player;
use generals_map::{Seat, SeatMap};
use generals_strategy::{Builder, Decision, Judge, Style};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::boards::BoardRecorder;
use super::{Choice, Example, Recording, STRIDE};
use crate::FitError;
use crate::games::{Gift, ScheduledGame, SeededGame};

/// Of this many opponents, two are of the pool, one is a style and one a past version. The rest are learners too.
const CYCLE: u64 = 8;
/// The share of the games that may be stopped. The others keep the evaluation true to how games end.
const STOPPED_SHARE: f64 = 0.75;
/// The share of the games in which a seat gets a [`Gift`].
const GIFTED_SHARE: f64 = 0.2;
/// The best candidates of a decision that are kept, besides those that exploring might try.
const KEPT_CANDIDATES: usize = 7;
const LEAST_SHARE_KEPT: f32 = 0.005;
/// A decision whose best candidate has more than this share teaches nothing.
const CERTAIN: f32 = 0.995;

pub(crate) type MakeBot = Arc<dyn Fn() -> Builder + Send + Sync>;

/// Who plays the games of a round.
pub(crate) struct Recorder<'a> {
    pub(crate) bot: &'a MakeBot,
    pub(crate) learner: &'a Judge,
    pub(crate) past: &'a [Judge],
    pub(crate) pool: &'a [Player],
    /// The judge that every other side has, if there is only one.
    pub(crate) prey: Option<&'a Judge>,
}

impl Recorder<'_> {
    pub(crate) fn record(&self, scheduled: &ScheduledGame) -> Result<Recording, FitError> {
        let mut seeded = scheduled.begin();
        let (sender, choices) = mpsc::channel();
        let learner = self.learner(sender);
        let (teams, seat) = (*seeded.game.board().teams(), seeded.any_seat());
        let mut rival = |_| self.opponent(scheduled.number, &mut seeded).unwrap_or_else(|| learner.clone());
        let rivals: Vec<Player> = teams.seats().map(&mut rival).collect();
        let seating = SeatMap::from_fn(&teams, |other| {
            if teams.together(other, seat) { &learner } else { &rivals[teams.captain(other).index()] }
        });
        let gift = seeded.random.random_bool(GIFTED_SHARE).then(|| (seeded.any_seat(), Gift::draw(&mut seeded.random)));
        let parity = seeded.random.random_range(0..STRIDE);

        // An outside bot expects its games to end.
        let may_stop = seeded.random.random_bool(STOPPED_SHARE) && !rivals.iter().any(Player::is_outside);
        let mut luck = Pcg64Mcg::from_rng(&mut seeded.random);

        let mut boards = BoardRecorder::new(self.learner.evaluator().clone());
        let end = seeded.play(&seating, |game| {
            if let Some((seat, (turn, gift))) = gift
                && turn == game.turn()
                && gift.give(game, seat)
            {
                boards.cut();
            }
            boards.watch(game, game.turn() % STRIDE == parity);
            let stops = may_stop && luck.random_bool(chance_of_stopping(game.turn(), boards.best_chance));
            if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Recording { boards: boards.finish(&end, may_stop), choices: choices.try_iter().collect() })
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
    fn opponent(&self, number: u64, seeded: &mut SeededGame) -> Option<Player> {
        let teams = seeded.game.board().teams();
        // If whole games were of one kind, most learners of a crowd would meet only each other.
        let is_crowded = teams.seat_count() > 2 && !teams.has_allies();
        let kind = if is_crowded { seeded.random.random_range(0..CYCLE) } else { number % CYCLE };
        let (judge, style) = match (self.prey, kind) {
            (Some(prey), _) => (prey.clone(), Style::Balanced),
            (_, 0 | 1) => return self.pool.choose(&mut seeded.random).cloned(),
            (_, 2) => (self.learner.clone(), *Style::ALL[1..].choose(&mut seeded.random)?),
            (_, 3) => (self.past.choose(&mut seeded.random)?.clone(), Style::Balanced),
            _ => return None,
        };
        let bot = self.bot.clone();
        Some(Player::new("opponent", move |seed| Builder::judge(bot(), judge.clone()).style(style).seed(seed).build()))
    }
}

/// For one turn. Late turns cost the most, and a game that is all but won teaches little.
fn chance_of_stopping(turn: u32, best_chance: f32) -> f64 {
    match turn {
        150.. if best_chance > 0.95 => 1.0 / 70.0,
        300.. => 1.0 / 150.0,
        _ => 0.0,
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

#[cfg(test)]
mod tests {
    use generals_game::Variant;
    use generals_strategy::Human;

    use super::*;

    #[test]
    fn the_kind_of_opponent_goes_by_the_game_in_a_duel_and_by_the_seat_in_a_crowd() {
        let (bot, learner): (MakeBot, _) = (Arc::new(Human::builder), Judge::default());
        let pool = [Player::new("pool", |_| Human::default())];
        let recorder = Recorder { bot: &bot, learner: &learner, past: &[], pool: &pool, prey: None };
        let of_the_pool = |variant, number| {
            let mut seeded = SeededGame::new(variant, 1, None);
            (0..100).filter_map(|_| recorder.opponent(number, &mut seeded)).filter(|it| it.name() == "pool").count()
        };
        assert_eq!([0, 7].map(|number| of_the_pool(Variant::Competition, number)), [100, 0]);
        let crowd = [0, 7].map(|number| of_the_pool(Variant::ffa(8).unwrap(), number));
        assert!(crowd.iter().all(|count| (15..35).contains(count)), "{crowd:?}");
    }
}
