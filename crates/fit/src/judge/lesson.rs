//! One game of the exploring judge, and what came of each of its choices.

use std::sync::mpsc::{self, Sender};

use generals_arena::{Player, Replay};
use generals_eval::Regime;
use generals_game::Effort;
use generals_map::{Seat, SeatMap};
use generals_strategy::{Decision, Human, Judge};
use rand::Rng;

use crate::FitError;
use crate::games::Table;

/// The chance that each further side is the learner too, and not a player from the pool.
const SELF_PLAY: f64 = 0.5;
/// A choice is judged by the evaluation from this many turns later on, fading over about so many more. The end of
/// the game would be the truer measure, but has far more luck in it.
const LEAST_HORIZON: usize = 10;
const MEAN_HORIZON: f32 = 30.0;

/// A choice against the mean of what the judge might have chosen.
#[derive(Debug)]
pub(super) struct Choice {
    seat: Seat,
    turn: u32,
    pub(super) regime: Regime,
    pub(super) context: Vec<f32>,
    /// The chosen candidate's terms, less the mean.
    pub(super) contrast: Vec<f32>,
    /// The chance of winning before it, and how much that had risen afterwards.
    pub(super) chance: f32,
    pub(super) gain: f32,
}

impl Choice {
    /// `None` if the judge had next to no doubt, as that teaches nothing.
    fn of(decision: &Decision, seat: Seat) -> Option<Self> {
        let chosen = Some(&decision.candidates()[decision.chosen()]).filter(|chosen| chosen.share() < 0.99)?;
        let mut contrast = chosen.terms().to_vec();
        for candidate in decision.candidates() {
            for (contrast, term) in contrast.iter_mut().zip(candidate.terms()) {
                *contrast -= candidate.share() * term;
            }
        }
        let (turn, regime, context) = (decision.turn(), decision.regime(), decision.context().to_vec());
        Some(Self { seat, turn, regime, context, contrast, chance: 0.0, gain: 0.0 })
    }
}

/// Plays one game in which at least one side has `judge`.
pub(super) fn play(
    judge: &Judge,
    effort: Effort,
    pool: &[Player],
    mut table: Table,
) -> Result<(Replay, Vec<Choice>), FitError> {
    let (sender, choices) = mpsc::channel();
    let learner = learner(judge.clone(), effort, sender);
    let teams = *table.game.board().teams();
    let drawn = table.draw(if pool.is_empty() { std::slice::from_ref(&learner) } else { pool })?;
    let (first, learns) = (table.any_seat(), SeatMap::from_fn(&teams, |_| table.random.random_bool(SELF_PLAY)));
    let is_learner = |seat: Seat| teams.together(seat, first) || learns[teams.captain(seat)];
    let replay =
        table.play(&SeatMap::from_fn(&teams, |seat| if is_learner(seat) { &learner } else { drawn[seat] }), None)?;
    let mut choices: Vec<Choice> = choices.try_iter().collect();
    credit(&mut choices, &replay, judge);
    Ok((replay, choices))
}

fn learner(judge: Judge, effort: Effort, choices: Sender<Choice>) -> Player {
    Player::new("learner", move |seed| {
        let (mut human, choices) =
            (Human::builder().effort(effort).judge(judge.clone()).seed(seed).build(), choices.clone());
        human.oversee(move |decision, situation| {
            if let Some(choice) = Choice::of(decision, situation.observation().seat()) {
                _ = choices.send(choice);
            }
            decision.chosen()
        });
        human
    })
}

/// Fills in each choice's chance and gain, from the true boards of `replay`.
fn credit(choices: &mut [Choice], replay: &Replay, judge: &Judge) {
    let (teams, mut evaluator) = (replay.start().teams(), judge.evaluator().clone());
    let standing = |(_, trace): (_, generals_eval::Trace)| {
        SeatMap::from_fn(teams, |seat| f32::midpoint(1.0, trace.chances().score(seat)))
    };
    let chances: Vec<SeatMap<f32>> = replay.outlook(&mut evaluator).map(standing).collect();
    let mut later = chances.clone();
    for turn in (1..later.len()).rev() {
        for seat in teams.seats() {
            later[turn - 1][seat] = later[turn][seat] + (chances[turn - 1][seat] - later[turn][seat]) / MEAN_HORIZON;
        }
    }
    for choice in choices {
        let turn = (choice.turn - replay.start().turn()) as usize;
        choice.chance = chances[turn][choice.seat];
        choice.gain = later[(turn + LEAST_HORIZON).min(later.len() - 1)][choice.seat] - choice.chance;
    }
}
