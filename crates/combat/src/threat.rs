use std::borrow::Cow;
use std::cmp::Reverse;

use generals_map::{Army, Budget, Path, Seat, Terrain, Tile, TileSet};

use crate::Combat;
use crate::march::{March, Step, surroundings};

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
    /// Whether it is a [`HiddenStack`](crate::HiddenStack), at the worst of its places.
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
            let mut lookouts: TileSet = board.size().sight(home).collect();
            if lookouts.iter().any(|tile| board.is_enemy(tile)) {
                lookouts = TileSet::new();
            }
            threats = self.threats_to(home, ThreatKind::Kill, &lookouts, budget);
        }
        let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle);
        for castle in castles.iter().filter(|&castle| board.is_mine(castle)) {
            threats.extend(self.threats_to(castle, ThreatKind::Castle, &TileSet::new(), budget));
        }
        threats.sort_by_key(urgency);
        threats
    }

    /// The kill threats among [`threats`](Self::threats), soonest first, for less work.
    pub fn kill_threats(&self, budget: &mut Budget) -> Vec<Threat> {
        let Some(home) = self.home() else { return Vec::new() };
        self.threats_to(home, ThreatKind::Kill, &TileSet::new(), budget)
    }

    /// The threats of `kind` to `target`, and the vision threats to `lookouts` that turn up on the way.
    fn threats_to(&self, target: Tile, kind: ThreatKind, lookouts: &TileSet, budget: &mut Budget) -> Vec<Threat> {
        let goals = surroundings(self.board, [target], self.horizon, budget);
        let mut origins = self.enemy_origins(&goals);
        let mut board = Cow::Borrowed(self.board);
        let mut threats: Vec<Threat> = Vec::new();
        for _ in 0..MAX_SWEEPS {
            let march = March::new(board.as_ref(), &origins, &goals, self.horizon, budget);
            let known = threats.len();
            let mut steps: Vec<&Step> = march
                .steps()
                .filter(|step| step.army > 0 && (step.tile == target || lookouts.contains(step.tile)))
                .collect();
            steps.sort_by_key(|step| (step.turn, Reverse(step.army)));
            for step in steps {
                let threat = self.threat(&march, step, if step.tile == target { kind } else { ThreatKind::Vision });
                if !threats.iter().any(|other| other.kind == threat.kind && self.is_same_stack(other, &threat)) {
                    threats.push(threat);
                }
            }
            let mut found = threats[known..].iter().filter(|threat| threat.kind == kind).peekable();
            if found.peek().is_none() {
                break;
            }
            for threat in found {
                let places = self.places_of(threat);
                origins.retain(|origin| !(places.contains(origin.tile) && origin.army == threat.army));
                if !threat.hidden {
                    board.to_mut()[threat.stack] = self.board[threat.stack].with_army(1);
                }
            }
        }
        threats.sort_by_key(urgency);
        threats
    }

    fn threat(&self, march: &March, step: &Step, kind: ThreatKind) -> Threat {
        let (board, path, start) = (self.board, march.path(step), march.start_of(step));
        let picked_up = path.tiles().iter().filter(|&&tile| board[tile].owner() == Some(step.seat));
        let (stack, army) = picked_up
            .map(|&tile| (tile, board.army(tile)))
            .fold((start.tile, start.army), |largest, next| if next.1 > largest.1 { next } else { largest });
        Threat {
            kind,
            seat: step.seat,
            stack,
            army,
            arrival: board.turn().saturating_add(step.turn),
            short_by: step.army,
            hidden: !board.is_enemy(stack) || board.army(stack) != army,
            path,
        }
    }

    fn is_same_stack(&self, one: &Threat, other: &Threat) -> bool {
        one.army == other.army
            && (one.stack == other.stack || other.hidden && self.places_of(one).contains(other.stack))
    }

    /// Every tile on which the stack of `threat` may be.
    fn places_of(&self, threat: &Threat) -> TileSet {
        let mut candidates = self.hidden.iter().filter(|_| threat.hidden);
        let source = candidates.find(|stack| stack.army == threat.army && stack.tiles.contains(threat.stack));
        source.map_or_else(|| TileSet::from_iter([threat.stack]), |stack| stack.tiles)
    }
}

fn urgency(threat: &Threat) -> impl Ord + use<> {
    (threat.kind, threat.arrival, Reverse(threat.short_by))
}
