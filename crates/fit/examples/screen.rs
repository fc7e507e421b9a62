//! Measures what many of the judge's weights are worth, all in the same games of self-play.
//!
//!     cargo run --release -p generals-fit --example screen -- VARIANT MAPS FIRST_SEED TERM.COLUMN=LOW:HIGH...
//!
//! Each seat takes the low or the high value of each weight at random. The map is then played again with every choice
//! reversed, which cancels the luck of the seat. So thirty weights cost no more games than one.

use std::error::Error;

use generals_eval::{Name, Regime};
use generals_game::{Agent, Effort, Game, Release, Variant};
use generals_strategy::{Human, Judge};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

const USAGE: &str = "give VARIANT MAPS FIRST_SEED and then weights, as in: castles 1000 0 castle.always=50:80";
/// Later turns cost as much as earlier ones, and decide few games.
const MOST_TURNS: u32 = 1000;

/// One weight, by its place in a section, with its low and its high value.
struct Factor {
    place: usize,
    values: [f32; 2],
}

impl Factor {
    fn parse(text: &str, judge: &Judge) -> Option<Self> {
        let (name, values) = text.split_once('=')?;
        let ((term, column), (low, high)) = (name.split_once('.')?, values.split_once(':')?);
        let layout = judge.weights().layout();
        let find = |names: &[Name], wanted: &str| names.iter().position(|name| name.name() == wanted);
        let value = |text: &str| text.parse().ok().filter(|value: &f32| value.is_finite());
        let place = find(layout.terms(), term)? * layout.columns().len() + find(layout.columns(), column)?;
        Some(Self { place, values: [value(low)?, value(high)?] })
    }
}

/// The share of the win that each seat gets, if each takes the high value of the factors that it has `raised`.
fn play(variant: Variant, seed: u64, factors: &[Factor], raised: &[Vec<bool>]) -> Vec<f64> {
    let rules = variant.rules(Release::V0_7).with_max_turns(MOST_TURNS);
    let mut game = Game::new(rules, variant.generate(Release::V0_7, seed));
    let teams = *game.board().teams();
    let regime = Regime::of(&rules, &teams, teams.seats().filter(|&seat| teams.captain(seat) == seat).count());
    let bot = |raised: &Vec<bool>| {
        let mut weights = Judge::default().weights().clone();
        for (factor, &is_high) in factors.iter().zip(raised) {
            weights.section_mut(regime)[factor.place] = factor.values[usize::from(is_high)];
        }
        let judge = Judge::default().with_weights(weights).expect("they are a judge's own weights");
        Human::builder().effort(Effort::FAST).seed(seed).judge(judge).build()
    };
    let mut bots: Vec<Human> = raised.iter().map(bot).collect();
    let winner = game.play_out(&mut bots.iter_mut().map(|bot| bot as &mut dyn Agent).collect::<Vec<_>>()).winner;
    teams.seats().map(|seat| winner.map_or(0.5, |winner| f64::from(teams.together(seat, winner)))).collect()
}

/// For each factor, what its high value gained over its low one on the map of `seed`, for the mean seat.
fn gains(variant: Variant, seed: u64, factors: &[Factor]) -> Vec<f64> {
    let (mut random, seats) = (Pcg64Mcg::seed_from_u64(seed), variant.seat_count());
    let raised: Vec<Vec<bool>> = (0..seats).map(|_| factors.iter().map(|_| random.random()).collect()).collect();
    let reversed: Vec<Vec<bool>> = raised.iter().map(|seat| seat.iter().map(|is_high| !is_high).collect()).collect();
    let [first, second] = [&raised, &reversed].map(|raised| play(variant, seed, factors, raised));
    let gain =
        |factor: usize, seat: usize| (first[seat] - second[seat]) * if raised[seat][factor] { 1.0 } else { -1.0 };
    (0..factors.len()).map(|factor| (0..seats).map(|seat| gain(factor, seat)).sum::<f64>() / seats as f64).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [variant, maps, first, weights @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let (variant, maps, first): (Variant, u32, u32) = (variant.parse()?, maps.parse()?, first.parse()?);
    let judge = Judge::default();
    let parse =
        |text: &String| Factor::parse(text, &judge).ok_or(format!("{text} is no TERM.COLUMN=LOW:HIGH of the judge"));
    let factors: Vec<Factor> = weights.iter().map(parse).collect::<Result<_, _>>()?;
    if factors.is_empty() || maps < 2 {
        return Err("a screen needs a weight, and at least two maps".into());
    }

    let seeds = u64::from(first)..u64::from(first) + u64::from(maps);
    let by_map: Vec<Vec<f64>> = seeds.into_par_iter().map(|seed| gains(variant, seed, &factors)).collect();
    println!("Points of the chance of winning that the high value gains, with the standard error");
    for (factor, name) in weights.iter().enumerate() {
        let (points, maps) = (by_map.iter().map(|gains| 100.0 * gains[factor]), f64::from(maps));
        let mean = points.clone().sum::<f64>() / maps;
        let variance = points.map(|points| (points - mean).powi(2)).sum::<f64>() / (maps - 1.0);
        println!("{mean:+6.1} ± {:4.1}  {name}", (variance / maps).sqrt());
    }
    Ok(())
}
