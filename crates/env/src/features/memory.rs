//! The planes that need only what was seen. They are kept from turn to turn, and only what changes is redrawn.

use generals_game::GameInfo;
use generals_map::{Cell, Distances, MapMatrix, Side, Terrain, Tile, TileSet, growth};

use super::planes::{FULL, Plane, Planes, nearness};
use crate::view::View;

/// What each turn takes from the trail of a move, which so lasts for eight.
const TRAIL_FADE: u32 = 32;

#[derive(Clone, Debug)]
pub(super) struct Memory {
    /// Each tile as it was last seen.
    cells: MapMatrix<Cell>,
    visible: TileSet,
    home: Option<Tile>,
    turn: u32,
}

impl Memory {
    pub(super) fn new(game: &GameInfo, planes: &mut Planes) -> Self {
        planes.of(Plane::Age).fill(FULL);
        let cells = MapMatrix::filled(game.size, Cell::new(Terrain::Fog, None, 0));
        Self { cells, visible: TileSet::new(), home: None, turn: 0 }
    }

    pub(super) fn observe(&mut self, view: &View<'_>, planes: &mut Planes) {
        let (turn, home) = (view.board.turn(), self.home);
        let hidden = self.visible - view.visible;
        for tile in &hidden {
            planes.set(Plane::Visible, tile, 0);
        }
        for tile in &(view.visible - self.visible) {
            planes.set(Plane::Visible, tile, FULL);
        }
        pass_time(turn.saturating_sub(self.turn), planes);
        let (size, cells) = (self.cells.size(), view.board.cells().as_slice());
        for tile in &view.visible {
            if cells[size.index(tile)] != self.cells.as_slice()[size.index(tile)] {
                self.note_change(tile, view, planes);
            }
        }
        self.note_losses(&hidden, view, planes);
        planes.show_obstacles(&view.fog);
        (self.visible, self.turn) = (view.visible, turn);
        if self.home != home {
            self.show_walks_home(view, planes);
        }
    }

    #[inline(never)]
    fn note_change(&mut self, tile: Tile, view: &View<'_>, planes: &mut Planes) {
        let cell = view.board[tile];
        let old = std::mem::replace(&mut self.cells[tile], cell);
        let side = view.board.teams().side_of(cell.owner(), view.seat);
        planes.show(tile, cell, side);
        planes.set(Plane::Explored, tile, FULL);
        if side == Side::Mine && cell.terrain() == Terrain::General {
            self.home = Some(tile);
        }
        let grown = old.army() + growth::of_cell(old, self.turn, view.board.turn());
        if self.visible.contains(tile) && (cell.owner() != old.owner() || cell.army() > grown) {
            match side {
                Side::Mine => planes.set(Plane::OwnTrail, tile, FULL),
                Side::Enemy => planes.set(Plane::EnemyTrail, tile, FULL),
                Side::Ally | Side::Neutral => {}
            }
        }
    }

    /// A tile of our team's that drops out of sight has been captured, by an army that we did not see.
    fn note_losses(&mut self, hidden: &TileSet, view: &View<'_>, planes: &mut Planes) {
        for tile in hidden {
            let old = self.cells[tile];
            if old.owner().is_some_and(|owner| view.board.teams().together(owner, view.seat)) {
                planes.show(tile, old.with_army(1), Side::Enemy);
                planes.set(Plane::EnemyTrail, tile, FULL);
                // Whatever is next seen there differs from this, and so is redrawn.
                self.cells[tile] = Cell::new(Terrain::Fog, None, 0);
            }
        }
    }

    /// The walks go round every mountain, castle and obstacle, so they hold until the general changes.
    fn show_walks_home(&self, view: &View<'_>, planes: &mut Planes) {
        let size = self.cells.size();
        let open = size.tiles().filter(|&tile| view.fog[planes.index(tile)] == Terrain::Fog as u8).collect();
        let walks = Distances::new(size, self.home, &open);
        for tile in size.tiles() {
            planes.set(Plane::NearHome, tile, walks.to_enter(tile).map_or(0, nearness));
        }
    }
}

fn pass_time(turns: u32, planes: &mut Planes) {
    let byte = |amount: u32| u8::try_from(amount).unwrap_or(FULL);
    let (aging, fading) = (byte(turns), byte(turns.saturating_mul(TRAIL_FADE)));
    planes.age(aging);
    for trail in [Plane::OwnTrail, Plane::EnemyTrail] {
        planes.of(trail).iter_mut().for_each(|mark| *mark = mark.saturating_sub(fading));
    }
}
