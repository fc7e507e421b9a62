use std::fs;
use std::sync::Mutex;
use std::thread;

use generals_io::{Client, UserId, UserIdError, Venue};
use serde_json::json;

use crate::stage::{AMPLE, Bare, Bot, CORRIDOR, SECRET, client, duel, idle, march, play_out, send, server, user_id};

#[test]
fn the_user_id_is_not_shown_even_when_the_server_repeats_it() {
    let server = server(CORRIDOR);
    let [playing, _] = duel(&server, 1, idle);
    send(&server, "a", "gio_error", json!(format!("who is {}?", user_id("a"))));
    send(&server, "a", "game_update", json!({ "turn": user_id("a") }));
    let waiting = Bot::start(client(server.endpoint(), "c"), Venue::lobby(user_id("c")), 1, idle);
    assert!(server.wait_for_players(1, AMPLE));
    send(&server, "c", "error_banned", json!(user_id("c")));

    let diaries = [playing, waiting].map(Bot::finish).map(|diary| (diary.results, diary.log));
    let shown = format!("{diaries:?} {:?}", client(server.endpoint(), "a"));
    assert_eq!((shown.matches("***").count(), shown.contains(SECRET)), (5, false), "{shown}");
}

/// Tungstenite logs through `log`, which a bot's author may have turned on.
#[test]
fn the_user_id_is_not_in_tungstenites_own_log() {
    static LINES: Mutex<String> = Mutex::new(String::new());
    struct Recorder;
    impl log::Log for Recorder {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            if thread::current().name() == Some("recorded") {
                LINES.lock().unwrap().push_str(&record.args().to_string());
            }
        }

        fn flush(&self) {}
    }

    log::set_logger(&Recorder).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    let server = server(CORRIDOR);
    let mut recorded = client(server.endpoint(), "b");
    let play = move || recorded.play(&Venue::duel_queue(), &mut generals_sparring::Style::Passive.agent(0));
    let playing = thread::Builder::new().name("recorded".to_owned()).spawn(play).unwrap();
    Bot::join(&server, "a", Venue::duel_queue(), march);
    play_out(&server, 0);
    playing.join().unwrap().unwrap();
    log::set_max_level(log::LevelFilter::Off);

    let lines = LINES.lock().unwrap();
    assert!(lines.contains("game_update") && !lines.contains(SECRET), "{lines}");
}

#[test]
fn a_file_holds_the_user_id_on_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(SECRET);
    let missing = UserId::from_file(&path).unwrap_err();
    assert!(matches!(missing, UserIdError::File(_)) && !format!("{missing} {missing:?}").contains(SECRET));
    for (text, is_an_id) in [("one\r\n", true), (" \n", false), ("one\ntwo", false)] {
        fs::write(&path, text).unwrap();
        assert_eq!(UserId::from_file(&path).is_ok(), is_an_id, "{text:?}");
    }
}

#[test]
fn a_byte_order_mark_does_not_make_another_account() {
    let (server, folder) = (server(CORRIDOR), tempfile::tempdir().unwrap());
    let path = folder.path().join("id");
    fs::write(&path, format!("\u{feff}{}\r\n", user_id("a"))).unwrap();
    drop(Bare::named(&server, "a"));
    let nameless = Client::new(server.endpoint(), UserId::from_file(path).unwrap()).with_attempts(1);
    Bot::start(nameless, Venue::duel_queue(), 1, march);
    Bot::join(&server, "b", Venue::duel_queue(), idle);
    assert_eq!(play_out(&server, 0).names.values(), ["[Bot]a", "[Bot]b"]);
}
