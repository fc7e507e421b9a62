use std::net::TcpListener;
use std::thread;
use std::time::{Duration, Instant};

use generals_game::{Observation, Turn};
use generals_io::server::{Fault, Server};
use generals_io::socket::Event;
use generals_io::{ClientError, Venue, Verdict, patch};
use generals_map::{Direction, Seat, Tile};
use serde_json::{Value, json};

use crate::stage::{
    AMPLE, Bot, CORRIDOR, Diary, client, duel, go, idle, inject, march, play_out, send, server, settings,
};

#[track_caller]
fn assert_aborted(verdict: &Verdict, words: &str) {
    assert!(matches!(verdict, Verdict::Aborted(cause) if cause.contains(words)), "{verdict:?}");
}

/// The update that could follow the first on [`CORRIDOR`], with `changes` made to it.
fn second_update(changes: &Value) -> Value {
    let scores = json!([{ "i": 0, "total": 21, "tiles": 1 }, { "i": 1, "total": 2, "tiles": 1 }]);
    let mut update = json!({ "turn": 2, "map_diff": [26], "cities_diff": [0], "generals": [0, -1], "scores": scores });
    update.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    update
}

/// What becomes of a client that gets `update` as its second.
fn diary_on(update: Value) -> Diary {
    let server = server(CORRIDOR);
    let [bot, _] = duel(&server, 1, idle);
    send(&server, "a", "game_update", update);
    // A client that refuses the update may have left already.
    _ = server.inject("[Bot]a", Fault::Event(Event::bare("game_won")));
    bot.finish()
}

fn verdict_on(update: Value) -> Verdict {
    diary_on(update).verdicts().remove(0)
}

#[test]
fn a_late_move_is_replaced_and_delays_no_later_one() {
    let server = server(CORRIDOR);
    let wavering =
        |turn: &mut Turn<'_>| if turn.observation().turn() == 1 { go(0, 0, Direction::Down) } else { march(turn) };
    let [bot, _] = duel(&server, 1, wavering);
    inject(&server, "a", Fault::LateMove);
    let game = play_out(&server, 0).game;
    assert_eq!((game.turn(), game.board()[Tile::new(1, 0)].owner()), (5, None));
    assert_eq!(bot.finish().acted, [(1, false), (2, true), (3, false), (4, false)]);
}

#[test]
fn a_burst_of_updates_is_all_observed_and_only_the_newest_is_answered() {
    let server = server(CORRIDOR);
    let [bot, _] = duel(&server, 1, march);
    inject(&server, "a", Fault::Burst(4));
    play_out(&server, 0);
    let diary = bot.finish();
    assert_eq!(diary.seen.iter().map(Observation::turn).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(diary.acted, [(1, false), (5, true), (6, false)]);
    assert_eq!(diary.verdicts(), [Verdict::Won]);
}

#[test]
fn a_missed_heartbeat_ends_the_game_and_the_next_is_played_on_a_new_connection() {
    let mut settings = settings(CORRIDOR);
    (settings.ping_interval, settings.ping_timeout) = (Duration::from_millis(50), Duration::from_secs(3));
    let server = Server::start(settings).unwrap();
    let [bot, _] = duel(&server, 2, march);
    inject(&server, "a", Fault::Silence);
    assert!(server.wait_for_players(1, AMPLE));
    assert_eq!(play_out(&server, 0).game.outcome().unwrap().winner, Some(Seat::B));
    play_out(&server, 1);
    let verdicts = bot.finish().verdicts();
    assert_aborted(&verdicts[0], "missed its heartbeat, and was silent for 3.05s");
    assert_eq!(verdicts[1], Verdict::Won);
}

#[test]
fn a_bad_patch_makes_the_client_leave_and_play_the_next_game() {
    let server = server(CORRIDOR);
    let [bot, _] = duel(&server, 2, march);
    send(&server, "a", "game_update", second_update(&json!({ "map_diff": [27] })));
    assert_eq!(play_out(&server, 0).game.outcome().unwrap().winner, Some(Seat::B));
    play_out(&server, 1);
    let verdicts = bot.finish().verdicts();
    assert_aborted(&verdicts[0], "a bad update: the patch keeps values past the end");
    assert_eq!(verdicts[1], Verdict::Won);
}

#[test]
fn an_update_that_has_grown_is_read() {
    let grown = json!({
        "map_diff": [26, 8, 1, 2, 3, 4, 5, 6, 7, -8], "generals": [0, -1, null], "stars": [null, 70], "unheard_of": 1,
        "scores": [{ "i": 0, "total": 21, "tiles": 1, "color": "teal", "rank": {} }, { "i": 1, "total": 2, "tiles": 1 }],
    });
    let seen = diary_on(second_update(&grown)).seen;
    assert_eq!((seen[1].board.cells(), seen[1].my_score().army), (seen[0].board.cells(), 21));
}

#[test]
fn the_scoreboard_tells_of_kills_and_a_living_players_countdown_is_no_surrender() {
    let scores = json!([
        { "i": 0, "total": 21, "tiles": 1, "neutralize_in": 0 },
        { "i": 1, "total": 2, "tiles": 1, "has_kill": true },
    ]);
    let scores = diary_on(second_update(&json!({ "scores": scores }))).seen[1].scores.clone();
    assert_eq!((scores[Seat::A].neutral_in, scores[Seat::A].has_kill, scores[Seat::B].has_kill), (None, false, true));
}

#[test]
fn each_kind_of_bad_update_is_named() {
    for (changes, words) in [
        (json!({ "turn": 3 }), "turn 3 cannot follow turn 1"),
        (json!({ "map_diff": [10] }), "length does not match"),
        (json!({ "map_diff": [25] }), "length does not match"),
        (json!({ "map_diff": [0, 2, 2, 4, 16] }), "changed its size"),
        (json!({ "map_diff": [17, 1, -9] }), "unknown code -9"),
        (json!({ "map_diff": [17, 1, 2] }), "seat c is not among"),
        (json!({ "map_diff": "none" }), "invalid type"),
        (json!({ "cities_diff": [0, 1, 8] }), "no tile 8"),
        (json!({ "scores": [] }), "seat 0 has no score"),
    ] {
        assert_aborted(&verdict_on(second_update(&changes)), words);
    }
}

#[test]
fn an_update_past_a_limit_ends_the_game_and_names_the_limit() {
    let verdict_with = |changes| verdict_on(second_update(&changes));
    assert_aborted(&verdict_with(json!({ "padding": " ".repeat(4 << 20) })), "past the limit of 4 MiB");
    assert_aborted(&verdict_with(json!({ "turn": 50_003 })), "turn 50003 is past the limit of 50002");

    let wide_map = [&[65, 1][..], &[0; 65], &[-1; 65]].concat();
    let verdict = verdict_with(json!({ "map_diff": patch::diff(&[], &wide_map) }));
    assert!(matches!(&verdict, Verdict::Declined(reason) if reason.contains("64 × 64")), "{verdict:?}");
}

#[test]
fn a_game_is_declined_when_an_update_shows_unknown_rules() {
    let hidden = json!({ "i": 0, "total": -1, "tiles": -1 });
    for (changes, reason) in [
        (json!({ "deserts_diff": [0, 1, 1] }), "the map has deserts"),
        (json!({ "map_diff": [17, 1, -5] }), "the map has lookouts or observatories"),
        (json!({ "map_diff": [25, 1, 12] }), "the map has tunnels"),
        (json!({ "map_diff": [18, 1, -1, 7] }), "the map has tunnels"),
        (json!({ "scores": [hidden] }), "the scoreboard is hidden"),
    ] {
        assert_eq!(verdict_on(second_update(&changes)), Verdict::Declined(reason.to_owned()));
    }
}

#[test]
fn after_a_server_restart_the_clients_come_back_and_play_again() {
    let server = server("aG20 . bG1");
    let bots =
        duel(&server, 2, |turn: &mut Turn<'_>| if turn.observation().turn() < 3 { idle(turn) } else { march(turn) });
    server.step();
    server.restart();
    play_out(&server, 1);
    for (bot, verdict) in bots.into_iter().zip([Verdict::Won, Verdict::Lost]) {
        assert_eq!(bot.finish().verdicts(), [Verdict::Aborted("the server is restarting".to_owned()), verdict]);
    }
    assert_eq!(server.connections(), 4);
}

#[test]
fn the_log_names_the_opponents_and_the_replay() {
    let server = server(CORRIDOR);
    let [bot, _] = duel(&server, 1, march);
    play_out(&server, 0);
    let log = bot.finish().log;
    assert!(log.contains("against [Bot]b\n") && log.contains("/replays/"), "{log}");
}

#[test]
fn a_failure_in_the_lobby_is_retried() {
    for failure in [
        "server_down",
        "server_restart",
        "removed_from_queue",
        "error_queue_full",
        "error_join_queue",
        "error_user_id",
        "gio_error",
    ] {
        let server = server(CORRIDOR);
        let bot = Bot::start(client(server.endpoint(), "a").with_attempts(3), Venue::duel_queue(), 1, march);
        assert!(server.wait_for_players(1, AMPLE));
        send(&server, "a", failure, json!([]));
        while server.connections() == 1 && !bot.is_finished() {
            thread::sleep(Duration::from_millis(1));
        }
        Bot::join(&server, "b", Venue::duel_queue(), idle);
        play_out(&server, 0);
        let diary = bot.finish();
        assert!(diary.verdicts() == [Verdict::Won] && diary.log.contains("backing off"), "{failure}: {}", diary.log);
    }
}

#[test]
fn the_client_pauses_between_attempts_and_then_gives_up() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let client = client(format!("ws://{address}").parse().unwrap(), "a").with_attempts(3);
    let (pause, since) = (Duration::from_millis(100), Instant::now());
    let bot = Bot::start(client.with_back_off(pause, AMPLE), Venue::duel_queue(), 1, idle);
    listener.incoming().take(3).for_each(drop);
    let diary = bot.finish();
    let gave_up = |error: &ClientError| matches!(error, ClientError::GaveUp { attempts: 3, address: at, .. } if *at == address.to_string());
    assert!(diary.results[0].as_ref().is_err_and(gave_up), "{:?}", diary.results);
    assert_eq!(diary.log.matches("backing off").count(), 2);
    assert!(since.elapsed() >= pause + 2 * pause);
}
