//! Each kind of broken bot, as a real process in seat a against a passive opponent.

use std::fs::{self, File};
use std::io::Read;
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use generals_arena::{Cause, Conditions, Contest, Played, Player, Protocol, play};
use generals_game::{Reason, Reply, Variant};
use generals_map::Seat;
use generals_sparring::Style;
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::stream::MaybeTlsStream;

use crate::{Folder, capped, sparring, starting_from};

/// For a bot that never makes it. One that must make it has no deadline, so a busy machine changes nothing.
const SHORT: Option<Duration> = Some(Duration::from_millis(10));

pub(crate) fn shell(protocol: Protocol, script: &str) -> Player {
    Player::outside("bot", protocol, "sh", &["-c".to_owned(), script.to_owned()])
}

/// A stdio bot for boards of one row, which runs `body` for each `$turn`.
pub(crate) fn each_turn(body: &str) -> Player {
    shell(Protocol::Stdio, &format!("read _; while read turn _ && read _ && read _ && read _; do {body}; done"))
}

pub(crate) fn conditions(deadline: Option<Duration>) -> Conditions {
    let mut conditions = starting_from("aG9 . bG1", 40);
    conditions.deadline = deadline;
    conditions
}

pub(crate) fn duel(bot: Player, deadline: Option<Duration>) -> Played {
    play(&[bot, sparring(Style::Passive)], &conditions(deadline)).unwrap()
}

pub(crate) fn causes(played: &Played) -> Vec<Cause> {
    played.faults[Seat::A].iter().map(|fault| fault.cause).collect()
}

#[track_caller]
fn assert_forfeits(played: &Played, turn: u32, cause: Cause, detail: &str) {
    let (ending, faults) = (&played.ending, &played.faults[Seat::A]);
    assert_eq!((ending.winner, ending.reason, ending.turns), (Some(Seat::B), Reason::Forfeit, turn), "{faults:?}");
    assert!(faults.iter().any(|fault| fault.cause == cause && fault.detail.contains(detail)), "{faults:?}");
    assert_eq!(played.replay.verify(), Ok(()));
}

#[test]
fn a_sound_bot_wins_without_a_fault() {
    let played = duel(each_turn("echo 0 0 $turn 3 0"), None);
    assert_eq!((played.ending.winner, played.ending.turns, causes(&played)), (Some(Seat::A), 2, vec![]));
}

#[test]
fn a_bot_that_exits_before_its_first_reply_forfeits_at_once() {
    for protocol in [Protocol::Stdio, Protocol::WebSocket] {
        let played = duel(shell(protocol, "printf 'no \\033weights' >&2; exit 3"), None);
        assert_forfeits(&played, 0, Cause::Crash, "exit status: 3");
        assert_eq!(played.faults[Seat::A][0].stderr, "no weights");
    }
}

#[test]
fn a_bot_that_crashes_later_misses_twenty_replies() {
    let played = duel(each_turn("[ $turn = 5 ] && kill -s KILL $$; echo 1 0 0 0 0"), None);
    assert_forfeits(&played, 24, Cause::Crash, "SIGKILL");
}

#[test]
fn a_crash_in_a_free_for_all_is_a_surrender() {
    let mut conditions = starting_from("aG9 . bG1 . cG1", 9);
    (conditions.variant, conditions.deadline) = (Variant::ffa(3).unwrap(), None);
    let players =
        [each_turn("[ $turn = 5 ] && exit; echo 1 0 0 0 0"), sparring(Style::Passive), sparring(Style::Passive)];
    let played = play(&players, &conditions).unwrap();
    assert_eq!((played.replay.steps()[5].replies()[Seat::A], played.ending.placements[Seat::A]), (Reply::Quit, 3));
}

#[test]
fn a_bot_that_hangs_forfeits() {
    assert_forfeits(&duel(shell(Protocol::Stdio, "sleep 600"), SHORT), 19, Cause::Timeout, "no reply in");
    let deadline = Some(Duration::from_millis(1));
    assert_forfeits(&duel(shell(Protocol::WebSocket, "sleep 600"), deadline), 0, Cause::Timeout, "did not connect");
}

#[test]
fn a_late_reply_is_not_taken_for_the_next_turn() {
    // It answers turn 1 with a move, but only once it has been sent turn 2.
    let bot = each_turn("case $turn in 1) ;; 2) echo 0 0 0 3 0; echo 1 0 0 0 0;; *) echo 1 0 0 0 0;; esac");
    let played = duel(bot, Some(Duration::from_millis(500)));
    assert_eq!(played.replay.steps()[1].replies()[Seat::A], Reply::Missed);
    assert_eq!(played.replay.frames().last().unwrap().scores[Seat::A].land, 1);
    assert_eq!((played.ending.reason, causes(&played)), (Reason::TurnLimit, vec![Cause::Timeout]));
}

#[test]
#[ignore = "slow"]
fn nonsense_is_a_missed_reply() {
    for (line, detail) in [("hello", "hello"), ("0 7 0 0 0", "row is 7"), ("2 0 0 0 0", "built"), ("\\377", "five")] {
        let played = duel(each_turn(&format!("printf '{line}\\n'")), Some(Duration::from_millis(50)));
        assert_forfeits(&played, 19, Cause::Nonsense, detail);
    }
    let played = duel(each_turn("[ $turn = 3 ] && echo oops || echo 1 0 0 0 0"), None);
    assert_eq!((played.ending.reason, played.faults[Seat::A][0].count), (Reason::TurnLimit, 1));
}

#[test]
fn a_line_besides_the_reply_is_skipped_and_reported() {
    let banner =
        "echo somelib 1.0; read _; while read turn _ && read _ && read _ && read _; do echo 0 0 $turn 3 0; done";
    let chatty = ["echo; echo thinking; echo $turn 9 9 9 9; echo 0 0 $turn 3 0", "echo 0 0 $turn 3 0; echo done"];
    for bot in chatty.map(each_turn).into_iter().chain([shell(Protocol::Stdio, banner)]) {
        let played = duel(bot, Some(Duration::from_mins(1)));
        assert_eq!(
            (played.ending.winner, played.ending.turns, causes(&played)),
            (Some(Seat::A), 2, vec![Cause::Stray])
        );
    }
}

#[test]
fn a_bot_gets_back_in_step_when_a_stray_line_was_taken_for_its_reply() {
    // It answers turn 1 with a move, but only once it has been sent turn 2.
    let turns = "1) echo thinking;; 2) printf '0 0 0 3 0\\n1 0 0 0 0\\n';; 9) echo 0 0 0 3 0;; *) echo 1 0 0 0 0;;";
    let played = duel(each_turn(&format!("case $turn in {turns} esac")), None);
    let moves = played.replay.steps().iter().map(|step| step.replies()[Seat::A].action().as_move().is_some());
    assert_eq!(moves.enumerate().filter_map(|(turn, moves)| moves.then_some(turn)).collect::<Vec<_>>(), [9]);
}

#[test]
fn a_reply_too_many_is_reported_but_a_list_of_moves_is_played() {
    let played = duel(each_turn("echo 1 0 0 0 0; [ $turn = 3 ] && echo 1 0 0 0 0"), None);
    assert!(played.faults[Seat::A][0].detail.contains("out of step"));

    let played = duel(shell(Protocol::Stdio, "printf '1 0 0 0 0\\n0 0 0 3 0\\n0 0 1 3 0\\n'"), None);
    assert_eq!((played.ending.winner, played.ending.turns), (Some(Seat::A), 3));
}

#[test]
#[ignore = "slow"]
fn a_bot_that_floods_cannot_stall_the_game() {
    assert_forfeits(&duel(shell(Protocol::Stdio, "cat /dev/zero"), None), 0, Cause::Flood, "4 MiB");

    let deaf = play(&[shell(Protocol::Stdio, "yes 1 0 0 0 0"), sparring(Style::Passive)], &capped(200)).unwrap();
    assert_eq!((deaf.ending.reason, causes(&deaf)), (Reason::TurnLimit, vec![Cause::Flood]));

    let noisy = duel(shell(Protocol::Stdio, "yes noise | head -c 3000000 >&2; echo the end >&2"), None);
    let stderr = &noisy.faults[Seat::A][0].stderr;
    assert!(stderr.len() <= 2048 && stderr.ends_with("noise\nthe end"), "{stderr}");
}

#[test]
fn no_process_outlives_its_game() {
    let folder = Folder::new();
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The bot exits, and leaves its output open in a child that ignores a polite signal.
    let bot = shell(Protocol::Stdio, &format!("trap '' TERM; exec 3> {}; sleep 600 &", pipe.display()));
    let holders_left = thread::spawn(move || File::open(pipe).unwrap().read(&mut [0]).unwrap());
    assert_forfeits(&duel(bot, None), 0, Cause::Crash, "exit status: 0");
    assert_eq!(holders_left.join().unwrap(), 0);
}

#[test]
fn a_match_goes_on_and_reports_faults_by_cause() {
    let contest = Contest::between(shell(Protocol::Stdio, "echo {seed} >&2"), sparring(Style::Passive));
    let standings = contest.under(conditions(None)).games(4).run().unwrap();
    let totals = &standings.totals()[0];
    let crashes = &totals.faults[&Cause::Crash];
    assert_eq!((totals.losses, crashes.games, crashes.first_game), (4, 4, 0));
    assert!(crashes.first.stderr.parse::<u64>().is_ok());
}

#[test]
fn a_fault_in_several_seats_of_a_game_counts_as_one_game() {
    let mut conditions = starting_from("aG9 . bG1 . cG1", 9);
    (conditions.variant, conditions.deadline) = (Variant::ffa(3).unwrap(), None);
    let contest = Contest::between(sparring(Style::Passive), shell(Protocol::Stdio, "exit"));
    let standings = contest.under(conditions).games(3).run().unwrap();
    assert_eq!(standings.totals()[1].faults[&Cause::Crash].games, 3);
}

#[test]
fn a_reused_bot_that_exits_between_games_is_started_again() {
    let script = "echo arena: reuse >&2; read _
                  while read word _ && [ $word != next ] && read _ && read _ && read _; do echo 1 0 0 0 0; done";
    let contest = Contest::between(shell(Protocol::Stdio, script), sparring(Style::Passive));
    let standings = contest.under(conditions(None)).games(4).jobs(1).run().unwrap();
    assert_eq!((standings.totals()[0].draws, standings.totals()[0].faults.len()), (4, 0));
}

#[test]
fn errors_that_a_bot_reports_are_counted_for_each_game() {
    let script = "echo arena: reuse >&2; read _; while read turn _ && read _; do [ $turn = next ] && continue
                  read _; read _; [ $turn -ge 37 ] && echo arena: error $turn NameError >&2; echo 1 0 0 0 0; done";
    let contest = Contest::between(shell(Protocol::Stdio, script), sparring(Style::Passive));
    let standings = contest.under(conditions(None)).games(2).jobs(1).run().unwrap();
    let errors = &standings.totals()[0].faults[&Cause::Error];
    assert_eq!((errors.games, errors.count, errors.first.turn, &*errors.first.detail), (2, 6, 37, "NameError"));
}

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

fn web_socket_duel(deadline: Option<Duration>, answer: fn(&Value) -> Option<Value>) -> Played {
    web_socket_game(&conditions(deadline), move |observation| answer(&observation["turn"]))
}

/// Plays a WebSocket bot whose process only passes its URL on, and whose `answer` is `None` to hang up.
fn web_socket_game(conditions: &Conditions, answer: impl Fn(&Value) -> Option<Value> + Send + 'static) -> Played {
    let folder = Folder::new();
    let file = folder.path("url");
    let script = "echo $COWORLD_PLAYER_WS_URL > FILE~; mv FILE~ FILE; while [ -e FILE ]; do sleep 0.01; done";
    let bot = shell(Protocol::WebSocket, &script.replace("FILE", &file.to_string_lossy()));
    let client = thread::spawn(move || {
        converse(connect_to_url_in(&file), answer);
        fs::remove_file(file).unwrap();
    });
    let mut players = vec![sparring(Style::Passive); conditions.side_count()];
    players[0] = bot;
    let played = play(&players, conditions).unwrap();
    client.join().unwrap();
    played
}

fn connect_to_url_in(file: &Path) -> Socket {
    while !file.exists() {
        thread::sleep(Duration::from_millis(5));
    }
    tungstenite::connect(fs::read_to_string(file).unwrap().trim()).unwrap().0
}

fn converse(mut socket: Socket, answer: impl Fn(&Value) -> Option<Value>) -> Option<()> {
    loop {
        let message: Value = serde_json::from_str(socket.read().ok()?.to_text().ok()?).ok()?;
        if message["type"] == "observation" {
            socket.send(answer(&message)?.to_string().into()).ok()?;
        }
    }
}

fn action(turn: &Value, action: [i64; 5]) -> Value {
    json!({"type": "action", "turn": turn, "action": action})
}

#[test]
fn a_sound_web_socket_bot_wins_without_a_fault() {
    let played = web_socket_duel(None, |turn| Some(action(turn, [0, 0, turn.as_i64()?, 3, 0])));
    assert_eq!((played.ending.winner, played.ending.turns, causes(&played)), (Some(Seat::A), 2, vec![]));
}

#[test]
#[ignore = "slow"]
fn a_web_socket_bot_that_talks_nonsense_or_goes_away_forfeits() {
    let deadline = Some(Duration::from_millis(50));
    assert_forfeits(&web_socket_duel(deadline, |_| Some(json!("hello"))), 19, Cause::Nonsense, "reject");
    let leaver = web_socket_duel(None, |turn| (turn != 5).then(|| action(turn, [1, 0, 0, 0, 0])));
    assert_forfeits(&leaver, 24, Cause::Crash, "");
}

#[test]
fn turn_0_of_a_free_for_all_has_three_deadlines() {
    let mut conditions = starting_from("aG9 . bG1 . cG1", 2);
    (conditions.variant, conditions.deadline) = (Variant::ffa(3).unwrap(), Some(Duration::from_secs(20)));
    let (tell, told) = mpsc::channel();
    web_socket_game(&conditions, move |observation| {
        tell.send(observation["turn_timeout_seconds"].clone()).ok()?;
        Some(action(&observation["turn"], [1, 0, 0, 0, 0]))
    });
    assert_eq!(told.iter().collect::<Vec<_>>(), [60.0, 20.0]);
}

#[test]
fn a_web_socket_bot_that_offers_to_play_again_is_told_the_next_url() {
    let folder = Folder::new();
    let script = "cd FOLDER; echo arena: reuse >&2; echo $COWORLD_PLAYER_WS_URL > url; mv url first
                  read next seed url; echo $url > url; mv url $next; read _";
    let bot = shell(Protocol::WebSocket, &script.replace("FOLDER", &folder.path("").to_string_lossy()));
    let urls = ["first", "next"].map(|name| folder.path(name));
    let pass = |observation: &Value| Some(action(&observation["turn"], [1, 0, 0, 0, 0]));
    let client = thread::spawn(move || urls.map(|file| converse(connect_to_url_in(&file), pass)));
    let contest = Contest::between(bot, sparring(Style::Passive)).under(conditions(None)).games(2).jobs(1);
    let standings = contest.run().unwrap();
    assert_eq!((standings.totals()[0].draws, standings.totals()[0].faults.len()), (2, 0));
    client.join().unwrap();
}

#[test]
fn a_reused_web_socket_bot_that_exits_between_games_is_started_again() {
    let folder = Folder::new();
    let script = "cd FOLDER; echo arena: reuse >&2; echo $COWORLD_PLAYER_WS_URL > url
                  if [ -e first ]; then mv url second; else mv url first; fi; read _";
    let bot = shell(Protocol::WebSocket, &script.replace("FOLDER", &folder.path("").to_string_lossy()));
    let urls = ["first", "second"].map(|name| folder.path(name));
    let pass = |observation: &Value| Some(action(&observation["turn"], [1, 0, 0, 0, 0]));
    let client = thread::spawn(move || urls.map(|file| converse(connect_to_url_in(&file), pass)));
    let contest = Contest::between(bot, sparring(Style::Passive)).under(conditions(None)).games(2).jobs(1);
    let standings = contest.run().unwrap();
    assert_eq!((standings.totals()[0].draws, standings.totals()[0].faults.len()), (2, 0));
    client.join().unwrap();
}
