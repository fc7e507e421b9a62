//! The legal actions of one turn.

use generals_game::Action;
use generals_map::{Direction, Size, Tile};

use crate::FlatActions;
use crate::view::View;

#[derive(Clone, Debug, Default)]
pub(super) struct Mask {
    /// As [`View::each_source`] gives them.
    sources: Vec<(Tile, [bool; 4], bool)>,
    builds: Vec<Tile>,
}

impl Mask {
    pub(super) fn observe(&mut self, view: &View<'_>) {
        self.sources.clear();
        view.each_source(|tile, exits, can_halve| self.sources.push((tile, exits, can_halve)));
        self.builds.clear();
        view.each_build(|tile| self.builds.push(tile));
    }

    /// `row` has a place for each of the [`FlatActions`] of `size`.
    pub(super) fn write(&self, size: Size, row: &mut [i8]) {
        row.fill(0);
        for &(tile, exits, can_halve) in &self.sources {
            for (plane, is_legal) in exits.into_iter().enumerate() {
                row[plane * size.area() + size.index(tile)] = is_legal.into();
                row[(Direction::ALL.len() + plane) * size.area() + size.index(tile)] = (is_legal & can_halve).into();
            }
        }
        let others = self.builds.iter().copied().map(Action::Build).chain([Action::Pass]);
        others.filter_map(|action| FlatActions::new(size).encode(action)).for_each(|index| row[index] = 1);
    }
}
