//! Games of two against two, and the chat between allies.

use generals_arena::{Contest, play};
use generals_game::{Action, Agent, Release, Signal, Turn, Variant};
use generals_map::{Grids, Seat, Tile};
use generals_replay::Replay;

use super::*;

/// Pings on the first turn. After that it says who it heard from.
struct Echo;

impl Agent for Echo {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        if turn.observation().turn() == 0 {
            turn.ping(Tile::new(1, 2));
        } else {
            turn.tell_team(turn.inbox().iter().map(|signal| signal.sender().to_string()).collect::<String>());
        }
        Action::Pass
    }
}

fn two_v_two(max_turns: u32) -> Conditions {
    let mut conditions = capped(max_turns);
    conditions.variant = Variant::TwoVsTwo;
    conditions
}

fn echoes(conditions: &Conditions) -> Replay {
    play(&[Player::new("echo", |_| Echo), Player::new("echo", |_| Echo)], conditions).unwrap().replay
}

#[test]
fn each_seat_hears_its_ally_alone_and_the_replay_keeps_it() {
    let replay = echoes(&two_v_two(3));
    let heard = replay.start().teams().seats().zip(["b", "a", "d", "c"]);
    assert_eq!(
        replay.steps()[1].signals(),
        heard.map(|(seat, ally)| Signal::team_chat(seat, ally)).collect::<Vec<_>>()
    );
    assert_eq!(replay.steps()[0].signals()[1], Signal::Ping { from: Seat::B, tile: Tile::new(1, 2) });

    let folder = Folder::new();
    replay.save(&folder.path("game.json")).unwrap();
    assert_eq!((Replay::load(&folder.path("game.json")).unwrap(), replay.verify()), (replay, Ok(())));
}

#[test]
fn the_share_of_signals_asked_for_is_lost_the_same_way_each_time() {
    let mut conditions = two_v_two(250);
    for (percent, arrivals) in [(0, 1000..=1000), (50, 450..=550), (100, 0..=0)] {
        conditions.chat_loss_percent = percent;
        let replay = echoes(&conditions);
        let arrived: usize = replay.steps().iter().map(|step| step.signals().len()).sum();
        assert!(arrivals.contains(&arrived), "{arrived} at {percent}%");
        assert_eq!(replay, echoes(&conditions));
    }
    conditions.chat_loss_percent = 101;
    assert_refused(conditions.check(), "101%");
}

#[test]
fn a_player_has_a_whole_team_and_its_games_count_once() {
    let contest = Contest::between(sparring(Style::Hunter), sparring(Style::Passive));
    let standings = contest.under(two_v_two(2000)).games(2).jobs(1).run().unwrap();
    assert_eq!(standings.totals().iter().map(|it| (it.wins, it.losses)).collect::<Vec<_>>(), [(2, 0), (0, 2)]);
}

#[test]
fn maps_for_four_are_paired_unless_they_name_their_teams() {
    let ffa = Variant::ffa(4).unwrap().generate(Release::V0_7, 3);
    let mut conditions = starting_from(&serde_json::to_string(&Grids::from(&ffa)).unwrap(), 5);
    conditions.variant = Variant::TwoVsTwo;
    assert_eq!(conditions.game().board(), &Variant::TwoVsTwo.generate(Release::V0_7, 3));

    let crossed = "teams: x y x y\naG1 bG1 . cG1 dG1";
    conditions.maps = starting_from(crossed, 5).maps;
    assert_eq!(conditions.game().board(), &crossed.parse().unwrap());
}
