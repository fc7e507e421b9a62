//! The results of a match or a tournament, as text and as JSON. Neither holds a time, so equal games print alike.

use std::io::{self, Write};

use generals_arena::stats::{Decision, Estimate, Sprt};
use generals_arena::{Meeting, Standings, Totals};
use serde_json::{Value, json};

use super::{counted, describe, note, percent, table};

pub(crate) fn write(out: &mut dyn Write, standings: &Standings, sprt: Option<Sprt>) -> io::Result<()> {
    let settings = standings.settings();
    let (variant, release, seed) = (settings.variant, settings.release, settings.seed);
    let games = counted(standings.games(), "game");
    let loss = settings.chat_loss_percent.map(|percent| format!(", {percent}% of chat lost")).unwrap_or_default();
    let conditions = format!("{games} of {variant} under league {release}, seed {seed}{loss}");
    if let (Meeting::Match, [player, opponent], [totals, _]) =
        (settings.meeting, &settings.players[..], standings.totals())
    {
        writeln!(out, "{player} against {opponent}: {conditions}")?;
        table(out, match_rows(standings, totals, sprt))
    } else {
        writeln!(out, "Tournament: {conditions}")?;
        table(out, tournament_rows(standings))
    }
}

pub(crate) fn to_json(standings: &Standings, sprt: Option<Sprt>) -> Value {
    let mut json = if let (Meeting::Match, [totals, opponent]) = (standings.settings().meeting, standings.totals()) {
        let mut json = totals_json(totals);
        json["sets"] = json!(standings.set_scores().counts());
        json["paired_score"] = json!(standings.score());
        json["elo"] = json!(standings.score().to_elo());
        json["opponent_faults"] = json!(opponent.faults);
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
    json["turns"] = json!(standings.turns());
    json["fingerprint"] = json!(format!("{:08x}", standings.fingerprint()));
    json["settings"] = json!(standings.settings());
    json
}

/// Tells each player's faults by cause, with the first of each.
pub(crate) fn note_faults(standings: &Standings) {
    for (player, totals) in standings.settings().players.iter().zip(standings.totals()) {
        for (cause, total) in &totals.faults {
            let (games, first) = (counted(total.games, "game"), describe(&total.first));
            note(format_args!("{player}: {cause} in {games}, first in game {}, {first}", total.first_game));
        }
    }
}

pub(crate) fn elo(elo: Estimate) -> String {
    let signed = |elo: f64| format!("{:+}", elo.round() + 0.0);
    match (elo.low.is_finite(), elo.high.is_finite()) {
        (true, true) => format!("{} ± {:.0}", signed(elo.value), elo.margin()),
        (true, false) => format!("over {}", signed(elo.low)),
        (false, true) => format!("under {}", signed(elo.high)),
        (false, false) => "unknown".to_owned(),
    }
}

fn match_rows(standings: &Standings, totals: &Totals, sprt: Option<Sprt>) -> Vec<String> {
    let (score, scores) = (standings.score(), standings.set_scores());
    let mut rows = vec![
        format!("Result\t{} won, {} drawn, {} lost", totals.wins, totals.draws, totals.losses),
        format!("Score\t{} (95% interval: {} to {})", percent(score.value), percent(score.low), percent(score.high)),
        format!("Elo\t{}", elo(score.to_elo())),
    ];
    if standings.settings().sides == 2 {
        rows.push(format!("Pairs\t{:?} with 0, ½, 1, 1½ and 2 wins", scores.counts()));
    } else {
        let (place, league_score) = (totals.mean_placement(), totals.league_score());
        rows.push(format!("Place\t{place:.2} of {}, league score {league_score:+.3}", standings.settings().sides));
    }
    if standings.unpaired_games() > 0 {
        let games = counted(standings.unpaired_games(), "game");
        rows.push(format!("\tThe score leaves out {games} on a map that was not played from every seat."));
    }
    if let Some(sprt) = sprt {
        let verdict = match sprt.decide(&scores) {
            Some(Decision::Passed) => "passed",
            Some(Decision::Failed) => "failed",
            None => "undecided",
        };
        rows.push(format!("SPRT\t{sprt} {verdict}: LLR {:.2} of ±{:.2}", sprt.llr(&scores), sprt.threshold()));
    }
    let mean_turns = standings.turns() / standings.games().max(1);
    rows.push(format!("Games\t{mean_turns} turns on average, fingerprint {:08x}", standings.fingerprint()));
    rows
}

/// The players by rating, each with its score against each other.
fn tournament_rows(standings: &Standings) -> Vec<String> {
    let ranking = ranking(standings);
    let has_places = standings.settings().sides > 2;
    let mut heads = ["#", "Player", "Elo", "Score", "Won", "Drawn", "Lost"].map(str::to_owned).to_vec();
    heads.extend(has_places.then(|| "Place\tLeague score".to_owned()));
    heads.extend((1..=ranking.len()).map(|rank| format!("v {rank}")));
    let row = |(rank, &(player, rating)): (usize, &(usize, Estimate))| {
        let (name, totals) = (&standings.settings().players[player], &standings.totals()[player]);
        let mut cells = vec![rank.to_string(), name.to_string(), elo(rating), percent(totals.score())];
        cells.extend([totals.wins, totals.draws, totals.losses].map(|count| count.to_string()));
        cells.extend(has_places.then(|| format!("{:.2}\t{:+.3}", totals.mean_placement(), totals.league_score())));
        let against = ranking.iter().map(|&(opponent, _)| standings.ratings().score(player, opponent));
        cells.extend(against.map(|score| score.map_or_else(|| "-".to_owned(), percent)));
        cells.join("\t")
    };
    std::iter::once(heads.join("\t")).chain((1..).zip(&ranking).map(row)).collect()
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
        "score": totals.score(),
        "mean_placement": totals.mean_placement(),
        "league_score": totals.league_score(),
        "faults": totals.faults,
    })
}
