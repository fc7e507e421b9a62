//! Starts a local server, and plays a 2v2 on it with four sparring bots.

use std::error::Error;
use std::thread;
use std::time::Duration;

use generals_io::server::{Server, Settings};
use generals_io::{Client, Venue};
use generals_sparring::Style;

fn main() -> Result<(), Box<dyn Error>> {
    let server = Server::start(Settings::stepped())?;
    let mut players = Vec::new();
    for (style, team) in [(Style::Hunter, 1), (Style::Economist, 1), (Style::Rusher, 2), (Style::Raider, 2)] {
        let user = format!("secret of {style}").parse()?;
        let mut client = Client::new(server.endpoint(), user).with_name(format!("[Bot] {style}"));
        let venue = Venue::lobby("example").with_team(team).with_players(4).with_team_size(2);
        players.push((style, thread::spawn(move || client.play(&venue, &mut style.agent(0)))));
    }
    server.play_out(0, Duration::from_secs(10)).ok_or("the game did not start")?;
    for (style, player) in players {
        println!("{style}: {}", player.join().map_err(|_| "a client panicked")??);
    }
    Ok(())
}
