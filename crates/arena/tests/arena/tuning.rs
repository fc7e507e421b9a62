use generals_arena::tune::{Spsa, Tuning};
use generals_arena::{Bot, Player};
use generals_game::{Action, Agent, ParamTable, Turn};
use generals_map::{Move, Seat};
use generals_sparring::Style;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Folder, assert_refused, sparring, starting_from};

generals_game::parameters! {
    struct Params {
        /// The chance that a duellist attacks.
        daring = 0.3, 0.0..=1.0;
        /// On another scale.
        reach = 900.0, 0.0..=1000.0;
        /// Below zero.
        caution = -1.0, -5.0..=5.0;
    }
}

#[test]
fn the_search_finds_the_optimum_of_a_noisy_function() {
    const BEST: [f64; 3] = [0.7, 400.0, 2.0];
    let misses = |table: &ParamTable| -> Vec<f64> {
        table.entries().zip(BEST).map(|((spec, value), best)| (value - best) / (spec.max - spec.min)).collect()
    };
    for seed in 0..5 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut eight_games = |table: ParamTable| {
            let chance = (0.7 - misses(&table).iter().map(|miss| miss * miss).sum::<f64>()).max(0.0);
            (0..8).filter(|_| random.random_bool(chance)).count() as f64 / 8.0
        };
        let mut search = Spsa::new(Params::table(), &[""; 0], seed).unwrap();
        for _ in 0..2000 {
            search.learn(search.trial().map(&mut eight_games));
        }
        let misses = misses(&search.best());
        println!("missed by {misses:.3?} of the ranges");
        assert!(misses.iter().all(|miss| miss.abs() < 0.04), "{misses:?}");
    }
}

/// Attacks the general beside it, or does not.
struct Duellist(bool);

impl Agent for Duellist {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let board = &turn.observation().board;
        let attack = || Move::between(board.general(board.viewer())?, board.general(Seat::B)?);
        attack().filter(|_| self.0).into()
    }
}

fn tuning(steps: u64) -> Tuning {
    let duellist = Bot::new("duellist", |options, seed| {
        let daring = Params::from(options.params()).daring;
        Ok(Box::new(Duellist(Pcg64Mcg::seed_from_u64(seed).random_bool(daring.into()))))
    });
    let player = Player::from(duellist.with_params(Params::table()));
    let tuning = Tuning::new(player, vec![sparring(Style::Passive)]).only(["daring"]);
    tuning.under(starting_from("aG9 bG1", 1)).steps(steps).maps_per_step(2)
}

#[test]
fn games_move_the_named_parameter_towards_winning_and_leave_the_rest() {
    let best = Params::from(&tuning(200).run().unwrap().best());
    assert!(best.daring > 0.8, "{best:?}");
    assert_eq!(Params { daring: 0.3, ..best }, Params::default());
}

#[test]
fn a_resumed_search_ends_where_an_unbroken_one_does() {
    let folder = Folder::new();
    let checkpoint = folder.path("state");
    tuning(12).checkpoint(&checkpoint).jobs(3).run().unwrap();
    let mut first_seen = None;
    let watch = |search: &Spsa| {
        first_seen.get_or_insert(search.steps());
        Ok(())
    };
    let resumed = tuning(30).checkpoint(&checkpoint).run_watched(watch).unwrap();
    assert_eq!(first_seen, Some(12));
    assert_eq!(resumed.best(), tuning(30).jobs(1).run().unwrap().best());

    let other = tuning(40).only(["reach"]).checkpoint(&checkpoint);
    assert_refused(other.run(), r#"tuned[0] is "daring" there and "reach" here"#);
}

mod later {
    generals_game::parameters! {
        pub(super) struct Params {
            /// New.
            patience = 2.0, 0.0..=4.0;
            /// With another default, in another place.
            caution = 3.0, -5.0..=5.0;
            /// With a wider range.
            daring = 0.3, 0.0..=2.0;
        }
        retired = ["reach"];
    }
}

#[test]
fn a_search_goes_on_from_its_point_when_the_bot_has_changed_but_not_from_other_values() {
    let folder = Folder::new();
    let run = |table: ParamTable| {
        let bot = Bot::tunable("duellist", table, |table, seed| {
            Duellist(Pcg64Mcg::seed_from_u64(seed).random_bool(table.get("daring").unwrap().1))
        });
        let tuning = Tuning::new(bot.into(), vec![sparring(Style::Passive)]).under(starting_from("aG9 bG1", 1));
        tuning.steps(20).checkpoint(folder.path("state")).run()
    };
    let before = Params::from(&run(Params::table()).unwrap().best());
    let search = run(later::Params::table()).unwrap();
    let after = later::Params::from(&search.best());
    assert_ne!(before, Params::default());
    assert_eq!((search.steps(), after.daring, after.caution, after.patience), (20, before.daring, before.caution, 2.0));

    let mut other_start = Params::table();
    other_start.set("daring", 0.9).unwrap();
    assert_refused(run(other_start), "players[0].params is");
}

#[test]
fn a_search_over_chosen_parameters_goes_on_without_one_that_has_retired() {
    let folder = Folder::new();
    let run = |table: ParamTable, names: &[&str]| {
        let bot = Bot::tunable("duellist", table, |_, _| Duellist(true));
        let tuning = Tuning::new(bot.into(), vec![sparring(Style::Passive)]).under(starting_from("aG9 bG1", 1));
        tuning.only(names.iter().copied()).steps(2).checkpoint(folder.path("state")).run()
    };
    run(Params::table(), &["daring", "reach"]).unwrap();
    assert_refused(run(later::Params::table(), &["daring", "reach"]), "reach is retired");
    assert_refused(run(later::Params::table(), &["caution"]), "other settings");
    assert_eq!(run(later::Params::table(), &["daring"]).unwrap().steps(), 2);
}
