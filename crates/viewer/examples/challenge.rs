//! Seats you against an agent, and writes the game as a page: `cargo run --example challenge -- game.html`.

use std::error::Error;
use std::{env, fs};

use generals_arena::{Conditions, Player};
use generals_map::Seat;
use generals_sparring::Style;
use generals_viewer::{Guest, Host, Page};

fn main() -> Result<(), Box<dyn Error>> {
    let mut conditions = Conditions::default();
    conditions.explain = true;
    let opponent = Player::new("hunter", |seed| Style::Hunter.agent(seed));

    let host = Host::loopback()?;
    let table = host.table(&[Guest::Person("you".to_owned()), Guest::Player(opponent)], &conditions)?;
    println!("Open {}", table.link(Seat::A).ok_or("seat a has no link")?);
    let replay = table.play();

    let path = env::args().nth(1).unwrap_or_else(|| "game.html".to_owned());
    fs::write(&path, Page::new(&replay).to_html())?;
    println!("Wrote {path}");
    Ok(())
}
