use std::borrow::Cow;
use std::cmp::Reverse;

use generals_map::{Army, Board, Budget, Cell, Path, Seat, Side, Terrain, Tile, TileSet};

use crate::march::{March, Step};
use crate::{Combat, HiddenStack};

/// How often the stacks found so far are set aside to look for those that they mask.
const MAX_SWEEPS: usize = 6;

/// What a threat is after. The most urgent sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ThreatKind {
    /// It takes the general.
    Kill,
    /// It takes a tile from which the general can be seen, while no enemy holds one.
    Vision,
    /// It takes a castle.
    Castle,
}

/// The fastest walk by which an enemy stack gets what it is after, if nothing else moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// What it is after.
    pub kind: ThreatKind,
    /// Whose it is.
    pub seat: Seat,
    /// The tile that gives the walk most of its army.
    pub stack: Tile,
    /// The army on that tile.
    pub army: Army,
    /// The walk. Its [`turns`](Path::turns) are the turns until it arrives.
    pub path: Path,
    /// The turn that its last move produces.
    pub arrival: u32,
    /// The army that it has left at the end, which is what the defence lacks.
    pub short_by: Army,
    /// Whether it is a [`HiddenStack`], at the worst of its places.
    pub hidden: bool,
}

impl Combat<'_> {
    /// Every threat within the horizon, by kind and then soonest first: one for each stack and target.
    ///
    /// Walks count growth and the army picked up on the way. Takes O(tiles × horizon), and always finishes.
    ///
    /// ```
    /// # use generals_combat::{Combat, ThreatKind};
    /// # use generals_map::{Board, Budget};
    /// let board: Board = "aG5 a2 . b20".parse()?;
    /// let threats = Combat::new(&board, &Default::default()).threats(&mut Budget::unlimited());
    /// assert_eq!((threats[0].kind, threats[0].path.turns(), threats[0].short_by), (ThreatKind::Kill, 3, 9));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn threats(&self, budget: &mut Budget) -> Vec<Threat> {
        let board = self.board;
        let mut threats = Vec::new();
        if let Some(home) = self.home() {
            let around = board.size().sight(home);
            let is_seen = around.clone().any(|tile| board.is_enemy(tile));
            let lookouts = around.filter(|_| !is_seen).collect();
            threats = self.threats_to(&TileSet::from_iter([home]), ThreatKind::Kill, &lookouts, budget);
        }
        let is_own_castle = |cell: Cell| cell.terrain() == Terrain::Castle && board.side_of(cell.owner()) == Side::Mine;
        let castles = board.tiles_where(is_own_castle);
        if !castles.is_empty() {
            threats.extend(self.threats_to(&castles, ThreatKind::Castle, &TileSet::new(), budget));
        }
        threats
    }

    /// The kill threats among [`threats`](Self::threats), soonest first, for less work.
    pub fn kill_threats(&self, budget: &mut Budget) -> Vec<Threat> {
        let Some(home) = self.home() else { return Vec::new() };
        self.threats_to(&TileSet::from_iter([home]), ThreatKind::Kill, &TileSet::new(), budget)
    }

    /// The threats of `kind` to `targets`, and the vision threats to `lookouts` that turn up on the way.
    fn threats_to(&self, targets: &TileSet, kind: ThreatKind, lookouts: &TileSet, budget: &mut Budget) -> Vec<Threat> {
        let goals = self.approaches(targets, self.horizon, budget);
        let prizes = *targets | *lookouts;
        let mut origins = self.enemy_origins(&goals);
        let mut board = Cow::Borrowed(self.board);
        let mut threats: Vec<Threat> = Vec::new();
        for _ in 0..MAX_SWEEPS {
            let march = March::new(board.as_ref(), &origins, &goals, self.horizon, budget);
            let known = threats.len();
            let mut steps: Vec<&Step> =
                march.steps().filter(|step| step.army > 0 && prizes.contains(step.tile)).collect();
            steps.sort_by_key(|step| (step.turn, Reverse(step.army)));
            for step in steps {
                let kind = if targets.contains(step.tile) { kind } else { ThreatKind::Vision };
                let (stack, army) = main_stack(&board, &march, step);
                let repeats = |known: &Threat| {
                    (known.kind, known.army) == (kind, army)
                        && (kind == ThreatKind::Vision || known.path.end() == step.tile)
                        && self.may_stand_on(known, stack)
                };
                if !threats.iter().any(repeats) {
                    threats.push(Threat {
                        kind,
                        seat: step.seat,
                        stack,
                        army,
                        path: march.path(step),
                        arrival: board.turn().saturating_add(step.turn),
                        short_by: step.army,
                        hidden: !board.is_enemy(stack) || board.army(stack) != army,
                    });
                }
            }
            let mut found = threats[known..].iter().filter(|threat| threat.kind == kind).peekable();
            if found.peek().is_none() {
                break;
            }
            for threat in found {
                origins.retain(|origin| !(origin.army == threat.army && self.may_stand_on(threat, origin.tile)));
                if !threat.hidden {
                    board.to_mut()[threat.stack] = self.board[threat.stack].with_army(1);
                }
            }
        }
        threats.sort_by_key(|threat| (threat.kind, threat.arrival, Reverse(threat.short_by)));
        threats
    }

    /// Whether the stack of `threat` is on `tile`, or is hidden and may be.
    fn may_stand_on(&self, threat: &Threat, tile: Tile) -> bool {
        let covers_both = |stack: &HiddenStack| {
            stack.army == threat.army && stack.tiles.contains(threat.stack) && stack.tiles.contains(tile)
        };
        threat.stack == tile || threat.hidden && self.hidden.iter().any(covers_both)
    }
}

/// The tile that gives most army to the walk that ends with `last`, and that army.
fn main_stack(board: &Board, march: &March, last: &Step) -> (Tile, Army) {
    let given = |step: &Step| match step.turn {
        0 => (step.tile, step.army),
        _ => (step.tile, if board[step.tile].owner() == Some(step.seat) { board.army(step.tile) } else { 0 }),
    };
    march.back_from(last).map(given).max_by_key(|&(_, army)| army).unwrap_or((last.tile, 0))
}
