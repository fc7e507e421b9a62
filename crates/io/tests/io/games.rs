use std::time::Duration;

use generals_game::{Action, Agent, Capture, Game, Receipt, Release, Rules, Turn, Variant};
use generals_io::server::{Clock, Server, Settings};
use generals_io::{Venue, Verdict};
use generals_map::{Direction, Seat, Terrain, Tile};
use generals_sparring::Style;

use crate::stage::{Bot, CORRIDOR, duel, go, idle, march, play_out, server, settings, side};

#[test]
fn a_duel_on_the_server_is_the_duel_on_the_engine() {
    let (server, styles) = (Server::start(Settings::stepped()).unwrap(), [Style::Hunter, Style::Expander]);
    let mut game = Game::new(Rules::generals_io(), Variant::Competition.generate(Release::V0_7, 0));
    let bots = [(Seat::A, styles[0]), (Seat::B, styles[1])].map(|(seat, style)| {
        let mut agent = style.agent(0);
        agent.start(&game.info(seat));
        Bot::join(&server, &seat.to_string(), Venue::duel_queue(), move |turn: &mut Turn<'_>| {
            agent.observe(turn.observation());
            agent.act(turn)
        })
    });
    let record = play_out(&server, 0);
    let [hunter, expander] = bots.map(Bot::finish);

    let [mut one, mut other] = styles.map(|style| style.agent(0));
    game.start(&mut [&mut one, &mut other]);
    game.step(&[]);
    for seen in &hunter.seen {
        let mut expected = game.observe(Seat::A);
        expected.receipt = Receipt::default();
        assert_eq!(seen, &expected);
        game.play_turn(&mut [&mut one, &mut other]);
    }
    assert_eq!((record.game.board(), record.game.outcome()), (game.board(), game.outcome()));
    assert_eq!([hunter.verdicts(), expander.verdicts()], [[Verdict::Won], [Verdict::Lost]]);
    assert_eq!(hunter.results[0].as_ref().unwrap().to_string(), format!("won on turn {} (replay local0)", game.turn()));
    assert_eq!(hunter.games, [game.info(Seat::A)]);
}

#[test]
fn a_game_is_played_against_a_real_clock() {
    let mut settings = settings("aG9999 . . bG1");
    settings.clock = Clock::Real(Duration::from_millis(20));
    let server = Server::start(settings).unwrap();
    let diaries = duel(&server, 1, march).map(Bot::finish);
    assert_eq!(diaries.map(|diary| diary.verdicts()), [[Verdict::Won], [Verdict::Lost]]);
}

#[test]
fn game_follows_game_on_one_connection() {
    let server = server(CORRIDOR);
    let bots = duel(&server, 3, march);
    for number in 0..3 {
        assert_eq!(play_out(&server, number).game.turn(), 4);
    }
    let [winner, loser] = bots.map(Bot::finish);
    assert_eq!((winner.verdicts(), loser.verdicts()), (vec![Verdict::Won; 3], vec![Verdict::Lost; 3]));
    assert_eq!((winner.games.len(), server.connections()), (3, 2));
}

#[test]
fn in_a_free_for_all_a_capture_is_reported_and_the_fallen_general_stays_plain_fog() {
    let server = server("aG50 bG1 . . . cG1");
    let venue = Venue::ffa_queue().with_players(3);
    let bots = [
        Bot::join(&server, "a", venue.clone(), march),
        Bot::join(&server, "b", venue.clone(), idle),
        Bot::join(&server, "c", venue, idle),
    ];
    play_out(&server, 0);
    let [first, second, third] = bots.map(Bot::finish);
    assert_eq!(
        [&first, &second, &third].map(|diary| diary.verdicts()),
        [[Verdict::Won], [Verdict::Lost], [Verdict::Lost]]
    );
    let (afar, home) = (&third.seen[1], Tile::new(0, 1));
    assert_eq!(afar.captures, [Capture { turn: 2, captor: Seat::A, victim: Seat::B }]);
    assert!(afar.scores[Seat::B].eliminated && afar.scores[Seat::A].has_kill);
    assert_eq!((afar.board[home].terrain(), first.seen[1].board[home].terrain()), (Terrain::Fog, Terrain::Castle));
    assert_eq!(second.acted, [(1, false)]);
}

#[test]
fn a_player_who_falls_stays_to_see_its_team_win() {
    let server = server("cG9 aG1 M M M\n. . . M M\nbG90 . . dG1 M");
    let avenge = |turn: &mut Turn<'_>| {
        use Direction::{Left, Right, Up};
        let path = [
            (2, 0, Right),
            (2, 1, Right),
            (2, 2, Right),
            (2, 3, Left),
            (2, 2, Left),
            (2, 1, Left),
            (2, 0, Up),
            (1, 0, Up),
        ];
        path.get(turn.observation().turn() as usize - 1).map_or(Action::Pass, |&(row, col, way)| go(row, col, way))
    };
    let bots = [
        Bot::join(&server, "a", side(1), idle),
        Bot::join(&server, "b", side(1), avenge),
        Bot::join(&server, "c", side(2), |_: &mut Turn<'_>| go(0, 0, Direction::Right)),
        Bot::join(&server, "d", side(2), idle),
    ];
    play_out(&server, 0);
    let diaries = bots.map(Bot::finish);
    assert_eq!(diaries[0].seen.len(), 1);
    assert_eq!(
        diaries.map(|diary| diary.verdicts()),
        [[Verdict::Won], [Verdict::Won], [Verdict::Lost], [Verdict::Lost]]
    );
}

#[test]
fn a_game_without_a_winner_is_drawn() {
    let mut settings = settings(CORRIDOR);
    settings.rules = Rules::default().with_max_turns(9);
    let server = Server::start(settings).unwrap();
    let bots = duel(&server, 1, idle);
    play_out(&server, 0);
    assert_eq!(bots.map(|bot| bot.finish().verdicts()), [[Verdict::Drawn], [Verdict::Drawn]]);
}

#[test]
fn a_panic_or_an_impossible_action_costs_only_its_turn() {
    let server = server(CORRIDOR);
    let clumsy = |turn: &mut Turn<'_>| match turn.observation().turn() {
        1 => panic!("a bug in the agent"),
        2 => go(0, 0, Direction::Up),
        3 => go(1, 63, Direction::Left),
        4 => Action::Build(Tile::new(0, 0)),
        _ => march(turn),
    };
    let [bot, _] = duel(&server, 1, clumsy);
    assert_eq!(play_out(&server, 0).game.turn(), 8);
    assert!(bot.finish().log.contains("the agent panicked"));
}
