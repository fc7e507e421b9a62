//! Plays every style against every other, and prints the row's score against each column.
//!
//!     cargo run --release -p generals-sparring --example round_robin -- [VARIANT] [MAPS]

use std::error::Error;
use std::num::NonZeroU32;

use generals_game::{Game, Release, Variant};
use generals_map::Seat;
use generals_sparring::Style;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let variant: Variant = arguments.next().map_or(Ok(Variant::Competition), |name| name.parse())?;
    let maps = arguments.next().map_or(Ok(10), |count| count.parse().map(NonZeroU32::get))?;

    println!("{:10}{}", "", Style::ALL.map(|style| format!("{style:>10}")).concat());
    for style in Style::ALL {
        let scores = Style::ALL.map(|opponent| {
            let total: f64 = (0..maps).map(|seed| score(variant, seed.into(), style, opponent)).sum();
            format!("{:>10.2}", total / f64::from(maps))
        });
        println!("{style:10}{}", scores.concat());
    }
    Ok(())
}

/// 1 for a win of `style` on the team of seat `a` against `opponent` in all other seats, and a half for a draw.
fn score(variant: Variant, seed: u64, style: Style, opponent: Style) -> f64 {
    let release = Release::default();
    let mut game = Game::new(variant.rules(release).with_max_turns(2000), variant.generate(release, seed));
    let teams = *game.board().teams();
    let is_ours = |seat: Seat| teams.together(seat, Seat::A);
    let agent = |seat: Seat| if is_ours(seat) { style } else { opponent }.agent(seed + seat.index() as u64);
    let mut agents: Vec<_> = teams.seats().map(agent).collect();
    let outcome = game.play_out(&mut agents.iter_mut().map(|agent| agent as _).collect::<Vec<_>>());
    outcome.winner.map_or(0.5, |winner| f64::from(is_ours(winner)))
}
