//! Options that the caller brings.

use generals_map::{Size, Tile, TileSet};

use crate::field::{Layout, Spot};

/// Something else that the turns could be spent on, such as an interception or a castle.
///
/// ```
/// use generals_expand::{OutsideOption, RoundPlanner};
/// use generals_map::{Board, Budget, Tile};
///
/// let board: Board = ". a2 aG50 C40".parse()?;
/// let castle = [OutsideOption::new(7, 1, 10.0).using([Tile::new(0, 2), Tile::new(0, 3)])];
/// let plan = RoundPlanner::new(&board).turns(2).outside(&castle).solve(&mut Budget::new(20_000))?;
/// assert_eq!((plan.value(), plan.options()[0].outside_id()), (11.0, Some(7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct OutsideOption {
    pub(super) id: usize,
    pub(super) turns: u32,
    pub(super) value: f32,
    pub(super) tiles: TileSet,
    pub(super) group: Option<usize>,
}

impl OutsideOption {
    /// An option that takes `turns` and gives `value`. A plan names it by `id`, which is the caller's to choose.
    pub fn new(id: usize, turns: u32, value: f32) -> Self {
        Self { id, turns, value, tiles: TileSet::new(), group: None }
    }

    /// Adds tiles that no other option of the same plan may touch.
    pub fn using(mut self, tiles: impl IntoIterator<Item = Tile>) -> Self {
        self.tiles.extend(tiles);
        self
    }

    /// Puts the option in a group, of which a plan has at most one.
    pub fn in_group(self, group: usize) -> Self {
        Self { group: Some(group), ..self }
    }
}

/// An outside option as the search sees it.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub option: OutsideOption,
    /// The first offer of its group, which stands for the group.
    pub group: usize,
    pub spots: Vec<Spot>,
}

impl Offer {
    /// The offers among `options` that can be of use in `turns`, on a board of `size`.
    pub(super) fn list(options: &[OutsideOption], turns: u32, size: Size, layout: Layout) -> Vec<Self> {
        let mut offers: Vec<Self> = Vec::new();
        for option in options.iter().filter(|option| option.turns <= turns && option.value > 0.0) {
            let sibling = offers.iter().position(|other| option.group.is_some() && other.option.group == option.group);
            let spots = option.tiles.iter().filter(|&tile| size.contains(tile)).map(|tile| layout.spot(tile)).collect();
            offers.push(Self { option: option.clone(), group: sibling.unwrap_or(offers.len()), spots });
        }
        offers
    }
}
