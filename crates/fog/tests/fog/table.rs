//! A game played move by move, with a tracker in seat `a`.

use generals_fog::{Belief, Opponent, Tracker};
use generals_game::{Action, Game, Release, Rules};
use generals_map::{Move, Seat, Tile};
use generals_testkit::position;

pub(crate) const C: Seat = Seat::new(2).unwrap();

pub(crate) struct Table {
    pub(crate) game: Game,
    pub(crate) tracker: Tracker,
}

impl Table {
    pub(crate) fn new(text: &str) -> Self {
        Self::with_building(text, false)
    }

    pub(crate) fn with_building(text: &str, building: bool) -> Self {
        let board = position(text);
        let mut rules = Rules::league(Release::V0_7, board.teams().seat_count(), building);
        rules.inactivity_check = false;
        let game = Game::new(rules, board);
        let mut table = Self { tracker: Tracker::new(&game.info(Seat::A)), game };
        table.look();
        table
    }

    pub(crate) fn look(&mut self) {
        self.tracker.observe(&self.game.observe(Seat::A));
    }

    pub(crate) fn play(&mut self, actions: &[Action]) {
        self.game.step(actions);
        self.look();
    }

    pub(crate) fn wait(&mut self, turns: u32) {
        for _ in 0..turns {
            self.play(&[]);
        }
    }

    /// Lets `seat` walk a stack over `tiles` while the others pass.
    pub(crate) fn walk(&mut self, seat: Seat, tiles: &[(usize, usize)]) {
        for pair in tiles.windows(2) {
            let mut actions = vec![Action::Pass; seat.index()];
            actions.push(go(pair[0], pair[1]).into());
            self.play(&actions);
        }
    }

    pub(crate) fn belief(&self) -> &Belief {
        self.tracker.belief()
    }

    pub(crate) fn enemy(&self) -> Opponent<'_> {
        self.belief().opponent(Seat::B).expect("seat b has land")
    }
}

pub(crate) fn at(row: usize, col: usize) -> Tile {
    Tile::new(row, col)
}

pub(crate) fn go(from: (usize, usize), to: (usize, usize)) -> Move {
    Move::between(at(from.0, from.1), at(to.0, to.1)).expect("the tiles are neighbours")
}
