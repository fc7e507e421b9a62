use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::time::Duration;

use generals_game::{Agent, Game, Observation, Release, Reply, Turn, Variant};
use generals_map::{Seat, SeatMap};
use generals_softmax::{RemoteSeat, Server, URL_VARIABLE, stdio};
use generals_sparring::Style;
use serde_json::Value;

use crate::human;

/// Past the inactivity check, and past first contact on most maps.
const TURNS: u32 = 150;
/// No machine is so loaded that a reply takes this long.
pub(crate) const AMPLE: Duration = Duration::from_mins(1);

fn every_game() -> impl Iterator<Item = (Game, Seat)> {
    let variants = ["competition", "castles", "ffa", "ffa-8"].map(|name| name.parse::<Variant>().unwrap());
    let games = [Release::V0_3, Release::V0_7].into_iter().flat_map(move |release| {
        variants
            .into_iter()
            .filter(move |variant| variant.exists_in(release))
            .map(move |variant| new_game(variant, release))
    });
    games.zip(0..).map(|(game, index)| {
        let seat = Seat::new(index % game.board().teams().seat_count()).unwrap();
        (game, seat)
    })
}

pub(crate) fn new_game(variant: Variant, release: Release) -> Game {
    Game::new(variant.rules(release).with_max_turns(TURNS), variant.generate(release, 1))
}

/// Plays `game` out, with `ask` answering for `seat` and expanders elsewhere, and checks that the seat really played.
fn referee(game: &mut Game, seat: Seat, mut ask: impl FnMut(&Observation) -> Reply) {
    let mut others = SeatMap::from_fn(game.board().teams(), |other| Style::Expander.agent(other.index() as u64));
    others.entries_mut().for_each(|(other, agent)| agent.start(&game.info(other)));
    let mut most_land = 0;
    while game.outcome().is_none() {
        let reply = |(other, agent): (Seat, &mut Box<dyn Agent + Send>)| {
            let observation = game.observe(other);
            if other == seat {
                return ask(&observation);
            }
            agent.observe(&observation);
            Reply::Action(agent.act(&mut Turn::new(&observation)))
        };
        let replies: Vec<Reply> = others.entries_mut().map(reply).collect();
        game.referee(&replies);
        most_land = most_land.max(game.scores()[seat].land);
    }
    assert!(most_land >= 15, "{seat:?} held {most_land} tiles under {:?}", game.rules());
    assert_eq!(game.misses(seat), 0);
}

pub(crate) fn open_seat(game: &Game, seat: Seat) -> RemoteSeat {
    Server::loopback().unwrap().seat(game.info(seat), SeatMap::from_fn(game.board().teams(), |seat| seat.to_string()))
}

fn play_over_websocket(mut game: Game, seat: Seat, mut remote: RemoteSeat, command: &mut Command) {
    let child = command.args(["--log", "trace"]).spawn().unwrap();
    assert!(remote.wait_for_player(AMPLE));
    referee(&mut game, seat, |observation| {
        remote.ask(observation, Some(AMPLE));
        remote.reply()
    });
    remote.finish(&game);
    let output = child.wait_with_output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && output.stdout.is_empty(), "{log}");
    assert!(!log.contains("WARN") && !log.contains("ERROR"), "{log}");
    assert!(!log.contains(remote.url().rsplit('=').next().unwrap()), "{log}");
    assert_eq!(remote.rejections(), 0);
}

#[test]
#[ignore = "slow"]
fn finishes_every_variant_of_each_release_over_a_websocket() {
    for (game, seat) in every_game() {
        let remote = open_seat(&game, seat);
        let url = remote.url();
        play_over_websocket(game, seat, remote, human().env(URL_VARIABLE, url));
    }
}

#[test]
#[ignore = "slow"]
fn finishes_every_variant_of_each_release_over_stdio() {
    for (mut game, seat) in every_game() {
        let info = game.info(seat);
        let ruleset = if info.rules.building { "build_castles" } else { "classic" };
        let flags = ["--stdio", "--ruleset", ruleset, "--league", &info.rules.release.to_string()];
        let mut child = human().args(flags).spawn().unwrap();
        let (mut input, mut replies) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        input.write_all(stdio::handshake(&info).as_bytes()).unwrap();
        referee(&mut game, seat, |observation| {
            input.write_all(stdio::observation(observation).as_bytes()).unwrap();
            Reply::Action(stdio::parse_reply(&replies.next().unwrap().unwrap(), &info).unwrap())
        });
        drop(input);
        assert!(replies.next().is_none());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(0), String::new()));
    }
}

#[test]
fn traces_every_turn() {
    let folder = tempfile::tempdir().unwrap();
    let (game, path) = (new_game(Variant::Competition, Release::V0_7), folder.path().join("trace.jsonl"));
    let remote = open_seat(&game, Seat::A);
    let url = remote.url();
    play_over_websocket(game, Seat::A, remote, human().args(["--url", &url, "--trace"]).arg(&path));

    let text = fs::read_to_string(path).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.len() > 50);
    for (turn, line) in lines.iter().enumerate() {
        assert_eq!((&line["turn"], &line["behind"]), (&turn.into(), &false.into()), "{line}");
        assert!(line["plan"].is_string() && !line["micros"].as_object().unwrap().is_empty(), "{line}");
        assert_eq!(line["generals"][0]["seat"], 1, "{line}");
    }
}

#[test]
fn exits_with_1_after_a_failure() {
    let remote = open_seat(&new_game(Variant::Competition, Release::V0_7), Seat::A);
    let child = human().env("COGAMES_ENGINE_WS_URL", remote.url()).spawn().unwrap();
    assert!(remote.wait_for_player(AMPLE));
    drop(remote);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("could not complete the game"));
}
