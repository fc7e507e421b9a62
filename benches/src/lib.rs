//! Realistic, seeded positions for the benchmarks, played by sparring bots.
//!
//! ```
//! use generals_game::Variant;
//!
//! let game = generals_benches::mid_game(Variant::Competition, 1, 200);
//! assert_eq!(game.turn(), 200);
//! assert!(game.scores().values().iter().all(|score| score.land > 25));
//! assert_eq!(generals_benches::largest_mid_game(1, 100).board().size().area(), 64 * 64);
//! ```

use generals_game::{Action, Game, Observation, Release, Rules, Turn, Variant};
use generals_map::{Board, Cell, Seat, Size, Teams, Terrain, Tile};
use generals_sparring::Style;

/// The styles that take the seats, in turn.
const LINE_UP: [Style; 4] = [Style::Hunter, Style::Economist, Style::Raider, Style::Builder];

/// A game from its start, with every action played.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The game at turn 0.
    pub start: Game,
    /// The actions of each turn, in seat order.
    pub actions: Vec<Vec<Action>>,
}

impl Recording {
    /// The same game as a replay, with each player named after its seat.
    #[cfg(feature = "replay")]
    pub fn replay(&self) -> generals_replay::Replay {
        use generals_game::Reply;

        let mut game = self.start.clone();
        let mut replay = generals_replay::Replay::begin(&game, |seat| seat.to_string(), None);
        for actions in &self.actions {
            let replies: Vec<Reply> = actions.iter().copied().map(Reply::Action).collect();
            replay.referee(&mut game, &replies, Vec::new());
        }
        replay
    }

    /// What `seat` sees on each recorded turn.
    pub fn observations(&self, seat: Seat) -> Vec<Observation> {
        let mut game = self.start.clone();
        let observe_and_step = |actions: &Vec<Action>| {
            let observation = game.observe(seat);
            game.step(actions);
            observation
        };
        self.actions.iter().map(observe_and_step).collect()
    }

    /// The game after the last recorded turn.
    pub fn end(&self) -> Game {
        let mut game = self.start.clone();
        for actions in &self.actions {
            game.step(actions);
        }
        game
    }
}

/// The first `turns` turns of a game on the league's map for `seed`, with every seat still in play at the end.
///
/// The bots play as usual, but pass in place of a move that would take a general.
pub fn recording(variant: Variant, seed: u64, turns: u32) -> Recording {
    let release = Release::default();
    record(variant.rules(release), variant.generate(release, seed), seed, turns)
}

/// As [`recording`], for two seats on a 64 × 64 board. Turn 1,000 is its mid-game.
pub fn largest_recording(seed: u64, turns: u32) -> Recording {
    record(Rules::default(), largest_map(seed), seed, turns)
}

/// The game at the end of [`recording`].
pub fn mid_game(variant: Variant, seed: u64, turn: u32) -> Game {
    recording(variant, seed, turn).end()
}

/// The game at the end of [`largest_recording`].
pub fn largest_mid_game(seed: u64, turn: u32) -> Game {
    largest_recording(seed, turn).end()
}

fn record(rules: Rules, board: Board, seed: u64, turns: u32) -> Recording {
    let start = Game::new(rules.with_max_turns(rules.max_turns.max(turns.saturating_add(1))), board);
    let mut players = Vec::new();
    for (seat, style) in start.board().teams().seats().zip(LINE_UP.into_iter().cycle()) {
        let mut agent = style.agent(seed.wrapping_add(seat.index() as u64));
        agent.start(&start.info(seat));
        players.push((seat, agent));
    }
    let mut game = start.clone();
    let play_turn = |_| {
        let choices = players.iter_mut().map(|(seat, agent)| {
            let observation = game.observe(*seat);
            agent.observe(&observation);
            spare_generals(&observation.board, agent.act(&mut Turn::new(&observation)))
        });
        let actions: Vec<Action> = choices.collect();
        game.step(&actions);
        actions
    };
    Recording { actions: (0..turns).map(play_turn).collect(), start }
}

/// Turns an attack on a general into a pass, so that the game goes on.
pub fn spare_generals(board: &Board, action: Action) -> Action {
    let is_enemy_general = |tile: Tile| board.is_enemy(tile) && board[tile].terrain() == Terrain::General;
    if action.as_move().is_some_and(|mv| is_enemy_general(mv.to())) { Action::Pass } else { action }
}

/// A league map's terrain, repeated to fill the largest board. One general keeps its place, and the other moves one
/// repeat down and to the right.
fn largest_map(seed: u64) -> Board {
    let pattern = Variant::Competition.generate(Release::default(), seed);
    let (height, width) = (pattern.size().height(), pattern.size().width());
    let mut board = Board::empty(Size::MAX, Teams::DUEL);
    for tile in Size::MAX.tiles() {
        let cell = pattern[Tile::new(tile.row() % height, tile.col() % width)];
        let repeat = if cell.owner() == Some(Seat::A) { (0, 0) } else { (1, 1) };
        let is_spare = cell.owner().is_some() && (tile.row() / height, tile.col() / width) != repeat;
        board[tile] = if is_spare { Cell::EMPTY } else { cell };
    }
    board
}
