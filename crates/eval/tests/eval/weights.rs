use generals_eval::net::Network;
use generals_eval::{Evaluator, Regime, Weights, WeightsError};

const HEADER: &str = "version = 1\nkind = \"evaluation\"\n";

fn opened(text: &str) -> Result<Weights, WeightsError> {
    Evaluator::default().weights().clone().with_toml(text)
}

#[test]
fn the_shipped_file_gives_every_weight_as_it_is_written() {
    assert_eq!(Evaluator::default().weights().to_toml(), include_str!("../../weights.toml"));
}

#[test]
fn a_file_of_version_1_opens_as_people_save_it() {
    let clean = format!("{HEADER}\n[castles]\narmy = [1, 2.5, -3, 4e0] # whole numbers too\n");
    assert_eq!(opened(&clean).unwrap().section(Regime::Castles)[..4], [1.0, 2.5, -3.0, 4.0]);
    assert_eq!(opened(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))), opened(&clean));
}

#[test]
fn the_second_releases_file_opens_whole_as_a_table() {
    let saved = include_str!("../fixtures/weights-v1.toml");
    let weights = opened(saved).unwrap();
    let rows = saved.lines().filter_map(|line| line.split_once("= [")?.1.strip_suffix(']'));
    let numbers: Vec<f32> = rows.flat_map(|row| row.split(',')).map(|it| it.trim().parse().unwrap()).collect();
    assert_eq!(Regime::ALL.iter().flat_map(|&regime| weights.section(regime)).copied().collect::<Vec<_>>(), numbers);
    assert!(weights.network(Regime::Duel, Evaluator::NETWORK).is_none());
}

#[test]
fn a_row_may_name_the_columns_that_are_not_zero() {
    let weights = opened(&format!("{HEADER}[duel]\narmy = {{ 'turn 300' = 2 }}")).unwrap();
    assert_eq!(weights.section(Regime::Duel)[..4], [0.0, 0.0, 2.0, 0.0]);
    assert_eq!(opened(&weights.to_toml()), Ok(weights));
}

#[test]
fn a_network_that_sections_share_is_written_once() {
    let mut weights = opened(HEADER).unwrap();
    weights.set_network(&[Regime::Duel, Regime::Teams], Evaluator::NETWORK, Network::new(Vec::new(), &[2]));
    weights.set_network(&[Regime::Castles], Evaluator::NETWORK, Network::new(Vec::new(), &[3]));
    let text = weights.to_toml();
    let tables: Vec<&str> = text.lines().filter(|line| line.starts_with("[networks")).collect();
    assert_eq!(tables, ["[networks.duel-teams.value]", "[networks.castles.value]"]);
    assert_eq!(opened(&text), Ok(weights));
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let body = |rest: &str| format!("{HEADER}[duel]\n{rest}");
    for (text, line, cause) in [
        (String::new(), 1, "version"),
        ("version = 3\nkind = \"evaluation\"\n[novel]".to_owned(), 1, "version 3"),
        ("version = 1\nkind = \"judge\"".to_owned(), 2, "\"judge\""),
        (format!("{HEADER}\n[dual]"), 4, "dual"),
        (body("amry = [1, 1, 1, 1]"), 4, "unknown term \"amry\""),
        (body("land = [1, 1, 1, 1]\narmy = [1, 1, 1]"), 5, "has 3 weights, and needs 4"),
        (body("army = { noon = 1 }"), 4, "unknown column \"noon\""),
        (body("[networks.dual]"), 4, "unknown section \"dual\""),
        (body("[networks.duel.value]\nhidden = []"), 4, "missing field"),
        (body("army = [1, nan, 1, 1]"), 4, "NaN"),
        (body("army = [1, 1e9, 1, 1]"), 4, "limit"),
        (body("army = [1, 'x', 1, 1]"), 4, "string"),
        (body("army = [1, 1, 1, 1]\narmy = [2, 2, 2, 2]"), 5, "duplicate"),
    ] {
        let error = opened(&text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error}");
    }
}
