use std::collections::HashSet;

use generals_arena::{Conditions, Player, Protocol, play};
use generals_env::{Arrays, EnvError, Occupant, Restart, Setup, Transition, VecEnv};
use generals_game::{Action, Agent, Reason, Release, Turn, Variant};
use generals_map::{Direction, Move, Seat, Tile};
use generals_replay::Replay;
use generals_sparring::Style;

use crate::player;

fn begin(setup: Setup, seed: u64) -> (VecEnv, Arrays) {
    let mut env = setup.build().unwrap();
    let mut arrays = Arrays::new(env.layout(), env.rows());
    env.reset(Some(seed), arrays.as_mut()).unwrap();
    (env, arrays)
}

fn pass(env: &mut VecEnv, arrays: &mut Arrays) -> Vec<Transition> {
    env.step(&vec![Action::Pass; env.rows()], arrays.as_mut()).unwrap()
}

#[test]
fn each_game_is_the_arenas_for_its_seed_on_any_number_of_threads() {
    for variant in [Variant::Castles, Variant::ffa(3).unwrap(), Variant::TwoVsTwo] {
        let players: Vec<Player> =
            Style::ALL[1..].iter().map(|&style| player(style)).take(variant.seat_count()).collect();
        let arena_game = |seed| {
            let mut conditions = Conditions::default();
            (conditions.variant, conditions.seed, conditions.max_turns) = (variant, seed, Some(100));
            play(&players, &conditions).unwrap().replay
        };
        let expected: Vec<Replay> = (10..15).map(arena_game).collect();
        let seats = players.iter().enumerate().map(|(seat, player)| (seat != 1).then(|| player.clone()));
        let setup = Setup::new(variant).games(5).max_turns(100).seats(seats).record(true);
        for threads in [1, 2, 7] {
            let (mut env, mut arrays) = begin(setup.clone().threads(threads), 10);
            for turn in 0..100 {
                let actions: Vec<_> = expected.iter().map(|it| it.steps()[turn].replies()[Seat::B].action()).collect();
                env.step(&actions, arrays.as_mut()).unwrap();
            }
            for (index, expected) in expected.iter().enumerate() {
                assert_eq!(env.replay(index).unwrap().steps(), expected.steps(), "{variant} on {threads} threads");
            }
        }
    }
}

#[test]
fn a_row_is_the_seats_observation_while_others_play_and_build() {
    for (variant, style, turns) in
        [(Variant::Castles, Style::Builder, 200), (Variant::ffa(4).unwrap(), Style::Rusher, 115)]
    {
        let seats = (0..variant.seat_count()).map(|seat| (seat > 0).then(|| player(style)));
        let (mut env, mut arrays) = begin(Setup::new(variant).seats(seats), 3);
        let mut expected = arrays.clone();
        for _ in 0..turns {
            pass(&mut env, &mut arrays);
            let game = env.game(0).unwrap();
            env.layout().write(&game.observe(Seat::A), game.rules(), expected.as_mut()).unwrap();
            assert_eq!(arrays, expected, "{variant} on turn {}", game.turn());
        }
    }
}

#[test]
fn the_step_after_an_ending_begins_the_next_seed_and_so_does_a_reset_without_one() {
    let (mut env, mut arrays) = begin(Setup::new(Variant::Competition).games(2).max_turns(1), 5);
    let summary = |results: Vec<Transition>| results.iter().map(|it| (it.seed, it.ending)).collect::<Vec<_>>();
    assert_eq!(summary(pass(&mut env, &mut arrays)), [5, 5, 6, 6].map(|seed| (seed, Some(Reason::TurnLimit))));
    let next = summary(pass(&mut env, &mut arrays));
    assert!(next.iter().all(|&(seed, ending)| seed > 6 && ending.is_none()));
    assert_eq!(env.game(1).unwrap().board(), &Variant::Competition.generate(Release::V0_7, next[2].0));
    env.reset(Some(5), arrays.as_mut()).unwrap();
    assert_eq!(summary(env.reset(None, arrays.as_mut()).unwrap()), next);
}

#[test]
fn environments_with_consecutive_seeds_share_no_game_and_play_those_of_one_batch() {
    let seeds = |games: usize, seed: u64| -> Vec<Vec<Transition>> {
        let (mut env, mut arrays) = begin(Setup::new(Variant::Competition).games(games), seed);
        (0..5).map(|_| env.reset(None, arrays.as_mut()).unwrap()).collect()
    };
    let (batch, mut played) = (seeds(3, 0), HashSet::from([0, 1, 2]));
    for worker in 0..3 {
        for (alone, together) in seeds(1, worker as u64).iter().zip(&batch) {
            assert_eq!(alone[0].seed, together[2 * worker].seed);
            assert!(played.insert(alone[0].seed));
        }
    }
}

#[test]
fn a_reset_of_some_games_leaves_the_others_and_their_opponents_as_they_are() {
    let setup = Setup::new(Variant::Competition).games(3).seats([None, Some(player(Style::Expander))]);
    let [(mut env, mut arrays), (mut untouched, mut others)] = [0, 1].map(|_| begin(setup.clone(), 1));
    for turn in 0..40 {
        if turn == 30 {
            let after = env.reset_each(&[Restart::Seed(9), Restart::Keep, Restart::Next], arrays.as_mut()).unwrap();
            assert_eq!([after[0].seed, after[1].seed], [9, 2]);
        }
        pass(&mut env, &mut arrays);
        pass(&mut untouched, &mut others);
    }
    assert_eq!([0, 1, 2].map(|index| env.game(index).unwrap().turn()), [10, 40, 10]);
    assert_eq!(env.game(1).unwrap().board(), untouched.game(1).unwrap().board());
}

#[test]
fn a_game_that_the_caller_is_out_of_is_played_to_its_score_unless_interrupted() {
    let seats = [None, Some(player(Style::Expander)), Some(player(Style::Expander))];
    let (mut env, mut arrays) = begin(Setup::new(Variant::ffa(3).unwrap()).max_turns(200).seats(seats), 1);
    for _ in 0..120 {
        assert_eq!(pass(&mut env, &mut arrays)[0].ending, None);
    }
    assert!(matches!(env.step_while(&[Action::Pass], arrays.as_mut(), || false), Err(EnvError::Interrupted)));
    let last = pass(&mut env, &mut arrays)[0];
    assert_eq!((last.reward, last.ending, arrays.numbers[0]), (-1.0, Some(Reason::TurnLimit), 200));
}

#[test]
fn actions_in_the_padding_are_passes_and_no_missed_replies() {
    let (mut env, mut arrays) = begin(Setup::new(Variant::Competition).record(true), 7);
    for _ in 0..30 {
        env.step(&[Move::new(Tile::new(22, 22), Direction::Up).into(); 2], arrays.as_mut()).unwrap();
    }
    assert_eq!((env.game(0).unwrap().turn(), env.game(0).unwrap().misses(Seat::A)), (30, 0));
}

fn guest() -> Vec<Occupant> {
    vec![Occupant::Caller, Occupant::Guest]
}

#[test]
fn a_pool_is_drawn_by_weight_and_a_guest_moves_only_in_its_own_games() {
    let pool = [(vec![Occupant::Caller, Occupant::BuiltIn(player(Style::Passive))], 3.0), (guest(), 1.0)];
    let setup = Setup::new(Variant::Competition).games(200).pool(pool).starts(["aG1 bG9".parse().unwrap()]);
    let (mut env, mut arrays) = begin(setup, 0);
    let count = env.guest_count(1);
    assert!((35..65).contains(&count) && env.guest_count(0) == 0, "{count}");

    let mut seen = Arrays::new(env.layout(), count);
    env.write_guests(1, seen.as_mut()).unwrap();
    assert_eq!(seen.numbers[..2], [0, 1], "turn 0, from seat 1");
    env.move_guests(1, &vec![Move::new(Tile::new(0, 1), Direction::Left).into(); count]).unwrap();
    assert!(pass(&mut env, &mut arrays).iter().all(|it| (it.line_up == 1) == (it.reward < 0.0)));
}

#[test]
fn following_the_teacher_plays_the_teachers_game_and_shaped_rewards_add_up_to_the_score() {
    let players = [Style::Hunter, Style::Random].map(player);
    let expected = play(&players, &Conditions::default()).unwrap().replay;
    let setup = Setup::new(Variant::Competition).seats([None, Some(players[1].clone())]).teacher(players[0].clone());
    let mut env = setup.shaping(0.5).autoreset(false).record(true).build().unwrap();
    let mut arrays = Arrays::new(env.layout(), 1);
    let mut steps = env.reset(Some(0), arrays.as_mut()).unwrap();
    for turn in 0..expected.steps().len() + 3 {
        steps.extend(env.step(&[steps[turn].teacher], arrays.as_mut()).unwrap());
    }
    assert_eq!(env.replay(0).unwrap().steps(), expected.steps());
    let (total, score) = (steps.iter().map(|it| it.reward).sum::<f64>(), expected.ending().unwrap().scores[Seat::A]);
    assert!((total - score + f64::from(steps[0].win_chance - 0.5)).abs() < 1e-5, "{total}");
    assert!(steps[1..100].iter().filter(|it| it.reward != 0.0).count() > 50);
}

#[test]
fn a_teachers_impossible_action_is_a_pass() {
    let mv = Move::new(Tile::new(0, 0), Direction::Right);
    for (advice, is_kept) in
        [(mv.into(), true), (Move::new(mv.from, Direction::Up).into(), false), (Action::Build(mv.to()), false)]
    {
        let setup = Setup::new(Variant::Castles).starts(["aG9 a9 bG1".parse().unwrap()]);
        let mut env = setup.teacher(Player::new("stubborn", move |_| Stubborn(advice))).build().unwrap();
        let first = env.reset(None, Arrays::new(env.layout(), 2).as_mut()).unwrap()[0];
        assert_eq!(first.teacher, if is_kept { advice } else { Action::Pass });
    }
}

struct Stubborn(Action);

impl Agent for Stubborn {
    fn act(&mut self, _: &mut Turn<'_>) -> Action {
        self.0
    }
}

#[test]
fn a_copy_goes_on_as_the_original_does_into_later_games() {
    let setup = Setup::new(Variant::Competition).games(3).max_turns(80).seats([None, Some(player(Style::Expander))]);
    let (mut env, mut arrays) = begin(setup.clone(), 4);
    for _ in 0..130 {
        pass(&mut env, &mut arrays);
    }
    let (mut copy, mut copied) = (env.try_clone().unwrap(), arrays.clone());
    for _ in 0..60 {
        assert_eq!(pass(&mut copy, &mut copied), pass(&mut env, &mut arrays));
        assert_eq!(copied, arrays);
    }
    let error = setup.games(2).build().unwrap().restore(&env.snapshot()).unwrap_err();
    assert_eq!(error.to_string(), "the saved games cannot be restored: there are 3 of them, not 2");
}

#[test]
fn what_cannot_be_played_is_named() {
    let (duel, hunter) = (|| Setup::new(Variant::Competition), || Some(player(Style::Hunter)));
    for (setup, words) in [
        (duel().games(0), "0 games are outside the limits of 1 to 65536"),
        (duel().threads(0), "0 threads"),
        (duel().max_turns(0), "a cap of 0 turns"),
        (duel().seats([None]), "competition has 2 seats, not 1"),
        (duel().seats([hunter(), hunter()]), "no seat is left"),
        (duel().seats([None, Some(Player::outside("bot", Protocol::Stdio, "bot", &[]))]), "only built-in"),
        (duel().pool([]), "the pool's weights"),
        (duel().pool([(vec![Occupant::Caller; 2], -1.0)]), "but are [-1.0]"),
        (duel().pool([(vec![Occupant::Caller; 2], 1.0), (guest(), 1.0)]), "the same seats in every line-up"),
        (duel().shaping(f64::NAN), "finite"),
        (duel().starts(["aG1 bG1 cG1".parse().unwrap()]), "start 0 has other seats"),
        (
            Setup::new(Variant::TwoVsTwo).starts(["teams: x y x y\naG1 bG1 cG1 dG1".parse().unwrap()]),
            "or teams than 2v2",
        ),
        (duel().starts(["aG1 ? bG1".parse().unwrap()]), "start 0: a game cannot start from a board with fog"),
        (duel().max_turns(5).starts(["turn: 5\naG1 bG1".parse().unwrap()]), "games stop at turn 5"),
        (Setup::new(Variant::TwoVsTwo).release(Release::V0_3), "has no 2v2"),
    ] {
        let error = setup.build().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let mut env = duel().build().unwrap();
    let [mut short, mut arrays] = [1, 2].map(|rows| Arrays::new(env.layout(), rows));
    assert!(matches!(env.step(&[Action::Pass; 2], arrays.as_mut()), Err(EnvError::NotReset)));
    assert!(matches!(env.step(&[], arrays.as_mut()), Err(EnvError::ActionCount { expected: 2, found: 0 })));
    assert!(matches!(env.reset_each(&[Restart::Keep], arrays.as_mut()), Err(EnvError::NotReset)));
    assert!(matches!(env.reset_each(&[], arrays.as_mut()), Err(EnvError::RestartCount { expected: 1, found: 0 })));
    assert!(matches!(env.reset(None, short.as_mut()), Err(EnvError::Arrays(2))));
}
