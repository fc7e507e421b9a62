//! What the loop learns.

use std::fs;

use generals_eval::{Regime, Weights};
use generals_fit::{Starts, Training};
use generals_game::{Action, Game, Position};
use generals_map::{Budget, Seat};
use generals_strategy::{Builder, Human, Judge, Plan, Planner, Proposals, Situation};
use tempfile::TempDir;

use crate::{LEAST_EFFORT, duels};

/// Two walled fields of free land. The one with more of it at the bonus on turn 150 will win.
const FIELDS: &str = "
    turn: 130
    max-turns: 400
    .  .  .  .  .  .  .  .  .  .  .  .  .
    .  .  a3 a3 .  .  M  .  .  b3 b3 .  .
    .  a3 aG9 a3 . .  M  .  .  b3 bG9 b3 .
    .  .  a3 a3 .  .  M  .  .  b3 b3 .  .
    .  .  .  .  .  .  .  .  .  .  .  .  .
";

/// An author's planner whose plan is never any good.
struct Dawdle;

impl Planner for Dawdle {
    fn name(&self) -> &'static str {
        "dawdle"
    }

    fn propose(&mut self, _: &Situation<'_>, proposals: &mut Proposals, _: &mut Budget) {
        proposals.add(Plan::new(self.name(), [Action::Pass], 1.0));
    }
}

fn dawdler() -> Builder {
    Human::builder().effort(LEAST_EFFORT).with(Dawdle)
}

/// A judge that cares for nothing but what a planner claims, and so prefers to dawdle.
fn credulous() -> Judge {
    let judge = Judge::default();
    let text = "version = 2 \n kind = 'judge' \n [duel] \n claim = { always = 0.3 }";
    judge.clone().with_weights(Weights::zero(judge.weights().layout()).with_toml(text).unwrap()).unwrap()
}

/// The land that `judge` holds at the bonus.
fn land_with(judge: Judge) -> u32 {
    let mut game: Game = FIELDS.parse::<Position>().unwrap().game();
    let mut human = dawdler().judge(judge).build();
    game.start(&mut [&mut human]);
    (0..20).for_each(|_| game.play_turn(&mut [&mut human]));
    game.scores()[Seat::A].land
}

/// The judge after one round with this `step`.
fn taught(step: f32) -> Judge {
    let folder = TempDir::new().unwrap();
    let start = folder.path().join("start.txt");
    fs::write(&start, FIELDS).unwrap();
    let mut training = Training::new(&duels(16)).for_bot(dawdler);
    (training.judge, training.starts, training.step) = (credulous(), Starts::load([start]).unwrap(), step);
    let mut run = training.open(folder.path()).unwrap();
    run.advance(false, |_| {}).unwrap();
    let judge = run.version(1).unwrap();
    let network = judge.weights().network(Regime::Duel, Judge::CHOICE).unwrap();
    assert!(network.inputs().iter().any(|input| input.name == "planner.dawdle"));
    judge
}

#[test]
#[ignore = "slow"]
fn a_judge_that_dawdles_learns_to_take_land_and_does_not_with_the_sign_flipped() {
    let [before, flipped, after] = [credulous(), taught(-10.0), taught(10.0)].map(land_with);
    assert!(after >= before + 6 && flipped <= before, "{before} became {after}, and {flipped} when flipped");
}
