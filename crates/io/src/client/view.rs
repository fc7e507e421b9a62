//! From updates to observations.

use generals_game::{Capture, MAX_TURNS, Observation, Score};
use generals_map::{Board, MAX_ARMY, Seat, SeatMap, Size, Teams, Terrain};

use super::setback::Setback;
use crate::patch;
use crate::wire::map::{self, MapError};
use crate::wire::{Countdown, Standing, Update};

/// The arrays that updates patch, and what no single update tells.
#[derive(Debug)]
pub(super) struct View {
    seat: Seat,
    teams: Teams,
    countdown: Countdown,
    map: Vec<i64>,
    castles: Vec<i64>,
    turn: u32,
    size: Option<Size>,
    fates: SeatMap<Fate>,
}

/// The scoreboard tells when a seat fell, and the chat to whom, in either order.
#[derive(Clone, Copy, Debug, Default)]
struct Fate {
    fell_on: Option<u32>,
    captor: Option<Seat>,
}

impl View {
    pub(super) fn new(seat: Seat, teams: Teams, countdown: Countdown) -> Self {
        let fates = SeatMap::filled(&teams, Fate::default());
        Self { seat, teams, countdown, map: Vec::new(), castles: Vec::new(), turn: 0, size: None, fates }
    }

    /// The size of the board, which comes with the first update.
    pub(super) fn size(&self) -> Option<Size> {
        self.size
    }

    pub(super) fn note_capture(&mut self, captor: Seat, victim: Seat) {
        self.fates[victim].captor = Some(captor);
    }

    /// After an error the arrays are beyond repair, as the server sends them whole only once.
    pub(super) fn apply(&mut self, update: &Update) -> Result<Observation, Setback> {
        if update.turn > MAX_TURNS {
            return Err(bad_update(format!("turn {} is past the limit of {MAX_TURNS}", update.turn)));
        }
        // The last update of a game may repeat a turn. After a gap, a patch is missing.
        if self.size.is_some() && !(self.turn..=self.turn + 1).contains(&update.turn) {
            return Err(bad_update(format!("turn {} cannot follow turn {}", update.turn, self.turn)));
        }
        if !patch::apply(&[], update.deserts_diff.as_deref().unwrap_or_default()).map_err(bad_update)?.is_empty() {
            return Err(Setback::Unsupported("the map has deserts".to_owned()));
        }
        self.map = patch::apply(&self.map, &update.map_diff).map_err(bad_update)?;
        self.castles = patch::apply(&self.castles, &update.cities_diff).map_err(bad_update)?;
        self.turn = update.turn;

        let mut observation = Observation::new(self.board(&update.generals)?);
        let mut told_kills = SeatMap::filled(&self.teams, None);
        for seat in self.teams.seats() {
            let standing = update.scores.iter().find(|standing| standing.seat == seat.index());
            let standing = standing.ok_or_else(|| bad_update(format!("seat {} has no score", seat.index())))?;
            observation.scores[seat] = score(standing, observation.board.size(), self.countdown)?;
            told_kills[seat] = standing.has_kill.as_bool();
            observation.inactivity_warning |= seat == self.seat && standing.warn_afk == true;
            if observation.scores[seat].eliminated {
                self.fates[seat].fell_on.get_or_insert(self.turn);
            }
        }
        for (victim, fate) in self.fates.entries() {
            if let Fate { fell_on: Some(turn), captor: Some(captor) } = *fate {
                observation.captures.push(Capture { turn, captor, victim });
            }
        }
        for (seat, score) in observation.scores.entries_mut() {
            let is_captor = || observation.captures.iter().any(|capture| capture.captor == seat);
            score.has_kill = told_kills[seat].unwrap_or_else(is_captor);
        }
        observation.captures.sort_by_key(|capture| capture.turn);
        Ok(observation)
    }

    fn board(&mut self, generals: &[Option<i64>]) -> Result<Board, Setback> {
        let mut cells = map::read(&self.map).map_err(|error| match error {
            MapError::Size(_) | MapError::Towers | MapError::Tunnels => Setback::Unsupported(error.to_string()),
            MapError::Length | MapError::Code(_) => bad_update(error),
        })?;
        let size = cells.size();
        if *self.size.get_or_insert(size) != size {
            return Err(bad_update("the board changed its size"));
        }
        for (seat, general) in self.teams.seats().zip(generals) {
            let general = general.and_then(|index| map::tile(size, index));
            if let Some(tile) = general.filter(|&tile| cells[tile].owner() == Some(seat)) {
                cells[tile] = cells[tile].with_terrain(Terrain::General);
            }
        }
        for &index in &self.castles {
            let tile = map::tile(size, index).ok_or_else(|| bad_update(format!("there is no tile {index}")))?;
            if matches!(cells[tile].terrain(), Terrain::Plain | Terrain::General) {
                cells[tile] = cells[tile].with_terrain(Terrain::Castle);
            }
        }
        let mut board = Board::new(cells, self.teams, self.seat).map_err(bad_update)?;
        board.set_turn(self.turn);
        Ok(board)
    }
}

fn score(standing: &Standing, size: Size, countdown: Countdown) -> Result<Score, Setback> {
    let (army, land, area) = (standing.total, standing.tiles, size.area() as i64);
    if army == -1 && land == -1 {
        return Err(Setback::Unsupported("the scoreboard is hidden".to_owned()));
    }
    if !(0..=area * MAX_ARMY).contains(&army) || !(0..=area).contains(&land) {
        return Err(bad_update(format!("no seat can have {army} army on {land} tiles")));
    }
    let mut score = Score::new(army, land as u32);
    score.eliminated = standing.dead == Some(true);
    let share_passed = standing.neutralize_in.as_f64().filter(|_| score.eliminated);
    score.neutral_in = share_passed.map(|share| countdown.turns_left(share)).filter(|&turns| turns > 0);
    Ok(score)
}

pub(super) fn bad_update(cause: impl std::fmt::Display) -> Setback {
    Setback::other(format!("a bad update: {cause}"))
}

#[cfg(test)]
mod tests {
    use generals_game::{Game, Rules};
    use generals_testkit::arbitrary::{board, seeded};
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::server::Screen;

    /// A game's first two updates for seat `a`, and the observation that the second stands for.
    fn updates(board: Board) -> (View, [Update; 2], Observation) {
        let countdown = Countdown::new(None);
        let view = View::new(Seat::A, *board.teams(), countdown);
        let mut screen = Screen::new(&board, Seat::A, 3, countdown);
        let mut game = Game::new(Rules::generals_io(), board);
        let first = screen.update(&game);
        game.step(&[]);
        (view, [first, screen.update(&game)], game.observe(Seat::A))
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn an_observation_survives_a_round_trip(board in board(3..=9, 2..=8, 1000)) {
            let (mut view, updates, expected) = updates(board);
            let mut receive = |update| view.apply(&serde_json::from_value(serde_json::json!(update)).unwrap()).unwrap();
            receive(&updates[0]);
            prop_assert_eq!(receive(&updates[1]), expected);
        }

        #[test]
        fn a_damaged_update_is_refused_or_gives_a_sound_observation(
            board in board(2..=4, 2..=3, 9),
            damage in vec((any::<Index>(), prop_oneof![4 => -8..20_i64, 1 => any::<i64>(), 1 => Just(i64::MAX)]), 1..4),
        ) {
            let (mut view, mut updates, _) = updates(board);
            for (place, value) in damage {
                let numbers = updates.iter_mut().flat_map(|update| {
                    let scores = update.scores.iter_mut().flat_map(|line| [&mut line.total, &mut line.tiles]);
                    let patches = update.map_diff.iter_mut().chain(&mut update.cities_diff);
                    patches.chain(update.generals.iter_mut().flatten()).chain(scores)
                });
                **place.get_mut(&mut numbers.collect::<Vec<_>>()) = value;
            }
            for seen in updates.iter().map_while(|update| view.apply(update).ok()) {
                let mut owners = seen.board.cells().as_slice().iter().filter_map(|cell| cell.owner());
                prop_assert!(owners.all(|owner| seen.scores.get(owner).is_some_and(|score| score.army >= 0)));
            }
        }
    }
}
