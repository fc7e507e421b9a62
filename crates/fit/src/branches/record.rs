//! Plays a game, and some of its decisions on in more than one way.

use std::sync::mpsc;

use generals_eval::{Evaluator, Position, Sightings};
use generals_game::{Agent, Game};
use generals_map::{Seat, growth};
use generals_strategy::{Decision, Human, Style};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde::{Deserialize, Serialize};

use super::BranchSet;
use crate::games::SeededGame;

/// The turns from a game's start in which decisions are sampled, and the least turns between two.
const SPAN: u32 = 600;
const SPACING: u32 = 5;

/// One decision, with the candidates that were played on. The first is the bot's own choice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fork {
    pub(super) turn: u32,
    /// The features of the situation.
    pub(super) context: Vec<f32>,
    pub(super) branches: Vec<Branch>,
    /// The features of each candidate that was not played on. The table's preference for a plan depends on its rivals.
    #[serde(default)]
    unplayed: Vec<Vec<f32>>,
}

impl Fork {
    /// The features of every candidate, those of the branches first.
    pub(super) fn rows(&self) -> impl Iterator<Item = &Vec<f32>> {
        self.branches.iter().map(|branch| &branch.terms).chain(&self.unplayed)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Branch {
    pub(super) plan: String,
    /// Its features, which begin with the table's terms.
    pub(super) terms: Vec<f32>,
    /// The chance of winning at the end of the branch.
    pub(super) result: f32,
}

/// A game with its players, as it stands between two turns.
struct Line {
    game: Game,
    bots: Vec<Human>,
    sightings: Sightings,
}

impl Line {
    fn copy(&self) -> Self {
        let bots = self.bots.iter().filter_map(Human::try_clone).collect();
        Self { game: self.game.clone(), bots, sightings: self.sightings }
    }

    fn agents(bots: &mut [Human]) -> Vec<&mut dyn Agent> {
        bots.iter_mut().map(|bot| bot as &mut dyn Agent).collect()
    }

    fn play_turn(&mut self) {
        self.game.play_turn(&mut Self::agents(&mut self.bots));
        self.sightings.watch(self.game.board());
    }

    fn chance(&self, seat: Seat) -> f32 {
        Evaluator::default().evaluate(&Position::of(&self.game).with_sightings(self.sightings)).win(seat)
    }

    /// The chance of `seat` after `turns`, if it now takes the candidate at `place`.
    fn after(mut self, seat: Seat, place: usize, turns: u32) -> f32 {
        let mut forced = Some(place);
        self.bots[seat.index()].oversee(move |decision, _| forced.take().unwrap_or(decision.chosen()));
        for _ in 0..turns {
            if self.game.outcome().is_none() {
                self.play_turn();
            }
        }
        self.chance(seat)
    }
}

/// The forks of one game. The first living seat plays in the balanced style, and the others in any.
pub(super) fn forks(set: &BranchSet, seeded: SeededGame) -> Vec<Fork> {
    let SeededGame { game, mut random, .. } = seeded;
    let seat = game.board().teams().seats().find(|&seat| game.is_alive(seat)).unwrap_or(Seat::A);
    let (start, end) = (game.turn(), game.turn().saturating_add(SPAN));
    let mut bot = |other: Seat| {
        let style = Style::ALL.choose(&mut random).copied().filter(|_| other != seat).unwrap_or_default();
        Human::builder().effort(set.effort).style(style).seed(random.random()).build()
    };
    let mut trunk =
        Line { bots: game.board().teams().seats().map(&mut bot).collect(), game, sightings: Sightings::default() };
    trunk.game.start(&mut Line::agents(&mut trunk.bots));
    let (sender, decisions) = mpsc::channel::<Decision>();
    trunk.bots[seat.index()].oversee(move |decision, _| {
        _ = sender.send(decision.clone());
        decision.chosen()
    });

    let (mut forks, mut chances, mut next) = (Vec::<Fork>::new(), Vec::new(), growth::ROUND);
    while trunk.game.outcome().is_none() && trunk.game.turn() < end.saturating_add(set.turns) {
        chances.push(trunk.chance(seat));
        let before = (next..end).contains(&trunk.game.turn()).then(|| trunk.copy());
        trunk.play_turn();
        let first_decision = decisions.try_iter().reduce(|first, _| first);
        let Some((before, decision)) = before.zip(first_decision).filter(|(_, it)| it.candidates().len() > 1) else {
            continue;
        };
        let features = decision.features();
        let branch = |place: usize| {
            let candidate = &decision.candidates()[place];
            // The trunk itself is the branch of the bot's own choice.
            let result = if place == 0 { 0.0 } else { before.copy().after(seat, place, set.turns) };
            Branch { plan: candidate.plan().name.to_owned(), terms: features.rows[place].clone(), result }
        };
        let others = (1..decision.candidates().len()).choose_multiple(&mut random, set.others);
        let unplayed = (1..features.rows.len()).filter(|place| !others.contains(place));
        let unplayed = unplayed.map(|place| features.rows[place].clone()).collect();
        let branches = std::iter::once(0).chain(others).map(branch).collect();
        forks.push(Fork { turn: decision.turn(), context: features.shared, branches, unplayed });
        next = decision.turn() + SPACING;
    }
    for fork in &mut forks {
        fork.branches[0].result =
            chances.get((fork.turn - start + set.turns) as usize).copied().unwrap_or_else(|| trunk.chance(seat));
    }
    forks
}
