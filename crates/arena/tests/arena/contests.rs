use std::fs;

use generals_arena::stats::{Decision, Sprt};
use generals_arena::{Contest, Keep, Standings};
use generals_game::Variant;
use generals_map::Seat;
use generals_replay::Replay;
use generals_sparring::Style;

use crate::{Folder, assert_refused, capped, sparring, starting_from};

fn tally(standings: &Standings) -> Vec<[u64; 3]> {
    standings.totals().iter().map(|totals| [totals.wins, totals.draws, totals.losses]).collect()
}

#[test]
fn the_seed_decides_the_games_and_the_jobs_do_not() {
    let fingerprint = |seed: u64, jobs: usize| {
        let mut conditions = capped(60);
        conditions.seed = seed;
        let contest = Contest::between(sparring(Style::Random), sparring(Style::Expander));
        contest.under(conditions).games(10).jobs(jobs).run().unwrap().fingerprint()
    };
    assert_eq!(fingerprint(1, 1), fingerprint(1, 5));
    assert_ne!(fingerprint(1, 1), fingerprint(2, 1));
}

#[test]
fn a_map_that_one_seat_always_wins_favours_neither_player() {
    let contest = Contest::between(sparring(Style::Hunter), sparring(Style::Rusher));
    let standings = contest.under(starting_from("aG90 bG1", 20)).games(6).run().unwrap();
    assert_eq!(tally(&standings), [[3, 0, 3], [3, 0, 3]]);
    assert_eq!(standings.set_scores().counts(), [0, 0, 1, 0, 0]);
}

#[test]
fn results_follow_the_player_through_every_seat() {
    let lively = || sparring(Style::Expander);
    let mut conditions = capped(40);
    conditions.variant = Variant::ffa(3).unwrap();
    let standings =
        Contest::between(lively(), sparring(Style::Passive)).under(conditions.clone()).games(6).run().unwrap();
    assert_eq!(standings.games(), 6);
    assert_eq!(standings.totals().iter().map(generals_arena::Totals::games).collect::<Vec<_>>(), [6, 12]);

    // Equal players share the places of each map exactly.
    let standings = Contest::between(lively(), lively()).under(conditions).games(6).run().unwrap();
    let totals = &standings.totals()[0];
    assert_eq!((totals.wins, totals.score(), totals.mean_placement()), (2, 0.5, 2.0));
    assert!((totals.league_score() - (1.0 - 0.5 - 1.0) / 3.0).abs() < 1e-9);
}

#[test]
fn a_game_without_its_pair_is_counted_but_is_no_evidence() {
    let contest = Contest::between(sparring(Style::Hunter), sparring(Style::Passive));
    let standings = contest.under(starting_from("aG9 bG9", 2)).games(5).run().unwrap();
    assert_eq!((standings.games(), standings.set_scores().sets(), standings.unpaired_games()), (5, 1, 1));
}

#[test]
fn games_that_repeat_earlier_ones_are_no_evidence() {
    let (sprt, players) = (Sprt::new(0.0, 10.0).unwrap(), [Style::Hunter, Style::Passive].map(sparring));
    let contest = Contest::between(players[0].clone(), players[1].clone()).until(sprt);
    let standings = contest.under(starting_from("aG9 bG1", 4)).games(400).run().unwrap();
    assert_eq!((standings.games(), standings.repeated_games(), standings.set_scores().sets()), (400, 398, 1));
    assert_eq!(sprt.decide(&standings.set_scores()), None);

    let standings = Contest::tournament(players.to_vec()).under(starting_from("aG9 bG1", 4)).games(400).run().unwrap();
    assert!(standings.ratings().estimates().iter().all(|rating| rating.margin().is_infinite()));
}

#[test]
fn a_sequential_test_stops_at_the_same_game_with_any_jobs() {
    let sprt = Sprt::new(0.0, 100.0).unwrap();
    let run = |jobs: usize| {
        let mut conditions = capped(10);
        conditions.variant = Variant::ffa(3).unwrap();
        let contest = Contest::between(sparring(Style::Passive), sparring(Style::Passive));
        contest.under(conditions).until(sprt).games(u64::MAX).jobs(jobs).run().unwrap()
    };
    let (alone, together) = (run(1), run(6));
    assert_eq!(sprt.decide(&alone.set_scores()), Some(Decision::Failed));
    assert_eq!((alone.games(), alone.fingerprint()), (together.games(), together.fingerprint()));
}

#[test]
fn in_a_tournament_every_pair_meets() {
    let players = [Style::Passive, Style::Hunter, Style::Passive].map(sparring).to_vec();
    let standings = Contest::tournament(players).under(starting_from("aG9 bG1", 4)).games(4).run().unwrap();
    assert_eq!(tally(&standings), [[0, 6, 2], [4, 4, 0], [0, 6, 2]]);
    assert_eq!([1, 2].map(|opponent| standings.ratings().score(0, opponent)), [Some(0.25), Some(0.5)]);
}

#[test]
fn a_tournament_past_the_limit_of_players_is_refused() {
    assert_refused(Contest::tournament(vec![sparring(Style::Passive); 65]).run(), "2 to 64 players, not 65");
}

#[test]
fn replays_are_kept_of_all_games_or_of_the_losses() {
    let kept = |keep: Keep| {
        let folder = Folder::new();
        let contest = Contest::between(sparring(Style::Rusher), sparring(Style::Hunter)).games(4);
        contest.under(starting_from("aG90 bG1", 20)).replays(folder.path("new/replays"), keep).run().unwrap();
        let replays = fs::read_dir(folder.path("new/replays")).unwrap().map(|file| Replay::load(&file.unwrap().path()));
        let mut winners: Vec<String> = replays.map(|replay| replay.unwrap().players()[Seat::A].clone()).collect();
        winners.sort();
        winners
    };
    assert_eq!(kept(Keep::All), ["hunter", "hunter", "rusher", "rusher"]);
    assert_eq!(kept(Keep::Losses), ["hunter", "hunter"]);
}

#[test]
fn players_in_a_field_are_compared_by_league_score() {
    let in_field = |player: Style, opponent: Style| {
        let mut conditions = capped(40);
        conditions.variant = Variant::ffa(4).unwrap();
        let field = [Style::Random, Style::Passive].map(sparring).to_vec();
        Contest::in_field(sparring(player), sparring(opponent), field).under(conditions).games(16).run().unwrap()
    };
    let unequal = in_field(Style::Expander, Style::Passive);
    let (totals, lead) = (unequal.totals(), unequal.league_lead());
    assert_eq!((totals[0].games(), totals[1].games(), unequal.set_scores().sets()), (8, 8, 8));
    assert!((lead.value - (totals[0].league_score() - totals[1].league_score())).abs() < 1e-9);
    assert!(lead.low > 0.0, "{lead:?}");

    let equal = in_field(Style::Random, Style::Random).set_scores();
    assert_eq!(equal.counts()[equal.counts().len() / 2], 8);
}
