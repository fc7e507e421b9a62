//! Playing on generals.io.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args, ValueEnum};
use generals_game::Agent;
use generals_io::{Client, UserId, Venue};

#[derive(Args)]
#[command(next_help_heading = "generals.io", group = ArgGroup::new("venue").args(["lobby", "queue"]))]
#[group(id = "site", requires = "generalsio", conflicts_with_all = ["url", "stdio", "ruleset", "league"])]
pub(crate) struct Options {
    /// Play game after game on the generals.io server at this WebSocket address
    #[arg(long, value_name = "URL", requires = "venue")]
    generalsio: Option<String>,

    /// Join this custom lobby
    #[arg(long, value_name = "ID")]
    lobby: Option<String>,

    /// Join this queue
    #[arg(long, value_enum)]
    queue: Option<Queue>,

    /// Take this side in the lobby
    #[arg(long, value_name = "1..16", value_parser = count_from(1), conflicts_with = "queue")]
    team: Option<u8>,

    /// Vote to start only when every team in the lobby has this many players
    #[arg(long, value_name = "N", value_parser = count_from(1), conflicts_with = "queue")]
    team_size: Option<u8>,

    /// Vote to start only with at least this many players
    #[arg(long, value_name = "N", value_parser = count_from(2), default_value_t = 2)]
    players: u8,

    /// Stop after this many games have been played out
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,

    #[arg(long, help = "Name the account, for good, if it has no name. A bot's name begins with [Bot]")]
    name: Option<String>,

    #[arg(long, value_name = "FILE", help = "A file that holds the secret user id [default: $GENERALS_IO_USER_ID]")]
    user_id_file: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Queue {
    #[value(name = "1v1")]
    Duel,
    Ffa,
}

impl Options {
    /// The client, if a server was named.
    pub(crate) fn client(&self) -> Result<Option<Client>> {
        let Some(url) = &self.generalsio else { return Ok(None) };
        let client =
            Client::new(url.parse()?, self.user_id_file.as_ref().map_or_else(UserId::from_env, UserId::from_file)?);
        Ok(Some(self.name.iter().fold(client, Client::with_name)))
    }

    /// Prints a line about each game.
    pub(crate) fn play(&self, mut client: Client, mut agent: impl Agent) -> Result<()> {
        let (venue, mut played) = (self.venue(), 0);
        while self.games.is_none_or(|games| played < games.get()) {
            let ending = client.play(&venue, &mut agent)?;
            played += u64::from(ending.verdict.is_played_out());
            writeln!(io::stdout(), "{ending}")?;
        }
        Ok(())
    }

    fn venue(&self) -> Venue {
        let venue = match (&self.lobby, self.queue) {
            (Some(id), _) => Venue::lobby(id),
            (None, Some(Queue::Ffa)) => Venue::ffa_queue(),
            (None, Some(Queue::Duel) | None) => Venue::duel_queue(),
        };
        let venue = self.team.into_iter().fold(venue.with_players(self.players.into()), Venue::with_team);
        self.team_size.map(usize::from).into_iter().fold(venue, Venue::with_team_size)
    }
}

/// A game has at most 16 players, and so at most 16 teams.
fn count_from(least: u64) -> RangedU64ValueParser<u8> {
    (least..=16).into()
}
