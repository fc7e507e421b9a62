//! Whole games.

use generals_game::{Agent, Game, Release, Reply, Rules, Variant};
use generals_map::{Board, Distances, Grids, Seat, Teams, Terrain};
use generals_sparring::Style;
use generals_testkit::{arbitrary, data};
use proptest::prelude::*;

use crate::castles::castles;
use crate::{explained, fast, play};

fn start(variant: Variant, release: Release, seed: u64) -> Game {
    Game::new(variant.rules(release), variant.generate(release, seed))
}

#[test]
fn beats_an_expander_in_every_two_seat_variant() {
    for release in [Release::V0_3, Release::V0_7] {
        for variant in [Variant::Competition, Variant::Castles] {
            let outcome =
                start(variant, release, 1).play_out(&mut [&mut fast().build(), &mut Style::Expander.agent(0)]);
            assert_eq!(outcome.winner, Some(Seat::A), "{variant} under {release}");
        }
    }
}

#[test]
fn holds_a_full_opening_at_the_first_bonus() {
    let mut game = start(Variant::Competition, Release::V0_7, 3);
    play(&mut game, &mut [&mut fast().build()], 50);
    assert!(game.scores()[Seat::A].land >= 24, "{:?}", game.board());
}

#[test]
fn equal_players_claim_about_an_equal_share_of_the_win_during_the_opening() {
    for (variant, seats) in [(Variant::Competition, 2), (Variant::ffa(4).unwrap(), 4)] {
        let mut game = start(variant, Release::V0_7, 3);
        let mut humans: Vec<_> = (0..seats).map(|_| fast().build()).collect();
        game.start(&mut humans.iter_mut().map(|human| human as &mut dyn Agent).collect::<Vec<_>>());
        while game.turn() < 40 {
            let seated = game.board().teams().seats().zip(&mut humans);
            let (actions, explanations): (Vec<_>, Vec<_>) =
                seated.map(|(seat, human)| explained(human, &game.observe(seat))).unzip();
            let claimed: f32 = explanations.iter().map(|explanation| explanation.value).sum();
            assert!((0.9..1.1).contains(&claimed), "{variant}: {claimed} in all on turn {}", game.turn());
            game.step(&actions);
        }
    }
}

#[test]
#[ignore = "slow"]
fn takes_land_in_the_first_rounds_as_top_players_do() {
    let land_on_turn_100 = |seed| {
        let mut game = start(Variant::Competition, Release::V0_7, seed);
        play(&mut game, &mut [&mut fast().build(), &mut Style::Expander.agent(seed)], 100);
        game.scores()[Seat::A].land
    };
    // They hold about 50 tiles by then.
    let lands: Vec<u32> = (0..8).map(land_on_turn_100).collect();
    assert!(lands.iter().sum::<u32>() >= 8 * 48, "{lands:?}");
}

#[test]
#[ignore = "slow"]
fn outlasts_the_inactivity_check_a_surrender_and_a_disconnection_with_any_number_of_seats() {
    for variant in (3..=8).filter_map(Variant::ffa) {
        let mut game = start(variant, Release::V0_7, 2);
        let (mut human, mut other) = (fast().build(), Style::Expander.agent(0));
        let agents: &mut [&mut dyn Agent] = &mut [&mut human, &mut other];
        game.start(agents);
        while game.turn() < 180 && game.outcome().is_none() {
            match game.turn() {
                90 => assert!(game.surrender(Seat::B)),
                110 => game.referee(&[Reply::Missed, Reply::Missed, Reply::Quit]),
                _ => {}
            }
            if game.outcome().is_none() {
                game.play_turn(agents);
            }
        }
        assert!(!game.is_alive(Seat::B) && !game.is_alive(Seat::new(2).unwrap()));
        // A castle yields as much in a round as 25 tiles.
        let production = game.scores()[Seat::A].land as usize + 25 * castles(&game).len();
        assert!(game.is_alive(Seat::A) && production > 40, "{variant}: {:?}", game.board());
    }
}

#[test]
fn plays_the_same_game_again_from_the_same_seed() {
    let mut human = fast().seed(9).build();
    let mut board_at_turn_120 = || {
        let mut game = start(Variant::Competition, Release::V0_7, 4);
        play(&mut game, &mut [&mut human, &mut Style::Hunter.agent(0)], 120);
        game.board().clone()
    };
    assert_eq!(board_at_turn_120(), board_at_turn_120());
}

fn is_joined_only_through_castles(board: &Board) -> bool {
    let open = board.tiles_where(|cell| matches!(cell.terrain(), Terrain::Plain | Terrain::General));
    Distances::new(board.size(), board.general(Seat::A), &open).to(board.general(Seat::B).unwrap()).is_none()
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn kills_a_passive_opponent_on_every_recorded_map_whose_only_route_crosses_a_castle() {
    let maps = data::records::<Grids>("league/0.3/maps/competition.jsonl.gz");
    let boards = maps.iter().map(|grids| grids.to_board(Teams::DUEL, Seat::A).unwrap());
    let blocked: Vec<Board> = boards.filter(is_joined_only_through_castles).collect();
    assert!(blocked.len() >= 5);
    for board in blocked {
        for seat in [Seat::A, Seat::B] {
            let mut game = Game::new(Variant::Competition.rules(Release::V0_3), board.clone());
            let (mut human, mut passive) = (fast().build(), Style::Passive.agent(0));
            let mut agents: [&mut dyn Agent; 2] = [&mut human, &mut passive];
            agents.rotate_right(seat.index());
            assert_eq!(game.play_out(&mut agents).winner, Some(seat), "{:?}", game.board());
        }
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(96))]

    #[test]
    #[ignore = "slow"]
    fn makes_only_possible_moves_on_any_board(board in arbitrary::board(3..=7, 2..=4, 60), building: bool) {
        let mut game = Game::new(Rules::league(Release::V0_7, board.teams().seat_count(), building), board);
        let mut human = fast().build();
        game.start(&mut [&mut human]);
        for _ in 0..6 {
            let (action, _) = explained(&mut human, &game.observe(Seat::A));
            prop_assert!(action.as_move().is_none_or(|mv| game.board().allows(Seat::A, mv)));
            game.step(&[action]);
        }
    }
}
