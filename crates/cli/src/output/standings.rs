//! The results of a match or a tournament, as text and as JSON. Neither holds a time, so equal games print alike.

use std::io::{self, Write};

use generals_arena::stats::{Decision, Estimate, Sprt};
use generals_arena::{Cause, Meeting, Standings, Totals};
use serde_json::{Value, json};

use super::{counted, note, percent, table};

pub(crate) fn write(out: &mut dyn Write, standings: &Standings, sprt: Option<Sprt>) -> io::Result<()> {
    let settings = standings.settings();
    let (variant, release, seed) = (settings.variant, settings.release, settings.seed);
    let games = counted(standings.games(), "game");
    let loss = settings.chat_loss_percent.map(|percent| format!(", {percent}% of chat lost")).unwrap_or_default();
    let conditions = format!("{games} of {variant} under league {release}, seed {seed}{loss}");
    match (settings.meeting, &settings.players[..]) {
        (Meeting::Match, [player, opponent]) => writeln!(out, "{player} against {opponent}: {conditions}")?,
        (Meeting::Field, [player, opponent, field @ ..]) => {
            let field = field.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            writeln!(out, "{player} against {opponent} in a field of {field}: {conditions}")?;
        }
        _ => {
            writeln!(out, "Tournament: {conditions}")?;
            table(out, tournament_rows(standings))?;
            return table(out, repeats_row(standings).into_iter().chain(errors_row(standings)));
        }
    }
    table(out, match_rows(standings, sprt))
}

pub(crate) fn to_json(standings: &Standings, sprt: Option<Sprt>) -> Value {
    let meeting = standings.settings().meeting;
    let mut json =
        if let (Meeting::Match | Meeting::Field, [totals, opponent, field @ ..]) = (meeting, standings.totals()) {
            let mut json = totals_json(totals);
            let score = score_of(standings);
            json["paired_score"] = json!(score);
            json["elo"] = json!(score.map(Estimate::to_elo));
            json["opponent_faults"] = json!(opponent.faults);
            json["opponent_forfeits"] = json!(opponent.forfeits);
            if meeting == Meeting::Field {
                json["opponent"] = totals_json(opponent);
                json["field"] = field.iter().map(totals_json).collect();
                json["league_lead"] = json!(score.map(|_| standings.league_lead()));
            } else {
                json["sets"] = json!(standings.set_scores().counts());
            }
            if let Some(sprt) = sprt {
                let scores = standings.set_scores();
                json["sprt"] = json!({"bounds": sprt, "llr": sprt.llr(&scores), "decision": sprt.decide(&scores)});
            }
            json
        } else {
            let player_json = |(player, rating): (usize, Estimate)| {
                let mut json = totals_json(&standings.totals()[player]);
                json["name"] = json!(standings.settings().players[player].name);
                json["elo"] = json!(rating);
                json
            };
            json!({"players": ranking(standings).into_iter().map(player_json).collect::<Vec<_>>()})
        };
    json["games"] = json!(standings.games());
    json["repeated_games"] = json!(standings.repeated_games());
    json["turns"] = json!(standings.turns());
    json["fingerprint"] = json!(format!("{:08x}", standings.fingerprint()));
    json["settings"] = json!(standings.settings());
    json
}

/// Tells each player's faults by cause, with the first of each.
pub(crate) fn note_faults(standings: &Standings) {
    for (player, totals) in standings.settings().players.iter().zip(standings.totals()) {
        for (cause, total) in &totals.faults {
            let (games, first) = (counted(total.games, "game"), &total.first);
            note(format_args!("{player}: {cause} in {games}, first in game {}, {first}", total.first_game));
        }
    }
}

pub(crate) fn elo(elo: Estimate) -> String {
    match (elo.low.is_finite(), elo.high.is_finite()) {
        (true, true) => format!("{} ± {:.0}", signed(elo.value), elo.margin()),
        (true, false) => format!("over {}", signed(elo.low)),
        (false, true) => format!("under {}", signed(elo.high)),
        (false, false) => "unknown".to_owned(),
    }
}

/// The first player's score, unless no set is complete.
fn score_of(standings: &Standings) -> Option<Estimate> {
    (standings.set_scores().sets() > 0).then(|| standings.score())
}

fn match_rows(standings: &Standings, sprt: Option<Sprt>) -> Vec<String> {
    let (settings, totals, scores) = (standings.settings(), standings.totals(), standings.set_scores());
    let result = |totals: &Totals| format!("{} won, {} drawn, {} lost", totals.wins, totals.draws, totals.losses);
    let place = |totals: &Totals| {
        format!("{:.2} of {}, league score {:+.3}", totals.mean_placement(), settings.sides, totals.league_score())
    };
    let is_in_field = settings.meeting == Meeting::Field;
    let mut rows = if is_in_field {
        let row = |(label, totals)| format!("{label}\t{}; place {}", result(totals), place(totals));
        ["A", "B"].into_iter().zip(totals).map(row).collect()
    } else {
        vec![format!("Result\t{}", result(&totals[0]))]
    };
    if let Some(score) = score_of(standings) {
        rows.push(if is_in_field {
            let Estimate { value, low, high, .. } = standings.league_lead();
            format!("Lead\t{value:+.3} in league score (95% interval: {low:+.3} to {high:+.3})")
        } else {
            format!("Score\t{} (95% interval: {} to {})", percent(score.value), percent(score.low), percent(score.high))
        });
        rows.push(format!("Elo\t{}", elo(score.to_elo())));
    } else {
        rows.push("Score\tunknown".to_owned());
    }
    if !is_in_field {
        rows.push(match settings.sides {
            2 => format!("Pairs\t{:?} with 0, ½, 1, 1½ and 2 wins", scores.counts()),
            _ => format!("Place\t{}", place(&totals[0])),
        });
    }
    if standings.unpaired_games() > 0 {
        let games = counted(standings.unpaired_games(), "game");
        rows.push(format!("\tThe score leaves out {games} of a set that is not complete."));
    }
    rows.extend(repeats_row(standings));
    if let Some(sprt) = sprt {
        let verdict = match sprt.decide(&scores) {
            Some(Decision::Passed) => "passed",
            Some(Decision::Failed) => "failed",
            None => "undecided",
        };
        rows.push(format!("SPRT\t{sprt} {verdict}: LLR {:.2} of ±{:.2}", sprt.llr(&scores), sprt.threshold()));
    }
    rows.extend(forfeits(standings).map(|forfeits| format!("Forfeits\t{forfeits}")));
    rows.extend(errors_row(standings));
    let mean_turns = standings.turns() / standings.games().max(1);
    rows.push(format!("Games\t{mean_turns} turns on average, fingerprint {:08x}", standings.fingerprint()));
    rows
}

fn repeats_row(standings: &Standings) -> Option<String> {
    let (repeats, games) = (standings.repeated_games(), standings.games());
    (repeats > 0).then(|| format!("Repeats\t{repeats} of {games} games repeat earlier ones, and add no evidence"))
}

/// Who reported how many errors, if anyone did. Each cost a turn, so the result says little of that bot's play.
fn errors_row(standings: &Standings) -> Option<String> {
    let players = standings.settings().players.iter().zip(standings.totals());
    let counts: Vec<String> = players
        .filter_map(|(player, totals)| Some(format!("{} by {player}", totals.faults.get(&Cause::Error)?.count)))
        .collect();
    (!counts.is_empty()).then(|| format!("Errors\t{}", counts.join("; ")))
}

/// Who forfeited how often, if anyone did.
fn forfeits(standings: &Standings) -> Option<String> {
    let players = standings.settings().players.iter().zip(standings.totals()).filter(|(_, totals)| totals.forfeits > 0);
    let counts: Vec<String> = players.map(|(player, totals)| format!("{} by {player}", totals.forfeits)).collect();
    (!counts.is_empty()).then(|| counts.join("; "))
}

/// The players by rating, each with its score against each other.
fn tournament_rows(standings: &Standings) -> Vec<String> {
    let ranking = ranking(standings);
    let has_places = standings.settings().sides > 2;
    let mut heads = ["#", "Player", "Elo", "Score", "Won", "Drawn", "Lost"].map(str::to_owned).to_vec();
    let has_forfeits = forfeits(standings).is_some();
    heads.extend(has_forfeits.then(|| "Forfeits".to_owned()));
    heads.extend(has_places.then(|| "Place\tLeague score".to_owned()));
    heads.extend((1..=ranking.len()).map(|rank| format!("v {rank}")));
    let row = |(rank, &(player, rating)): (usize, &(usize, Estimate))| {
        let (name, totals) = (&standings.settings().players[player], &standings.totals()[player]);
        let mut cells = vec![rank.to_string(), name.to_string(), rating_cell(rating), percent(totals.score())];
        cells.extend([totals.wins, totals.draws, totals.losses].map(|count| count.to_string()));
        cells.extend(has_forfeits.then(|| totals.forfeits.to_string()));
        cells.extend(has_places.then(|| format!("{:.2}\t{:+.3}", totals.mean_placement(), totals.league_score())));
        let against = ranking.iter().map(|&(opponent, _)| standings.ratings().score(player, opponent));
        cells.extend(against.map(|score| score.map_or_else(|| "-".to_owned(), percent)));
        cells.join("\t")
    };
    std::iter::once(heads.join("\t")).chain((1..).zip(&ranking).map(row)).collect()
}

/// The rating stands beside an open interval too, as the gap between two players may be well measured.
fn rating_cell(rating: Estimate) -> String {
    if rating.margin().is_finite() {
        return elo(rating);
    }
    let is_bounded = rating.low.is_finite() || rating.high.is_finite();
    format!("{} ({})", signed(rating.value), if is_bounded { elo(rating) } else { "unbounded".to_owned() })
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() + 0.0)
}

fn ranking(standings: &Standings) -> Vec<(usize, Estimate)> {
    let mut ranking: Vec<(usize, Estimate)> = standings.ratings().estimates().into_iter().enumerate().collect();
    ranking.sort_by(|(_, one), (_, other)| other.value.total_cmp(&one.value));
    ranking
}

fn totals_json(totals: &Totals) -> Value {
    json!({
        "wins": totals.wins,
        "draws": totals.draws,
        "losses": totals.losses,
        "forfeits": totals.forfeits,
        "score": totals.score(),
        "mean_placement": totals.mean_placement(),
        "league_score": totals.league_score(),
        "faults": totals.faults,
    })
}
