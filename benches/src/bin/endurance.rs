//! Plays a free-for-all to its turn cap without killing, and prints the bot's time and the process's memory as it goes.

use std::time::{Duration, Instant};

use generals_benches::spare_generals;
use generals_game::{Agent, Effort, Game, Release, Turn, Variant};
use generals_map::Seat;
use generals_sparring::Style;
use generals_strategy::{Builder, Human};

const TURNS_A_LINE: u32 = 5000;
const KILLERS: [&str; 4] = ["kill", "strike", "flank", "hunt"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (variant, release) = (Variant::ffa(8).ok_or("no variant has eight seats")?, Release::default());
    let mut game = Game::new(variant.rules(release), variant.generate(release, 1));
    let human = KILLERS.into_iter().try_fold(Human::builder().effort(Effort::FAST), Builder::without)?;
    let mut agents: Vec<Box<dyn Agent>> = vec![Box::new(human.build())];
    agents.extend((1..8).map(|seed| Style::Random.agent(seed) as Box<dyn Agent>));
    for (seat, agent) in game.board().teams().seats().zip(&mut agents) {
        agent.start(&game.info(seat));
    }
    let mut times = Vec::new();
    while game.outcome().is_none() {
        let mut actions = Vec::new();
        for (seat, agent) in game.board().teams().seats().zip(&mut agents) {
            let (observation, start) = (game.observe(seat), Instant::now());
            agent.observe(&observation);
            let action = agent.act(&mut Turn::new(&observation));
            times.extend((seat == Seat::A).then(|| start.elapsed()));
            // Even without its killers the bot may take a general as one more tile.
            actions.push(spare_generals(&observation.board, action));
        }
        game.step(&actions);
        if game.turn().is_multiple_of(TURNS_A_LINE) {
            report(&game, &std::mem::take(&mut times));
        }
    }
    println!("The game ended on turn {}.", game.turn());
    Ok(())
}

fn report(game: &Game, times: &[Duration]) {
    let (score, mean) = (game.scores()[Seat::A], times.iter().sum::<Duration>() / TURNS_A_LINE);
    let longest = times.iter().max().copied().unwrap_or_default();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let memory = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim);
    println!(
        "turn {:>5}: {:>4} land, {:>8} army, {mean:.2?} a move, at most {longest:.1?}, peak memory {memory}",
        game.turn(),
        score.land,
        score.army
    );
}
