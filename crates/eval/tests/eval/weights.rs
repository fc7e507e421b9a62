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
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let body = |rest: &str| format!("{HEADER}[duel]\n{rest}");
    for (text, line, cause) in [
        (String::new(), 1, "version"),
        ("version = 2\nkind = \"evaluation\"\n[novel]".to_owned(), 1, "version 2"),
        ("version = 1\nkind = \"judge\"".to_owned(), 2, "\"judge\""),
        (format!("{HEADER}\n[dual]"), 4, "dual"),
        (body("amry = [1, 1, 1, 1]"), 4, "unknown term \"amry\""),
        (body("land = [1, 1, 1, 1]\narmy = [1, 1, 1]"), 5, "has 3 weights, and needs 4"),
        (body("army = [1, nan, 1, 1]"), 4, "NaN"),
        (body("army = [1, 1e9, 1, 1]"), 4, "limit"),
        (body("army = [1, 'x', 1, 1]"), 4, "string"),
        (body("army = [1, 1, 1, 1]\narmy = [2, 2, 2, 2]"), 5, "duplicate"),
    ] {
        let error = opened(&text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error}");
    }
}
