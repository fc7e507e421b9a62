//! Plays seeded games between bots of every style, and prints each as a JSON line for the `study` example of
//! `generals-fog`.

use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use clap::Parser;
use generals_files::FileError;
use generals_game::{Action, Agent, Effort, Game, Release, Reply, Turn, Variant};
use generals_replay::Replay;
use generals_sparring::Style;
use generals_strategy::Human;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

/// Records games between bots of every style.
#[derive(Parser)]
struct Options {
    /// The number of games.
    #[arg(long)]
    games: u64,
    /// The seed of the first game. The others follow on.
    #[arg(long)]
    seed: u64,
    /// The turn at which a game is stopped.
    #[arg(long, default_value_t = 250)]
    max_turns: u32,
    /// The percentage of seats that `human` takes. The sparring styles share the rest.
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(..=100))]
    human: u32,
    /// The variants, of which each game draws one.
    #[arg(long, value_delimiter = ',', default_value = "competition,competition,competition,castles")]
    variants: Vec<Variant>,
    /// The releases, of which each game draws one that has its variant.
    #[arg(long, value_delimiter = ',', default_value = "0.7,0.7,0.7,0.3")]
    leagues: Vec<Release>,
    /// A folder that takes each game as a replay too, for `generals fit fog`.
    #[arg(long)]
    replays: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::parse();
    options.replays.iter().try_for_each(std::fs::create_dir_all)?;
    let mut out = BufWriter::new(stdout().lock());
    for game in 0..options.games {
        writeln!(out, "{}", record(&options, options.seed.wrapping_add(game))?)?;
    }
    Ok(out.flush()?)
}

fn record(options: &Options, seed: u64) -> Result<Value, FileError> {
    let mut random = Pcg64::seed_from_u64(seed);
    let variant = options.variants.choose(&mut random).copied().unwrap_or_default();
    let release = options.leagues.choose(&mut random).copied().filter(|&release| variant.exists_in(release));
    let release = release.unwrap_or_default();
    let mut game = Game::new(variant.rules(release), variant.generate(release, seed));
    let seats = game.board().teams().seats();
    let (players, mut agents): (Vec<_>, Vec<_>) = seats.clone().map(|_| draw_player(options, &mut random)).unzip();
    for (seat, agent) in seats.clone().zip(&mut agents) {
        agent.start(&game.info(seat));
    }
    let mut turns = Vec::new();
    let mut replay = Replay::begin(&game, |seat| players[seat.index()].to_owned(), Some(seed));
    while game.outcome().is_none() && game.turn() < options.max_turns {
        let choices = seats.clone().zip(&mut agents).map(|(seat, agent)| {
            if !game.is_alive(seat) {
                return Action::Pass;
            }
            let observation = game.observe(seat);
            agent.observe(&observation);
            agent.act(&mut Turn::new(&observation))
        });
        let actions: Vec<Action> = choices.collect();
        replay.referee(&mut game, &actions.iter().copied().map(Reply::Action).collect::<Vec<_>>(), Vec::new());
        turns.push(actions);
    }
    options.replays.iter().try_for_each(|folder| replay.save(&folder.join(format!("{seed}.json.gz"))))?;
    Ok(
        json!({ "version": 1, "variant": variant, "release": release, "seed": seed, "players": players, "actions": turns }),
    )
}

fn draw_player(options: &Options, random: &mut Pcg64) -> (&'static str, Box<dyn Agent>) {
    if random.random_ratio(options.human, 100) {
        return ("human", Box::new(Human::builder().effort(Effort::FAST).seed(random.random()).build()));
    }
    let style = Style::ALL[random.random_range(..Style::ALL.len())];
    (style.name(), style.agent(random.random()))
}
