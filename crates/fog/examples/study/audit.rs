//! Every bound and estimate against the truth, on every turn.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use generals_fog::{Belief, Method, Opponent};
use generals_game::Game;
use generals_map::{Army, Terrain};

use crate::Mean;
use crate::record::Record;

/// The dearer measures are taken on one turn in this many.
const LAND_PERIOD: u32 = 23;

/// Means by name, for games of two seats and of more.
#[derive(Default)]
struct Audit {
    means: BTreeMap<&'static str, [Mean; 2]>,
    column: usize,
    broken_bounds: u64,
}

pub(crate) fn run(records: &[Record]) -> Result<()> {
    let mut audit = Audit::default();
    for record in records {
        audit.column = usize::from(record.variant.seat_count() > 2);
        record.replay(Method::default(), |game, belief| {
            let broken_before = audit.broken_bounds;
            for opponent in belief.opponents() {
                audit.check_armies(opponent, belief, game);
                audit.check_move(opponent, game, record);
                if game.turn() % LAND_PERIOD == 0 {
                    audit.check_land(opponent, belief, game);
                }
            }
            if audit.broken_bounds > broken_before {
                eprintln!(
                    "a bound broke for {:?} on turn {} of seed {}",
                    belief.board().viewer(),
                    game.turn(),
                    record.seed
                );
            }
            audit.broken_bounds == broken_before
        });
    }
    println!("| Mean over the turns of {} games | Two seats | More |\n|---|---|---|", records.len());
    for (name, means) in audit.means {
        let [duel, ffa] = means.map(|mean| if mean.count > 0 { format!("{:.4}", mean.get()) } else { String::new() });
        println!("| {name} | {duel} | {ffa} |");
    }
    ensure!(audit.broken_bounds == 0, "bounds broke {} times", audit.broken_bounds);
    Ok(())
}

impl Audit {
    fn add(&mut self, name: &'static str, value: impl Into<f64>) {
        self.means.entry(name).or_default()[self.column].add(value);
    }

    fn must_hold(&mut self, name: &'static str, holds: bool) {
        self.add(name, holds);
        self.broken_bounds += u64::from(!holds);
    }

    fn check_armies(&mut self, opponent: Opponent<'_>, belief: &Belief, game: &Game) {
        let truth = game.board();
        let land = truth.land(opponent.seat());
        let Some(general) = truth.general(opponent.seat()) else { return };
        let castles = land.iter().filter(|&tile| truth[tile].terrain() == Terrain::Castle).count();
        let largest = (land - *belief.visible()).iter().map(|tile| truth.army(tile)).max().unwrap_or(0);
        let whole_spare = opponent.score().army - Army::from(opponent.score().land);
        let excess = |estimate: Army| (estimate - largest) as f64;

        self.must_hold("general: share still possible", opponent.possible_generals().contains(general));
        self.must_hold("worst stack: share not below the truth", opponent.worst_stack() >= largest);
        self.add("castle count: share right", opponent.castles() as usize == castles);
        self.add("stack: true largest in fog", largest as f64);
        self.add("stack: excess of the worst", excess(opponent.worst_stack()));
        self.add("stack: excess of the hidden spare army", excess(opponent.hidden_spare() + 1));
        self.add("stack: excess of the whole spare army", excess(whole_spare + 1));
        self.add("stack: excess of the likely", excess(opponent.likely_stack()));
        self.add("stack: error of the likely", excess(opponent.likely_stack()).abs());
        self.add("garrison: true", truth.army(general) as f64);
        self.add("garrison: excess", (opponent.garrison() - truth.army(general)) as f64);
        self.add("garrison: error", (opponent.garrison() - truth.army(general)).abs() as f64);
    }

    fn check_move(&mut self, opponent: Opponent<'_>, game: &Game, record: &Record) {
        let Some(seen) = opponent.last_move().filter(|seen| seen.turn == game.turn()) else { return };
        let played = record.actions[seen.turn as usize - 1].get(opponent.seat().index());
        let fits = played
            .and_then(|action| action.as_move())
            .is_some_and(|mv| seen.from.is_none_or(|from| from == mv.from) && seen.to.is_none_or(|to| to == mv.to()));
        self.add("seen move: share right", fits);
    }

    fn check_land(&mut self, opponent: Opponent<'_>, belief: &Belief, game: &Game) {
        let hidden = game.board().land(opponent.seat()) - *belief.visible();
        let (chances, likely) = (opponent.land_chances(), belief.likely_board());
        let miss = |(tile, &chance): (_, &f32)| (f32::from(hidden.contains(tile)) - chance).powi(2);
        let in_fog = chances.entries().filter(|&(tile, _)| !belief.visible().contains(tile));
        self.add("hidden land: squared error of the chances, summed", in_fog.map(miss).sum::<f32>());
        for tile in &hidden {
            self.add("hidden land: share on the likely board", likely[tile].owner() == Some(opponent.seat()));
        }
    }
}
