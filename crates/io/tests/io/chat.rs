use generals_game::{Action, Rules, Signal, Turn};
use generals_io::server::Server;
use generals_map::{Seat, Tile};
use serde_json::json;

use crate::stage::{AMPLE, Bot, Script, idle, play_out, send, settings, side};

/// Starts a short game of `a` and `b` against `c` and `d`, in which `a` follows `script`.
fn two_against_two(script: impl Script) -> (Server, [Bot; 3]) {
    let mut settings = settings("aG1 bG1 . cG1 dG1");
    settings.rules = Rules::default().with_max_turns(3);
    let server = Server::start(settings).unwrap();
    let first = Bot::join(&server, "a", side(1), script);
    let [second, third, _] =
        [("b", 1), ("c", 2), ("d", 2)].map(|(name, team)| Bot::join(&server, name, side(team), idle));
    server.game(0, AMPLE).unwrap();
    (server, [first, second, third])
}

#[test]
fn one_line_a_turn_and_pings_reach_the_ally_alone() {
    let (server, bots) = two_against_two(|turn: &mut Turn<'_>| {
        if turn.observation().turn() == 1 {
            turn.tell_team("é".repeat(300));
            turn.tell_team("one line too many");
            turn.ping(Tile::new(0, 2));
            turn.ping(Tile::new(9, 9));
        }
        Action::Pass
    });
    play_out(&server, 0);
    let expected =
        [Signal::team_chat(Seat::A, &"é".repeat(250)), Signal::Ping { from: Seat::A, tile: Tile::new(0, 2) }];
    assert_eq!(bots.map(|bot| bot.finish().heard), [vec![], expected.map(|signal| (2, signal)).into(), vec![]]);
}

#[test]
fn nobody_can_pass_for_an_ally() {
    let (server, [bot, ..]) = two_against_two(idle);
    // The colours of seats `a` to `d` are 1, 2, 3 and 0.
    let say = |room: &str, name: &str, colour: i64| {
        let chat = json!({ "text": "hello", "username": name, "playerColor": colour });
        send(&server, "a", "chat_message", json!([room, chat]));
    };
    say("game_0_team_1", "[Bot]c", 3);
    say("game_0_team_1", "[Bot]b", 3);
    say("game_0_team_1", "a spectator", 2);
    say("game_9_team_1", "[Bot]b", 2);
    send(&server, "a", "ping_tile", json!([0, 3]));
    send(&server, "a", "ping_tile", json!([5, 2]));
    send(&server, "a", "chat_message", json!([null, 7]));
    say("game_0", "[Bot]c", 3);
    play_out(&server, 0);
    let heard: Vec<Signal> = bot.finish().heard.into_iter().map(|(_, signal)| signal).collect();
    assert_eq!(heard, [Signal::Chat { from: Seat::new(2).unwrap(), text: "hello".to_owned(), team_only: false }]);
}
