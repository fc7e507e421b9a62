//! The start of a generals.io game, and what in it the engine lacks.

use generals_game::Rules;
use generals_map::{Army, Board, Cell, MAX_ARMY, Size, Teams, Terrain, Tile};

use super::file::{File, TileNumber};

/// What a modifier changes.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Play,
    Sight,
    Nothing,
}

/// By number.
const MODIFIERS: [(&str, Effect); 12] = [
    ("Leapfrog", Effect::Play),
    // Its castles are in the file, and are refused there if the engine cannot hold them.
    ("City-State", Effect::Nothing),
    ("Misty Veil", Effect::Sight),
    ("Crystal Clear", Effect::Sight),
    ("Silent War", Effect::Sight),
    ("Defenseless", Effect::Play),
    ("Watchtower", Effect::Sight),
    ("Torus", Effect::Play),
    ("Fading Smog", Effect::Sight),
    ("Defection", Effect::Play),
    ("Slippery", Effect::Play),
    ("Chess Clock", Effect::Nothing),
];

impl File {
    /// The rules of the file's version. It says who left and when, so they put nobody out by themselves.
    pub(super) fn rules(&self) -> Result<Rules, String> {
        let mut rules = Rules::generals_io_at(self.version).ok_or_else(|| match self.version {
            0 => "the version is missing".to_owned(),
            version => format!("this is generals.io's version {version}, and the oldest that can be read is 5"),
        })?;
        rules.idle_check = false;
        let tiles = [
            ("swamps", !self.swamps.is_empty()),
            ("deserts", !self.deserts.is_empty()),
            ("tunnels", !self.tunnels.is_empty()),
            ("strongholds", !self.strongholds.is_empty()),
            ("castles with a negative army, as in City-State", self.city_armies.iter().any(|&army| army < 0)),
        ];
        match self.features(&tiles, Effect::Play) {
            Some(lacking) => Err(format!("this game has what the engine lacks: {lacking}")),
            None => Ok(rules),
        }
    }

    /// What makes the seats' views differ from the engine's, if anything does.
    pub(super) fn other_sight(&self) -> Option<String> {
        let tiles = [
            ("lights", !self.lights.is_empty()),
            ("lookouts", !self.lookouts.is_empty()),
            ("observatories", !self.observatories.is_empty()),
        ];
        self.features(&tiles, Effect::Sight)
    }

    /// Lists those of `tiles` that the game has, and its modifiers of `effect`. An unknown one may change play.
    fn features(&self, tiles: &[(&str, bool)], effect: Effect) -> Option<String> {
        let modifier = |&number: &u32| match MODIFIERS.get(number as usize) {
            Some(&(name, has)) => (has == effect).then(|| format!("the modifier {name}")),
            None => (effect == Effect::Play).then(|| format!("the unknown modifier {number}")),
        };
        let tiles = tiles.iter().filter(|&&(_, present)| present).map(|&(name, _)| name.to_owned());
        let features: Vec<String> = tiles.chain(self.modifiers.iter().filter_map(modifier)).collect();
        (!features.is_empty()).then(|| features.join(", "))
    }

    pub(super) fn board(&self) -> Result<Board, String> {
        let size = Size::new(self.map_height, self.map_width).map_err(|error| error.to_string())?;
        let mut board = Board::empty(size, self.teams()?);
        for &number in self.mountains.iter().chain(&*self.lookouts).chain(&*self.observatories) {
            board[tile(size, number)?] = Cell::MOUNTAIN;
        }
        garrison(&mut board, Terrain::Castle, &self.cities, &self.city_armies)?;
        garrison(&mut board, Terrain::Plain, &self.neutrals, &self.neutral_armies)?;
        for (seat, &number) in board.teams().seats().zip(&*self.generals) {
            let Some(tile) = number.map(|number| tile(size, number)).transpose()? else { continue };
            if board[tile].owner().is_some() {
                return Err(format!("two generals stand on {tile}"));
            }
            board[tile] = Cell::new(Terrain::General, Some(seat), 1);
        }
        Ok(board)
    }

    fn teams(&self) -> Result<Teams, String> {
        let (seats, names, labels) = (self.generals.len(), self.usernames.len(), self.teams.len());
        if names != seats {
            return Err(format!("there are {names} players, but {seats} generals"));
        }
        if labels != 0 && labels != seats {
            return Err(format!("there are {seats} players, but teams for {labels}"));
        }
        if labels == 0 { Teams::solo(seats) } else { Teams::labelled(&self.teams) }.map_err(|error| error.to_string())
    }
}

fn garrison(board: &mut Board, terrain: Terrain, tiles: &[TileNumber], armies: &[Army]) -> Result<(), String> {
    if tiles.len() != armies.len() {
        return Err(format!("there are {} garrisons for {} tiles", armies.len(), tiles.len()));
    }
    for (&number, &army) in tiles.iter().zip(armies) {
        let tile = tile(board.size(), number)?;
        if !(0..=MAX_ARMY).contains(&army) {
            return Err(format!("army {army} at {tile} is outside the limits of 0 to {MAX_ARMY}"));
        }
        board[tile] = Cell::new(terrain, None, army);
    }
    Ok(())
}

pub(super) fn tile(size: Size, number: TileNumber) -> Result<Tile, String> {
    size.tile_numbered(number).ok_or_else(|| format!("tile {number} is off the board of {size}"))
}
