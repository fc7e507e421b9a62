//! Hosts a game on the loopback interface, and plays both seats through the league client.

use std::error::Error;
use std::thread;
use std::time::Duration;

use generals_game::{Game, Release, Variant};
use generals_map::SeatMap;
use generals_softmax::{Client, RemoteSeat, Server};
use generals_sparring::Style;

const STYLES: [Style; 2] = [Style::Hunter, Style::Expander];
const DEADLINE: Duration = Duration::from_millis(500);

fn main() -> Result<(), Box<dyn Error>> {
    let (variant, release) = (Variant::Competition, Release::V0_7);
    let mut game = Game::new(variant.rules(release), variant.generate(release, 7));
    let teams = *game.board().teams();
    let names = SeatMap::from_fn(&teams, |seat| STYLES[seat.index()].to_string());

    let server = Server::loopback()?;
    let mut seats: Vec<RemoteSeat> = teams.seats().map(|seat| server.seat(game.info(seat), names.clone())).collect();
    let mut players = Vec::new();
    for (seat, style) in seats.iter().zip(STYLES) {
        let client = Client::new(&seat.url())?;
        players.push(thread::spawn(move || client.play(style.agent(1))));
        if !seat.wait_for_player(Duration::from_secs(10)) {
            return Err(format!("{style} did not connect").into());
        }
    }

    while game.outcome().is_none() {
        for (seat, remote) in teams.seats().zip(&mut seats) {
            remote.ask(&game.observe(seat), Some(DEADLINE));
        }
        game.referee(&seats.iter_mut().map(RemoteSeat::reply).collect::<Vec<_>>());
    }

    for ((seat, remote), player) in teams.seats().zip(&mut seats).zip(players) {
        remote.finish(&game);
        let ending = player.join().map_err(|_| "a client panicked")??;
        let result = ending.result.ok_or("the result cannot be read")?;
        println!("{} scores {} after {} turns", names[seat], result.scores[seat.index()], result.turns);
    }
    Ok(())
}
