//! Tactical positions that any [`Agent`] can be played through, against an opponent who sees each move coming.

mod adversary;

use generals_game::{Action, Agent, Game, Observation, Release, Rules, Turn};
use generals_map::{Move, Seat, Tile};
use serde::Deserialize;

use crate::exhaustive::{Goal, in_seat_order, opponent};
use crate::position;
use adversary::Adversary;

/// What seat `a` must do, and in how many turns.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Take the other general within so many turns.
    Kill(u32),
    /// Keep a general for so many turns, or until a kill or a trade.
    Survive(u32),
}

/// A position and what seat `a` can force in it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// What it shows.
    pub name: String,
    /// What must be done.
    pub task: Task,
    /// The one release under which it holds, if not both.
    pub release: Option<Release>,
    /// The rows and columns along which an enemy stack walks first, while the agent looks on. Only a scenario with a
    /// walk is played in fog.
    #[serde(default)]
    pub walk: Vec<[usize; 2]>,
    board: String,
}

/// Every scenario.
pub fn all() -> Vec<Scenario> {
    #[derive(Deserialize)]
    struct File {
        scenario: Vec<Scenario>,
    }
    let files = [include_str!("kills.toml"), include_str!("defences.toml")];
    files.into_iter().flat_map(|text| toml::from_str::<File>(text).expect("the file is well formed").scenario).collect()
}

impl Scenario {
    /// Plays a new agent through it under each release, mirrored and not, from each seat, and describes each failure.
    pub fn failures<A: Agent>(&self, mut new_agent: impl FnMut() -> A) -> Vec<String> {
        let releases = self.release.map_or(vec![Release::V0_3, Release::V0_7], |release| vec![release]);
        let forms = [(false, Seat::A), (true, Seat::A), (false, Seat::B), (true, Seat::B)];
        let plays = releases.into_iter().flat_map(|release| forms.map(|form| (release, form)));
        let failure = |(release, (mirrored, seat))| {
            let record = self.play(&mut new_agent(), release, mirrored, seat).err()?;
            Some(format!("{} ({release:?}, mirrored: {mirrored}, {seat:?})\n{record}", self.name))
        };
        plays.filter_map(failure).collect()
    }

    /// One play. The error is the position and the actions that followed, the agent's first.
    fn play(&self, agent: &mut impl Agent, release: Release, mirrored: bool, seat: Seat) -> Result<(), String> {
        let original = position(&self.board);
        let last_col = original.size().width() - 1;
        let place = |tile: Tile| if mirrored { Tile::new(tile.row(), last_col - tile.col()) } else { tile };
        let mut board = original.clone();
        for (tile, cell) in original.cells().entries() {
            let owner = cell.owner().map(|owner| if owner == Seat::A { seat } else { opponent(seat) });
            board[place(tile)] = cell.with_owner(owner);
        }
        let mut game = Game::new(Rules::league(release, 2, false), board);
        agent.start(&game.info(seat));
        let walk: Vec<Tile> = self.walk.iter().map(|&[row, col]| place(Tile::new(row, col))).collect();
        for pair in walk.windows(2) {
            agent.observe(&self.observe(&game, seat));
            game.step(&in_seat_order(seat, Action::Pass, Move::between(pair[0], pair[1]).into()));
        }

        let (goal, turns) = match self.task {
            Task::Kill(turns) => (Goal::Kill, turns),
            Task::Survive(turns) => (Goal::Survive, turns),
        };
        let mut adversary = Adversary::new(seat, goal);
        let home = game.board().general(seat);
        let mut record = vec![game.board().to_string()];
        for turns_left in (0..turns).rev() {
            let observation = self.observe(&game, seat);
            agent.observe(&observation);
            let action = agent.act(&mut Turn::new(&observation));
            let reply = adversary.reply(&game, action, turns_left);
            record.push(format!("{action:?} against {reply:?}"));
            game.step(&in_seat_order(seat, action, reply));
            if game.outcome().is_some() || game.board().general(seat) != home {
                break;
            }
        }
        let achieved = game.is_alive(seat) && (goal == Goal::Survive || !game.is_alive(opponent(seat)));
        if achieved { Ok(()) } else { Err(record.join("\n")) }
    }

    fn observe(&self, game: &Game, seat: Seat) -> Observation {
        let mut observation = game.observe(seat);
        if self.walk.is_empty() {
            observation.board.clone_from(game.board());
            observation.board.set_viewer(seat);
        }
        observation
    }
}
