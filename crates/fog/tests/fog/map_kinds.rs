//! The belief on maps that the league's generator did not make.

use generals_fog::Tracker;
use generals_game::{Game, Release, Rules, Turn, Variant};
use generals_map::{Board, Cell, Seat, Size, Teams, Terrain, Tile};
use generals_sparring::Style;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use crate::table::at;

const GAMES: u64 = 40;

/// Means over the games, from seat `a` on turn 100 or the last on which the general is unseen.
#[derive(Debug, Default)]
struct Marks {
    /// How far the log loss is below a blind pick's.
    gain: f32,
    /// The probability of the likeliest tile, less 1 if it is the general's.
    overclaim: f32,
}

fn marks(rules: Rules, map: impl Fn(u64) -> Board) -> Marks {
    let mut marks = Marks::default();
    for seed in 0..GAMES {
        let mut game = Game::new(rules, map(seed));
        let general = game.board().general(Seat::B).unwrap();
        let mut tracker = Tracker::new(&game.info(Seat::A));
        let mut agents = [Seat::A, Seat::B].map(|seat| (seat, Style::Expander.agent(seed)));
        for (seat, agent) in &mut agents {
            agent.start(&game.info(*seat));
        }
        while game.turn() <= 100 && !game.board().land(Seat::A).sight(game.board().size()).contains(general) {
            tracker.observe(&game.observe(Seat::A));
            let actions = agents.each_mut().map(|(seat, agent)| {
                let observation = game.observe(*seat);
                agent.observe(&observation);
                agent.act(&mut Turn::new(&observation))
            });
            game.step(&actions);
        }
        let enemy = tracker.belief().opponent(Seat::B).unwrap();
        let (top, claim) = likeliest(&tracker);
        let over_blind = enemy.posterior().probability(general) * enemy.possible_generals().len() as f32;
        marks.gain += over_blind.ln() / GAMES as f32;
        marks.overclaim += (claim - f32::from(top == general)) / GAMES as f32;
    }
    marks
}

fn likeliest(tracker: &Tracker) -> (Tile, f32) {
    let probabilities = tracker.belief().opponent(Seat::B).unwrap().posterior().probabilities();
    probabilities.entries().map(|(tile, &share)| (tile, share)).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap()
}

fn league_map(seed: u64) -> Board {
    Variant::Competition.generate(Release::V0_7, seed)
}

/// A league map on which the castles have moved to obstacles at random.
fn scattered_map(seed: u64) -> Board {
    let mut board = league_map(seed);
    let obstacles = board.tiles_where(|cell| matches!(cell.terrain(), Terrain::Mountain | Terrain::Castle));
    let mut cells: Vec<Cell> = obstacles.iter().map(|tile| board[tile]).collect();
    cells.shuffle(&mut Pcg32::seed_from_u64(seed));
    for (tile, cell) in obstacles.iter().zip(cells) {
        board[tile] = cell;
    }
    board
}

#[test]
fn scattered_castles_do_not_mislead_it_on_the_site_or_in_the_league() {
    for (rules, most_overclaim) in [(Rules::generals_io(), 0.08), (Rules::default(), 0.2)] {
        let marks = marks(rules, scattered_map);
        assert!(marks.gain > 0.8 && marks.overclaim < most_overclaim, "{marks:?}");
    }
}

#[test]
fn it_still_beats_a_blind_pick_when_the_starts_follow_other_rules_too() {
    let marks = marks(Rules::default(), |seed| Variant::Competition.generate(Release::V0_3, seed));
    assert!(marks.gain > 0.0, "{marks:?}");
}

#[test]
fn mirrored_castles_are_recognised_and_used_on_the_site_too() {
    let [mirrored, scattered] = [league_map, scattered_map].map(|map| marks(Rules::generals_io(), map));
    assert!(mirrored.gain > scattered.gain + 0.7, "{mirrored:?} against {scattered:?}");
}

#[test]
fn on_a_custom_board_the_one_tile_that_is_far_enough_for_the_league_is_no_certainty() {
    let mut board = Board::empty(Size::new(8, 9).unwrap(), Teams::DUEL);
    for (seat, tile) in [(Seat::A, at(0, 0)), (Seat::B, at(4, 4))] {
        board[tile] = Cell::new(Terrain::General, Some(seat), 1);
    }
    let game = Game::new(Rules::default(), board);
    let mut tracker = Tracker::new(&game.info(Seat::A));
    tracker.observe(&game.observe(Seat::A));
    assert!(likeliest(&tracker).1 < 0.2, "{:?}", likeliest(&tracker));
}
