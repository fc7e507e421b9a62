use std::fs;
use std::process::{Child, Command};
use std::time::Duration;

use generals_game::{Reason, Signal};
use generals_io::USER_ID_VARIABLE;
use generals_io::server::{Record, Server, Settings};
use generals_map::{Seat, SeatMap};
use generals_team::{Message, Note};

use crate::human;

/// No machine is so loaded that starting a game takes this long.
const AMPLE: Duration = Duration::from_mins(1);
const SECRET: &str = "swordfish";

/// A server whose games end by turn `max_turns`, when the largest army wins.
fn server(max_turns: u32) -> Server {
    let mut settings = Settings::stepped();
    settings.rules.max_turns = max_turns;
    Server::start(settings).unwrap()
}

fn player(server: &Server, name: &str, flags: &str) -> Command {
    let mut command = human();
    command.args(["--generalsio", &server.url(), "--name", &format!("[Bot]{name}"), "--log", "trace"]);
    command.args(flags.split(' ')).env(USER_ID_VARIABLE, format!("{SECRET}{name}"));
    command
}

/// What the process printed, once it has ended well.
fn report(child: Child) -> String {
    let output = child.wait_with_output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !["WARN", "ERROR", SECRET].iter().any(|word| log.contains(word)), "{log}");
    String::from_utf8(output.stdout).unwrap()
}

/// Plays one game between processes with `flags`, in seat order, and checks that each reports the server's result.
fn play(server: &Server, flags: &[&str]) -> Record {
    let start =
        |(name, flags): (char, &&str)| player(server, &name.to_string(), flags).arg("--games=1").spawn().unwrap();
    let children: Vec<Child> = ('a'..).zip(flags).map(start).collect();
    let record = server.play_out(0, AMPLE).unwrap();
    let (teams, winner) = (record.game.board().teams(), record.game.outcome().unwrap().winner.unwrap());
    assert_eq!(teams.seat_count(), flags.len());
    for (seat, report) in teams.seats().zip(children.into_iter().map(report)) {
        assert!(
            report.starts_with(if teams.together(seat, winner) { "won on" } else { "lost on" }),
            "{seat}: {report}"
        );
    }
    record
}

/// All that `seat` told its team.
fn notes_of(seat: Seat, record: &Record) -> Vec<Note> {
    let lines = record.signals.iter().filter_map(|signal| match signal {
        Signal::Chat { from, text, team_only: true } if *from == seat => Some(text),
        _ => None,
    });
    lines.flat_map(|line| Message::decode(line, record.game.board().size()).unwrap().notes).collect()
}

#[test]
#[ignore = "slow"]
fn two_processes_finish_a_1v1_whether_the_map_has_two_three_or_four_blocks() {
    for blocks in 2..=4 {
        let mut settings = Settings::stepped();
        (settings.rules.max_turns, settings.map_blocks) = (3000, blocks);
        let record = play(&Server::start(settings).unwrap(), &["--queue 1v1"; 2]);
        assert_eq!(record.game.outcome().unwrap().reason, Reason::GeneralCapture);
    }
}

#[test]
#[ignore = "slow"]
fn three_processes_finish_a_free_for_all() {
    let record = play(&server(3000), &["--queue ffa --players 3"; 3]);
    assert!(!record.game.captures().is_empty());
}

#[test]
#[ignore = "slow"]
fn four_processes_finish_a_2v2_and_agree_on_operations_by_chat() {
    // With the usual caution a game may end before any offer is made.
    let eager = tempfile::NamedTempFile::new().unwrap();
    fs::write(&eager, "joint_certainty = 0\njoint_margin = 0.3").unwrap();
    let lobby = format!("--lobby pairs --players 4 --team-size 2 --params {}", eager.path().display());
    let [one, other] = [1, 2].map(|team| format!("{lobby} --team {team}"));
    let record = play(&server(3000), &[&one, &one, &other, &other]);
    assert_eq!(record.game.outcome().unwrap().reason, Reason::GeneralCapture);

    let teams = record.game.board().teams();
    let said = SeatMap::from_fn(teams, |seat| notes_of(seat, &record));
    assert!(said.values().iter().all(|notes| !notes.is_empty()));
    // A seat can repeat its ally's offer only if it has heard it.
    let is_agreed = |seat: Seat, note| matches!(note, &Note::Operation(_)) && said[teams.captain(seat)].contains(note);
    let mut followers = teams.seats().filter(|&seat| teams.captain(seat) != seat);
    assert!(followers.any(|seat| said[seat].iter().any(|note| is_agreed(seat, note))));
}

#[test]
#[ignore = "slow"]
fn plays_on_after_a_restart_with_the_user_id_from_a_file() {
    let (server, folder) = (server(30), tempfile::tempdir().unwrap());
    let children = ["a", "b"].map(|name| {
        let path = folder.path().join(name);
        fs::write(&path, format!("{SECRET}{name}\n")).unwrap();
        let mut command = player(&server, name, "--lobby x --games 2 --user-id-file");
        command.arg(path).env_remove(USER_ID_VARIABLE).spawn().unwrap()
    });
    server.game(0, AMPLE).unwrap();
    server.restart();
    for number in 1..=2 {
        assert!(server.play_out(number, AMPLE).unwrap().game.scores().values().iter().all(|score| score.land > 1));
    }
    for report in children.map(report) {
        assert!(report.starts_with("aborted on turn") && report.lines().count() == 3, "{report}");
    }
}
