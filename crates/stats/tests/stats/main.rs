//! Seeded simulations of players whose true strength is known.

use generals_stats::{Decision, Ratings, SetScores, Sprt, elo_of, score_of};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The half-points of a game with the mean score `score`. One in ten is drawn.
fn game(score: f64, random: &mut Pcg64Mcg) -> usize {
    let luck: f64 = random.random();
    usize::from(luck < score + 0.05) + usize::from(luck < score - 0.05)
}

/// The half-points of a pair of games. The map favours a seat, and sometimes a player, so they are not independent.
fn pair(elo: f64, random: &mut Pcg64Mcg) -> usize {
    let (for_seat, for_player) = (random.random_range(-0.1..0.1), if random.random() { 0.15 } else { -0.15 });
    let score = score_of(elo) + for_player;
    game(score + for_seat, random) + game(score - for_seat, random)
}

/// The share of `trials` that hold.
fn rate(trials: u32, mut holds: impl FnMut(&mut Pcg64Mcg) -> bool) -> f64 {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    f64::from((0..trials).map(|_| u32::from(holds(&mut random))).sum::<u32>()) / f64::from(trials)
}

/// Checks a measured rate against a stated one, to within three standard errors.
#[track_caller]
fn assert_rate(what: &str, measured: f64, stated: f64, trials: u32) {
    println!("{what}: {:.1}%", 100.0 * measured);
    let error = (stated * (1.0 - stated) / f64::from(trials)).sqrt();
    assert!((measured - stated).abs() < 3.0 * error, "{what}: {measured}, not {stated}");
}

fn assert_error_rates([elo0, elo1]: [f64; 2], trials: u32) {
    let sprt = Sprt::new(elo0, elo1).unwrap();
    for (elo, wrong) in [(elo0, Decision::Passed), (elo1, Decision::Failed)] {
        let errs = |random: &mut Pcg64Mcg| {
            let mut scores = SetScores::new(4);
            let mut decisions = std::iter::repeat_with(|| {
                scores.add(pair(elo, random));
                sprt.decide(&scores)
            });
            decisions.find_map(|decision| decision) == Some(wrong)
        };
        assert_rate(&format!("SPRT {sprt} wrong at {elo} Elo"), rate(trials, errs), 0.05, trials);
    }
}

#[test]
#[ignore = "slow"]
fn the_sequential_test_errs_one_time_in_twenty() {
    assert_error_rates([0.0, 40.0], 1000);
}

#[test]
#[ignore = "simulates ten million pairs"]
fn the_usual_sequential_test_errs_one_time_in_twenty() {
    assert_error_rates([0.0, 10.0], 1500);
}

#[test]
#[ignore = "slow"]
fn intervals_cover_the_true_elo_nineteen_times_in_twenty() {
    const TRIALS: u32 = 2000;
    for (elo, pairs) in [(0.0, 50), (20.0, 500), (140.0, 100)] {
        let covers = |random: &mut Pcg64Mcg| {
            let mut scores = SetScores::new(4);
            (0..pairs).for_each(|_| scores.add(pair(elo, random)));
            scores.score().to_elo().covers(elo)
        };
        assert_rate(&format!("{elo} Elo covered after {pairs} pairs"), rate(TRIALS, covers), 0.95, TRIALS);
    }
}

#[test]
fn intervals_cover_the_true_ratings_nineteen_times_in_twenty() {
    const TRIALS: u32 = 1000;
    const TRUTH: [f64; 3] = [-60.0, 0.0, 60.0];
    let covers = |random: &mut Pcg64Mcg| {
        let mut ratings = Ratings::new(3);
        for (map, [one, other]) in (0..50).flat_map(|map| [[0, 1], [0, 2], [1, 2]].map(|players| (map, players))) {
            let score = pair(TRUTH[one] - TRUTH[other], random) as f64 / 4.0;
            (0..2).for_each(|_| ratings.add(map, one, other, score));
        }
        ratings.estimates()[2].covers(TRUTH[2])
    };
    assert_rate("a rating covered after 50 maps", rate(TRIALS, covers), 0.95, TRIALS);
}

#[test]
fn sets_that_all_end_alike_leave_room_for_doubt() {
    // With n straight wins, the lowest plausible score s has 2n ln(1 / s) at the 95% point of chi-squared.
    let perfect = SetScores::from_counts(&[0, 0, 0, 0, 10]).score();
    assert!((perfect.low - (-3.841_f64 / 20.0).exp()).abs() < 1e-4);
    assert!(elo_of(perfect.high).is_infinite());

    let sprt = Sprt::new(0.0, 10.0).unwrap();
    let after_ties = |ties: u64| sprt.decide(&SetScores::from_counts(&[0, 0, ties, 0, 0]));
    assert_eq!([0, 50, 150].map(after_ties), [None, None, Some(Decision::Failed)]);
}

#[test]
fn a_player_that_is_not_rated_has_met_nobody() {
    let mut ratings = Ratings::new(2);
    ratings.add(0, 0, 1, 0.25);
    assert_eq!([1, 2].map(|opponent| ratings.score(0, opponent)), [Some(0.25), None]);
}

#[test]
fn a_tournament_of_two_is_no_surer_than_the_same_games_as_a_match() {
    for counts in [[0, 0, 0, 0, 5], [0, 0, 3, 0, 0], [0, 0, 200, 0, 0], [0, 0, 0, 40, 0]] {
        let mut ratings = Ratings::new(2);
        let points = counts.iter().position(|&sets| sets > 0).unwrap();
        for map in (0..counts[points]).flat_map(|map| [map; 2]) {
            ratings.add(map, 0, 1, points as f64 / 4.0);
        }
        let (rating, lead) = (ratings.estimates()[0], SetScores::from_counts(&counts).score().to_elo());
        assert!(2.0 * rating.low < lead.low + 10.0 && 2.0 * rating.high >= lead.high - 10.0, "{rating:?} {lead:?}");
    }
}

#[test]
fn a_gap_that_no_game_has_measured_leaves_the_ratings_open() {
    // Players 0 and 1 are level, and so are 2 and 3, who never take a point from them.
    let mut ratings = Ratings::new(4);
    for map in 0..20 {
        for (one, other, score) in [(0, 1, 0.5), (2, 3, 0.5), (0, 2, 1.0), (1, 3, 1.0)] {
            ratings.add(map, one, other, score);
        }
    }
    let bounds: Vec<_> = ratings.estimates().iter().map(|it| (it.low.is_finite(), it.high.is_finite())).collect();
    assert_eq!(bounds, [(true, false), (true, false), (false, true), (false, true)]);
}
