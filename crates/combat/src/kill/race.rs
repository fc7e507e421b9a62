use generals_map::{Budget, Tile};

use crate::fight::{Ending, Fight};
use crate::{Combat, Kill};

/// How a race ends for the seat that views the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RaceResult {
    /// Its kill lands first.
    Won,
    /// The enemy's lands first.
    Lost,
    /// Both land on one turn, and the generals change hands.
    Traded,
    /// Neither lands: there is none, or they run into each other.
    Open,
}

/// Two seats that each go for the other's general and defend nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Race {
    /// The viewer's fastest kill.
    pub ours: Option<Kill>,
    /// The enemy's fastest kill, with hidden stacks as near as they can be.
    pub theirs: Option<Kill>,
    /// What comes of playing both.
    pub result: RaceResult,
}

impl Combat<'_> {
    /// Plays the [`fastest_kill`](Self::fastest_kill) of the enemy general on `general` against that seat's own,
    /// under the rules' move order and general trade. It is `None` if either general is not on the board.
    ///
    /// It takes as long as the two kills, of which the viewer's gets half of the budget.
    ///
    /// ```
    /// # use generals_combat::{Combat, RaceResult};
    /// # use generals_map::{Board, Budget, Tile};
    /// let board: Board = "b20 . . aG2 M a10 . bG2".parse()?;
    /// let race = Combat::new(&board, &Default::default()).race(Tile::new(0, 7), &mut Budget::unlimited());
    /// assert_eq!(race.map(|race| race.result), Some(RaceResult::Won));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn race(&self, general: Tile, budget: &mut Budget) -> Option<Race> {
        let (foe, home) = (self.enemy_general_on(general)?, self.home()?);
        let ours = budget.lend(budget.remaining() / 2, |half| self.fastest_kill(general, half));
        let mut board = self.worst_case([home]);
        board.set_viewer(foe);
        let theirs = Combat { board: &board, hidden: &[], ..*self }.fastest_kill(home, budget);
        board.set_viewer(self.board.viewer());

        let mut fight = Fight::new(board, self.rules, foe);
        let choice = |kill: Option<&Kill>, turn: usize| *kill?.line.get(turn)?;
        let play = |turn: usize| fight.step(choice(ours.as_ref(), turn), choice(theirs.as_ref(), turn));
        let result = match (0..self.horizon as usize).find_map(play) {
            Some(Ending::Won) => RaceResult::Won,
            Some(Ending::Lost) => RaceResult::Lost,
            Some(Ending::Traded) => RaceResult::Traded,
            None => RaceResult::Open,
        };
        Some(Race { ours, theirs, result })
    }
}
