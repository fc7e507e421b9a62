use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use generals_arena::PlayerError;
use generals_files::{FileError, Kind, Output};
use generals_map::Seat;
use generals_viewer::{Guest, Host, PERSON_PACE};
use strsim::damerau_levenshtein;

use crate::options::{Force, GameOptions};
use crate::output::{self, browser};
use crate::players;
use crate::room::{Room, write_links};

const DEFAULT_GUESTS: [&str; 2] = ["person", "human:effort=league"];
const EXAMPLES: &str = "\
Seats that are not players:
  person[:NAME]      Somebody in a browser
  remote[:NAME]      A bot that you start yourself, with its link in COWORLD_PLAYER_WS_URL

Examples:
  generals serve
  generals serve person hunter --variant ffa --pace 250
  generals serve remote human --port 8080 --replay game.json.gz";

/// Host a game as the league would, for people in a browser and bots that connect
#[derive(Debug, clap::Args)]
#[command(after_help = players::help(EXAMPLES), mut_arg("seed", fresh_by_default))]
pub(crate) struct Args {
    /// Who sits where, in seat order; the last takes any seats left [default: person human:effort=league]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// Save the replay here, gzipped if the name ends in .gz [default: game-TIME.json.gz]
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Put the built-in players' reasons for each move in the replay
    #[arg(long)]
    explain: bool,
    /// The least milliseconds that a turn takes while a person plays or watches
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(..=60_000))]
    #[arg(default_value_t = PERSON_PACE.as_millis() as u32)]
    pace: u32,
    /// The address to listen on
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// The port to listen on [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the first person's link in the browser
    #[arg(long)]
    no_open: bool,
    /// Go on serving the replay after the game, as is done whenever a person plays
    #[arg(long)]
    stay: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let mut conditions = self.game.conditions()?;
        conditions.explain = self.explain;
        let seat_count = conditions.game().board().teams().seat_count();
        let guests = players::line_up(&self.players, DEFAULT_GUESTS, seat_count, parse_guest)?;
        let folder = self.replay.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let (room, notices) = Room::open(self.listen()?, folder)?;
        let table = room.table(&guests, &conditions)?;
        let file = room.keep(&table, self.claim(&guests)?)?;

        let first_person = guests.iter().position(|guest| matches!(guest, Guest::Person(_))).and_then(Seat::new);
        let stays = self.stay || first_person.is_some();
        write_links(out, &table, &guests, stays)?;
        if let Some(link) = first_person.filter(|_| !self.no_open).and_then(|seat| table.link(seat)) {
            browser::open(link);
        }
        output::note("The game starts when every seat is taken.");

        table.play();
        let Some(report) = file.save()? else { return Ok(()) };
        writeln!(out, "{report}")?;
        out.flush()?;
        if stays {
            output::note("Serving the replay until Ctrl-C.");
            notices.print(out)?;
        }
        Ok(())
    }

    fn claim(&self, guests: &[Guest]) -> Result<Option<Output>, FileError> {
        let players = guests.iter().filter_map(|guest| if let Guest::Player(it) = guest { Some(it) } else { None });
        let outputs = self.force.outputs().reading(self.game.inputs(players));
        self.replay.as_ref().map(|path| outputs.claim(path, Kind::REPLAY)).transpose()
    }

    fn listen(&self) -> anyhow::Result<Host> {
        let (ip, port) = (self.bind, self.port.unwrap_or(0));
        let host = TcpListener::bind((ip, port)).and_then(Host::on);
        let host = host.with_context(|| format!("cannot listen on port {port} of {ip}"))?;
        Ok(host.with_pace(Duration::from_millis(self.pace.into())))
    }
}

/// Whoever knows the seed knows the map, and a person wants a new one each time.
fn fresh_by_default(seed: clap::Arg) -> clap::Arg {
    let fresh: &str = rand::random::<u32>().to_string().leak();
    let help = "Decides the map, and all that the built-in players do [default: a random one]";
    seed.default_value(fresh).hide_default_value(true).help(help)
}

fn parse_guest(text: &str) -> anyhow::Result<Guest> {
    Ok(match text.split_once(':').unwrap_or((text, text)) {
        ("person", name) => Guest::Person(name.to_owned()),
        ("remote", name) => Guest::Remote(name.to_owned()),
        _ => Guest::Player(players::parse(text).map_err(suggest_guests_too)?),
    })
}

fn suggest_guests_too(mut error: anyhow::Error) -> anyhow::Error {
    if let Some(PlayerError::Unknown { kind: "player", name, nearest, .. }) = error.downcast_mut::<PlayerError>() {
        for guest in ["person", "remote"] {
            if damerau_levenshtein(guest, name) < damerau_levenshtein(nearest, name) {
                guest.clone_into(nearest);
            }
        }
    }
    error
}
