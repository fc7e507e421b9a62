//! Seeded families of attacks that are held by walking one reserve home.

use generals_game::{Action, Game, Rules};
use generals_map::{Army, Board, Cell, Direction, Move, Seat, Size, Teams, Terrain, Tile};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{Script, fast, play};

/// We hold the land from this row down, and up to the column before `FRONT`. The enemy's begins after that.
const TOP: usize = 3;
const FRONT: usize = 18;
const HEIGHT: usize = 18;

struct Attack {
    board: Board,
    home: Tile,
    reserve: Tile,
    moves: Vec<Action>,
}

impl Attack {
    /// A board with a garrison of about 25 on `home`, and a reserve up to `steps` from there.
    fn new(home: Tile, steps: usize, random: &mut Pcg32) -> Self {
        let mut board = Board::empty(Size::new(HEIGHT, FRONT + 5).unwrap(), Teams::DUEL);
        for tile in board.size().tiles() {
            if tile.col() > FRONT {
                board[tile] = Cell::new(Terrain::Plain, Some(Seat::B), 2);
            } else if tile.col() < FRONT && tile.row() >= TOP {
                board[tile] = Cell::new(Terrain::Plain, Some(Seat::A), 1);
            }
        }
        board[home] = Cell::new(Terrain::General, Some(Seat::A), random.random_range(15..35));
        board[Tile::new(1, FRONT + 4)] = Cell::new(Terrain::General, Some(Seat::B), 150);
        let (down, across) = (random.random_range(1..=steps), random.random_range(0..3));
        let reserve = Tile::new((home.row() + down).min(HEIGHT - 1), home.col() + across);
        board[reserve] = board[reserve].with_army(random.random_range(50..75));
        board.set_turn(random.random_range(200..250));
        Self { board, home, reserve, moves: Vec::new() }
    }

    fn put(&mut self, tile: Tile, army: Army) {
        self.board[tile] = Cell::new(Terrain::Plain, Some(Seat::B), army);
    }

    fn marches_in_sight(random: &mut Pcg32) -> Self {
        let steps = random.random_range(8..=15);
        let mut attack = Self::new(Tile::new(TOP, 2), steps - 2, random);
        let start = Tile::new(TOP - 1, 2 + steps);
        attack.put(start, random.random_range(60..90));
        attack.moves = walk(start, attack.home);
        attack
    }

    fn waits_in_fog(random: &mut Pcg32) -> Self {
        let mut attack = Self::new(Tile::new(TOP, 2), 5, random);
        let lair = Tile::new(TOP - 2, random.random_range(3..7));
        let (turning, start) = (Tile::new(TOP - 1, lair.col() + random.random_range(0..3)), Tile::new(TOP - 1, 12));
        let unseen = Tile::new(lair.row(), turning.col());
        attack.put(start, random.random_range(60..85));
        let wait = vec![Action::Pass; random.random_range(0..=25)];
        attack.moves = [walk(start, unseen), walk(unseen, lair), wait, walk(lair, attack.home)].concat();
        attack
    }

    fn two_stacks(random: &mut Pcg32) -> Self {
        let mut attack = Self::new(Tile::new(9, 7), 6, random);
        let starts = [Tile::new(9 - random.random_range(2..7), 7), Tile::new(9, 7 - random.random_range(2..7))];
        for start in starts {
            attack.put(start, attack.board.army(attack.home) + random.random_range(-3..6));
        }
        let gate = Tile::new(8, 7);
        let wait = vec![Action::Pass; random.random_range(0..3)];
        attack.moves = [walk(starts[0], gate), wait, walk(starts[1], attack.home), walk(gate, attack.home)].concat();
        attack
    }

    fn is_held_by(&self, defender: &mut dyn generals_game::Agent) -> bool {
        let mut game = Game::new(Rules::default(), self.board.clone());
        play(&mut game, &mut [defender, &mut follow(self.moves.clone())], self.moves.len() as u32 + 1);
        game.is_alive(Seat::A)
    }

    fn calls_for_the_reserve(&self) -> bool {
        !self.is_held_by(&mut follow(Vec::new())) && self.is_held_by(&mut follow(walk(self.reserve, self.home)))
    }
}

/// Along the row, and then along the column.
fn walk(mut from: Tile, to: Tile) -> Vec<Action> {
    let step = || {
        let nearer = |&way: &Direction| Move::new(from, way).to().manhattan(to) < from.manhattan(to);
        let mv = Move::new(
            from,
            [Direction::Left, Direction::Right, Direction::Up, Direction::Down].into_iter().find(nearer)?,
        );
        from = mv.to();
        Some(mv.into())
    };
    std::iter::from_fn(step).collect()
}

fn follow(moves: Vec<Action>) -> impl generals_game::Agent {
    let mut moves = moves.into_iter();
    Script(move |_: &mut generals_game::Turn<'_>| moves.next().unwrap_or_default())
}

#[track_caller]
fn assert_holds_nine_in_ten(family: fn(&mut Pcg32) -> Attack, count: usize) {
    let attacks = (0..).map(|seed| (seed, family(&mut Pcg32::seed_from_u64(seed))));
    let holdable = attacks.filter(|(_, attack)| attack.calls_for_the_reserve()).take(count);
    let lost: Vec<u64> = holdable.filter(|(_, it)| !it.is_held_by(&mut fast().build())).map(|(seed, _)| seed).collect();
    println!("held {} of {count}", count - lost.len());
    assert!(lost.len() * 10 <= count, "lost with the seeds {lost:?}");
}

#[test]
#[ignore = "slow"]
fn meets_a_long_march_in_full_view() {
    assert_holds_nine_in_ten(Attack::marches_in_sight, 100);
}

#[test]
#[ignore = "slow"]
fn remembers_a_stack_that_waits_in_fog_near_the_general() {
    assert_holds_nine_in_ten(Attack::waits_in_fog, 100);
}

#[test]
#[ignore = "slow"]
fn meets_two_stacks_that_are_each_too_small() {
    assert_holds_nine_in_ten(Attack::two_stacks, 100);
}
