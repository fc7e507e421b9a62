//! The planes, by name, and the scales of their bytes.

use std::sync::LazyLock;

use generals_map::{Army, Board, Cell, Distances, Seat, Side, Size, Terrain, Tile};

/// The byte that stands for 1.
pub(super) const FULL: u8 = u8::MAX;
/// The army that fills a byte.
const LARGEST_ARMY: usize = 4095;
/// What each step of a walk takes from a byte.
pub(super) const STEP: u8 = 4;

macro_rules! planes {
    ($($plane:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Plane {
            $($plane,)*
        }

        pub(super) const NAMES: &[&str] = &[$($name,)*];
    };
}

// Trained networks depend on this order.
planes! {
    OwnLand "own_land",
    AllyLand "ally_land",
    EnemyLand "enemy_land",
    OwnArmy "own_army",
    AllyArmy "ally_army",
    EnemyArmy "enemy_army",
    NeutralArmy "neutral_army",
    Mountain "mountain",
    Castle "castle",
    General "general",
    Obstacle "obstacle",
    Visible "visible",
    Explored "explored",
    Age "age",
    OwnTrail "own_trail",
    EnemyTrail "enemy_trail",
    NearHome "near_home",
    NearEnemyLand "near_enemy_land",
    NearEmptyLand "near_empty_land",
    NearLargestStack "near_largest_stack",
    NearEnemyGeneral "near_enemy_general",
    GeneralChance "general_chance",
    EnemyLandChance "enemy_land_chance",
    HiddenStack "hidden_stack",
}

/// How many of the planes show the cells of a board, and how many need only memory.
pub(super) const BOARD_PLANES: usize = Plane::Obstacle as usize;
pub(super) const MEMORY_PLANES: usize = Plane::NearEnemyLand as usize;

static ARMY_BYTES: LazyLock<Vec<u8>> =
    LazyLock::new(|| (0..=LARGEST_ARMY).map(|army| byte(army_scale(army as Army))).collect());

/// The logarithm of an army, from 0 to 1.
pub(super) fn army_scale(army: Army) -> f32 {
    ((army.max(0) as f32 + 1.0).ln() / (LARGEST_ARMY as f32 + 1.0).ln()).min(1.0)
}

pub(super) fn army_byte(army: Army) -> u8 {
    ARMY_BYTES[(army as usize).min(LARGEST_ARMY)]
}

/// The byte for a value from 0 to 1.
pub(super) fn byte(value: f32) -> u8 {
    (value * f32::from(FULL) + 0.5) as u8
}

pub(super) fn nearness(steps: u32) -> u8 {
    u32::from(FULL).saturating_sub(steps.saturating_mul(STEP.into())) as u8
}

/// The first few planes, padded to one size.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    pub(super) bytes: Vec<u8>,
    size: Size,
}

impl Planes {
    /// `count` empty planes of `size`, with mountains outside the `board`.
    pub(super) fn new(count: usize, size: Size, board: Size) -> Self {
        let mut planes = Self { bytes: vec![0; count * size.area()], size };
        size.tiles().filter(|&tile| !board.contains(tile)).for_each(|tile| planes.set(Plane::Mountain, tile, FULL));
        planes
    }

    /// The place of `tile` in a plane.
    pub(super) fn index(&self, tile: Tile) -> usize {
        self.size.index(tile)
    }

    pub(super) fn of(&mut self, plane: Plane) -> &mut [u8] {
        &mut self.bytes[plane as usize * self.size.area()..][..self.size.area()]
    }

    #[inline]
    pub(super) fn set(&mut self, plane: Plane, tile: Tile, byte: u8) {
        self.bytes[plane as usize * self.size.area() + self.size.index(tile)] = byte;
    }

    /// Sets a byte unless it is higher already.
    pub(super) fn raise(&mut self, plane: Plane, tile: Tile, byte: u8) {
        let old = &mut self.bytes[plane as usize * self.size.area() + self.size.index(tile)];
        *old = byte.max(*old);
    }

    /// Shows a `cell` of one `side` on the planes of the board.
    pub(super) fn show(&mut self, tile: Tile, cell: Cell, side: Side) {
        let (army, terrain) = (army_byte(cell.army()), cell.terrain());
        let mut set = |plane, holds: bool, byte| self.set(plane, tile, if holds { byte } else { 0 });
        set(Plane::OwnLand, side == Side::Mine, FULL);
        set(Plane::AllyLand, side == Side::Ally, FULL);
        set(Plane::EnemyLand, side == Side::Enemy, FULL);
        set(Plane::OwnArmy, side == Side::Mine, army);
        set(Plane::AllyArmy, side == Side::Ally, army);
        set(Plane::EnemyArmy, side == Side::Enemy, army);
        set(Plane::NeutralArmy, side == Side::Neutral, army);
        set(Plane::Mountain, terrain == Terrain::Mountain, FULL);
        set(Plane::Castle, terrain == Terrain::Castle, FULL);
        set(Plane::General, terrain == Terrain::General, FULL);
    }

    pub(super) fn show_board(&mut self, board: &Board, seat: Seat) {
        for (tile, &cell) in board.cells().entries() {
            self.show(tile, cell, board.teams().side_of(cell.owner(), seat));
        }
    }

    pub(super) fn show_walks(&mut self, plane: Plane, walks: &Distances) {
        let (steps, width) = (walks.matrix(), self.size.width());
        for (bytes, steps) in self.of(plane).chunks_exact_mut(width).zip(steps.as_slice().chunks(steps.size().width()))
        {
            for (byte, &steps) in bytes.iter_mut().zip(steps) {
                *byte = nearness(steps.into());
            }
        }
    }

    /// Makes each tile that is out of sight `turns` older, and the others new.
    pub(super) fn age(&mut self, turns: u8) {
        let area = self.size.area();
        let (earlier, ages) = self.bytes.split_at_mut(Plane::Age as usize * area);
        for (age, visible) in ages[..area].iter_mut().zip(&earlier[Plane::Visible as usize * area..]) {
            *age = age.saturating_add(turns) & !visible;
        }
    }

    /// Marks the obstacles of a [`fog_grid`](crate::view::fog_grid) that are not known as mountains or castles.
    pub(super) fn show_obstacles(&mut self, fog: &[u8]) {
        let area = self.size.area();
        let (board, rest) = self.bytes.split_at_mut(Plane::Obstacle as usize * area);
        let known = board[Plane::Mountain as usize * area..].iter().zip(&board[Plane::Castle as usize * area..]);
        for ((obstacle, &code), (mountain, castle)) in rest.iter_mut().zip(fog).zip(known) {
            // Without a branch, the compiler does many tiles at once.
            *obstacle = (FULL * u8::from(code == Terrain::Obstacle as u8)) & !(mountain | castle);
        }
    }
}
