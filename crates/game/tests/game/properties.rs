//! What holds in any game, however odd.

use generals_game::{Action, Game, Observation, Release, Reply, Rules};
use generals_map::{Board, Cell, Direction, MAX_ARMY, MAX_SEATS, Move, Seat, Side, Teams, Terrain, Tile};
use generals_testkit::arbitrary::{self, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn any_seat() -> impl Strategy<Value = Seat> {
    (0..MAX_SEATS).prop_map(|index| Seat::new(index).unwrap())
}

/// Boards that a game could reach, with small armies or with huge ones.
fn fair_board() -> impl Strategy<Value = Board> {
    prop_oneof![arbitrary::board(3..=5, 2..=5, 80), arbitrary::board(4..=5, 2..=MAX_SEATS, MAX_ARMY)]
}

/// Boards with fog, teams, spare and missing generals, owners outside the game, and turns near every limit.
fn odd_board() -> impl Strategy<Value = Board> {
    let cell = (0..6_u8, proptest::option::of(any_seat()), select(&[0, 1, 9, MAX_ARMY]))
        .prop_map(|(code, owner, army)| Cell::new(Terrain::from_code(code).unwrap(), owner, army));
    let turn = select(&[0, 45, 115, 1195, 1995, 49_999, u32::MAX - 1, u32::MAX]);
    let boards = prop_oneof![fair_board(), arbitrary::board(2..=2, 2..=4, 9)];
    (boards, vec(0..4, 2..=MAX_SEATS), vec((any::<Index>(), cell), 0..12), turn).prop_map(
        |(fair, labels, changes, turn)| {
            let mut board = Board::empty(fair.size(), Teams::labelled(&labels).unwrap());
            board.cells_mut().copy_from_slice(fair.cells().as_slice());
            for (place, cell) in changes {
                *place.get_mut(board.cells_mut()) = cell;
            }
            board.set_turn(turn);
            board
        },
    )
}

/// A seat's reply, to be fitted to the board of its turn so that most moves are possible.
#[derive(Clone, Copy, Debug)]
struct Whim {
    kind: u8,
    place: Index,
    direction: Direction,
}

impl Whim {
    fn reply(self, board: &Board, seat: Seat) -> Reply {
        let land: Vec<Tile> = board.land(seat).iter().collect();
        let anywhere = Tile::new(self.place.index(36) / 6, self.place.index(36) % 6);
        let own = if land.is_empty() { anywhere } else { *self.place.get(&land) };
        Reply::Action(match self.kind {
            0 => return Reply::Quit,
            1..=3 => return Reply::Missed,
            4 => Action::Build(anywhere),
            5..=9 => Action::Build(own),
            10..=14 => Move::new(anywhere, self.direction).into(),
            15..=19 => Move::new(own, self.direction).halved().into(),
            _ => Move::new(own, self.direction).into(),
        })
    }
}

/// Every state of a game from `boards`, under any of the league's rules.
fn history(boards: impl Strategy<Value = Board>) -> impl Strategy<Value = Vec<Game>> {
    let rules = (select(&[Release::V0_3, Release::V0_7]), 2..=3_usize, any::<bool>());
    let whim = (0..60_u8, any::<Index>(), select(&Direction::ALL)).prop_map(|(kind, place, direction)| Whim {
        kind,
        place,
        direction,
    });
    (boards, rules, vec(vec(whim, 0..=8), 1..60)).prop_map(|(board, (release, seats, building), turns)| {
        let mut game = Game::new(Rules::league(release, seats, building), board);
        let mut history = vec![game.clone()];
        for whims in turns {
            let seats = (0..).map_while(Seat::new);
            game.referee(&seats.zip(whims).map(|(seat, whim)| whim.reply(game.board(), seat)).collect::<Vec<_>>());
            history.push(game.clone());
        }
        history
    })
}

fn team_is_out(game: &Game, seat: Seat) -> bool {
    let teams = game.board().teams();
    !teams.seats().any(|other| teams.together(other, seat) && game.is_alive(other))
}

/// What `seat` should see, worked out tile by tile.
fn plain_view(game: &Game, seat: Seat) -> Board {
    let mut truth = game.board().clone();
    truth.set_viewer(seat);
    let mut view = truth.clone();
    let spectating = game.rules().release == Release::V0_7 && truth.teams().contains(seat) && team_is_out(game, seat);
    for tile in truth.size().tiles() {
        if !spectating && !truth.size().sight(tile).any(|near| matches!(truth.side(near), Side::Mine | Side::Ally)) {
            view[tile] = truth[tile].fogged();
        }
    }
    view
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn totals_equal_the_grids(history in history(odd_board())) {
        for game in history {
            let counted = Observation::new(game.board().clone()).scores;
            prop_assert_eq!(game.scores().map(|score| (score.army, score.land)), counted.map(|score| (score.army, score.land)));
        }
    }

    #[test]
    fn an_observation_shows_all_in_sight_and_nothing_hidden(history in history(odd_board()), seat in any_seat()) {
        for game in history {
            for seat in [Seat::A, seat] {
                prop_assert_eq!(game.observe(seat).board, plain_view(&game, seat));
            }
        }
    }

    #[test]
    fn a_seat_outside_the_game_changes_nothing(board in fair_board(), seat in any_seat()) {
        let mut game = Game::new(Rules::league(Release::V0_7, 3, false), board.clone());
        let inside = board.teams().contains(seat);
        prop_assert_eq!((game.is_alive(seat), game.kills(seat), game.misses(seat)), (inside, 0, 0));
        prop_assert_eq!(game.clone().surrender(seat), inside);
        game.forfeit(&[seat, seat]);
        prop_assert_eq!(game.board() != &board, inside);
    }

    #[test]
    fn a_turn_of_passes_pays_the_boards_own_growth(history in history(fair_board())) {
        for game in history.into_iter().filter(|game| game.outcome().is_none() && !game.rules().surrender) {
            let (mut expected, mut game) = (game.board().clone(), game);
            expected.advance(1);
            game.step(&[]);
            prop_assert_eq!(game.board(), &expected);
        }
    }

    #[test]
    fn a_seat_has_a_general_while_it_lives_or_its_land_stands(history in history(fair_board())) {
        for game in history {
            for (seat, score) in game.scores().entries() {
                prop_assert_eq!(game.board().general(seat).is_some(), !score.eliminated || score.neutral_in.is_some());
            }
        }
    }

    #[test]
    fn the_fallen_teams_fill_the_last_places(history in history(odd_board())) {
        let game = history.last().unwrap();
        if let Some(outcome) = game.outcome() {
            let fallen = outcome.elimination_order.iter().filter(|&&seat| team_is_out(game, seat));
            let mut places: Vec<usize> = fallen.map(|&seat| outcome.placements[seat] as usize).collect();
            places.sort_unstable();
            let seats = outcome.placements.values().len();
            prop_assert!(places.iter().copied().eq(seats + 1 - places.len()..=seats), "{outcome:?}");
            prop_assert!(outcome.scores.values().iter().all(|score| score.abs() <= 1.0));
        }
    }
}
