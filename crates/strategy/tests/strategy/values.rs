//! What the bot takes tiles to be worth.

use std::sync::mpsc;

use generals_game::{Game, Release, Variant};
use generals_map::{Budget, Seat};
use generals_sparring::Style;
use generals_strategy::{Params, Planner, Proposals, Situation};

use crate::{fast, play};

/// Reports, while the general is unseen, the chance of its likeliest tile and the most that a tile beside it is worth.
struct Probe(mpsc::Sender<(f32, f32)>);

impl Planner for Probe {
    fn name(&self) -> &'static str {
        "probe"
    }

    fn propose(&mut self, situation: &Situation<'_>, _: &mut Proposals, _: &mut Budget) {
        let unseen = situation.belief().opponent(Seat::B).filter(|opponent| opponent.general().is_none());
        if let Some((opponent, guess)) = unseen.and_then(|opponent| Some((opponent, opponent.guess()?))) {
            let lookouts = situation.board().size().sight(guess).map(|tile| situation.values()[tile]);
            self.0.send((opponent.posterior().probability(guess), lookouts.fold(0.0, f32::max))).unwrap();
        }
    }
}

#[test]
fn a_look_at_a_general_whose_place_is_sure_is_worth_little() {
    let (sender, reports) = mpsc::channel();
    for seed in 0..4 {
        let variant = Variant::Competition;
        let mut game = Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, seed));
        play(&mut game, &mut [&mut fast().with(Probe(sender.clone())).build(), &mut Style::Expander.agent(0)], 120);
    }
    let sure: Vec<f32> = reports.try_iter().filter(|&(chance, _)| chance > 0.95).map(|(_, worth)| worth).collect();
    let Params { enemy_tile, scouting, .. } = Params::default();
    assert!(!sure.is_empty() && sure.iter().all(|&worth| worth < enemy_tile + scouting / 4.0), "{sure:?}");
}

#[test]
fn the_opening_keeps_near_its_general_or_reaches_out_as_it_is_told() {
    let reach = |worth| {
        let mut params = Params::table();
        params.set("opening_reach", worth).unwrap();
        let variant = Variant::Competition;
        let mut game = Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, 1));
        play(&mut game, &mut [&mut fast().params(params).build()], 50);
        let home = game.board().general(Seat::A).unwrap();
        game.board().land(Seat::A).iter().map(|tile| tile.manhattan(home)).sum::<u32>()
    };
    assert!(reach(-0.5) < reach(0.5));
}
