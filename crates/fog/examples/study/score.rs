//! The error and log loss at 0, 50 and 100 turns after first contact, while the general is unseen.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use generals_fog::{Method, Opponent};
use generals_map::Board;

use crate::Mean;
use crate::record::Record;

const REGION: f32 = 0.9;

#[derive(Clone, Copy, Default)]
struct Scores {
    error: Mean,
    log_loss: Mean,
    in_region: Mean,
    region_mass: Mean,
}

impl Scores {
    fn add(&mut self, opponent: Opponent<'_>, truth: &Board) {
        let Some(general) = truth.general(opponent.seat()) else { return };
        let walks = truth.distances_from([general]);
        let longest = walks.reached().last().and_then(|&tile| walks.to(tile));
        let (posterior, region) = (opponent.posterior(), opponent.posterior().region(REGION));
        self.error.add(opponent.guess().and_then(|guess| walks.to(guess)).or(longest).unwrap_or(0));
        self.log_loss.add(-posterior.probability(general).ln());
        self.in_region.add(region.contains(general));
        self.region_mass.add(posterior.within(&region));
    }
}

pub(crate) fn run(records: &[Record]) -> Result<()> {
    let mut groups: BTreeMap<String, [Scores; 2]> = BTreeMap::new();
    for record in records {
        for (column, method) in [Method::default(), Method::HeatMap].into_iter().enumerate() {
            record.replay(method, |game, belief| {
                let mut unseen = belief.opponents().filter(|opponent| opponent.general().is_none());
                for opponent in unseen.clone() {
                    let Some(age @ (0 | 50 | 100)) = opponent.first_contact().map(|turn| game.turn() - turn) else {
                        continue;
                    };
                    let style = format!("{} against {}", record.release, record.players[opponent.seat().index()]);
                    for group in ["all".into(), format!("contact + {age:3}"), format!("in {}", record.variant), style] {
                        groups.entry(group).or_default()[column].add(opponent, game.board());
                    }
                }
                unseen.next().is_some()
            });
        }
    }
    ensure!(!groups.is_empty(), "no seat in these games meets an opponent whose general it has not seen");
    println!("| Games | Samples | Error | Heat map's | Log loss | Heat map's | In the 90% region | Stated |");
    println!("|---|---|---|---|---|---|---|---|");
    for (group, [ours, heat]) in groups {
        let [error, heat_error, loss, heat_loss] =
            [ours.error, heat.error, ours.log_loss, heat.log_loss].map(Mean::get);
        let [held, stated] = [ours.in_region, ours.region_mass].map(|share| 100.0 * share.get());
        let samples = ours.error.count;
        println!(
            "| {group} | {samples} | {error:.2} | {heat_error:.2} | {loss:.2} | {heat_loss:.2} | {held:.1}% | {stated:.1}% |"
        );
    }
    Ok(())
}
