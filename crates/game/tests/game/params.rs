//! Parameter tables and their files.

use generals_game::{ParamError, ParamSpec};

generals_game::parameters! {
    /// A table to test with.
    struct Params {
        /// When to attack.
        launch_turn = 30.0, 10.0..=45.0;
        /// What risk is worth,
        /// over two lines.
        risk = -0.1, -1.0..=1.0;
    }
}

fn read(text: &str) -> Result<Params, ParamError> {
    Params::table().with_toml(text).map(|table| Params::from(&table))
}

#[test]
fn what_a_file_leaves_out_keeps_its_default() {
    assert_eq!(read(""), Ok(Params::default()));
    assert_eq!(read("risk = 1"), Ok(Params { launch_turn: 30.0, risk: 1.0 }));
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let saved = "\u{feff}# tuned\r\n\r\nversion = 1\r\n  launch_turn=2.5e1  # earlier\r\nrisk = 0.5";
    for saved in [
        saved,
        &saved.replace('\n', ""),
        &saved.replace(' ', "\u{a0}"),
        &saved.replace('\r', " \t\r").replace(' ', "\t"),
    ] {
        assert_eq!(read(saved), Ok(Params { launch_turn: 25.0, risk: 0.5 }), "{saved:?}");
    }
}

#[test]
fn a_written_file_has_a_version_and_explains_each_value() {
    let expected = "version = 1

# When to attack. From 10 to 45.
launch_turn = 30.0

# What risk is worth, over two lines. From -1 to 1.
risk = -0.1
";
    assert_eq!(Params::table().to_toml(), expected);
}

#[test]
fn a_written_file_reads_back_exactly() {
    for risk in [1.0 / 3.0, -1e-300, 1.0] {
        let mut table = Params::table();
        table.set("risk", risk).unwrap();
        assert_eq!(Params::table().with_toml(&table.to_toml()), Ok(table));
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (text, message) in [
        ("risk = 0\nlunch_turn = 20", r#"line 2: unknown parameter "lunch_turn"; the nearest is "launch_turn""#),
        ("\n\nlaunch_turn = 46", "line 3: launch_turn = 46 is outside its range of 10 to 45"),
        ("risk = nan", "line 1: risk = NaN is outside its range of -1 to 1"),
        ("risk = '0.5'", "line 1: risk must be a number"),
        ("novelty = 1\nversion = 2", "line 2: the file has version 2, and the newest known here is 1"),
        ("version = '1'", "line 1: version must be a whole number"),
        ("risk = 0\nrisk = 1", "line 2: duplicate key"),
    ] {
        assert_eq!(read(text).unwrap_err().to_string(), message);
    }
    assert!(matches!(read("\nrisk = 0,5"), Err(ParamError::OnLine(2, _))));
}

#[test]
fn a_refused_value_leaves_the_table_as_it_was() {
    let mut table = Params::table();
    assert!(table.set("risk", 1.5).is_err());
    assert_eq!(table, Params::table());
}

#[test]
#[should_panic(expected = "default is outside its range")]
fn a_default_must_be_within_its_range() {
    ParamSpec::new("risk", 2.0, -1.0, 1.0, "What risk is worth.");
}

mod sections {
    generals_game::parameters! {
        /// A table with a section.
        struct Params {
            /// When to attack.
            launch_turn = 30.0, 10.0..=45.0, ffa = 40.0;
            /// What risk is worth.
            risk = -0.1, -1.0..=1.0;
        }
    }

    fn in_ffa(text: &str) -> Result<Params, String> {
        let table = Params::table().with_toml(text).map_err(|error| error.to_string())?;
        Ok(Params::in_section(&table, "ffa"))
    }

    #[test]
    fn a_section_has_its_own_values_and_shares_the_rest() {
        assert_eq!(in_ffa("launch_turn = 11\nrisk = 1"), Ok(Params { launch_turn: 40.0, risk: 1.0 }));
        for text in ["[ffa]\nlaunch_turn = 12", "ffa.launch_turn = 12"] {
            assert_eq!(in_ffa(text), Ok(Params { launch_turn: 12.0, risk: -0.1 }));
            assert_eq!(Params::from(&Params::table().with_toml(text).unwrap()), Params::default());
        }
    }

    #[test]
    fn a_written_file_keeps_its_sections() {
        let table = Params::table().with_toml("[ffa]\nlaunch_turn = 12").unwrap();
        assert_eq!(Params::table().with_toml(&table.to_toml()), Ok(table));
    }

    #[test]
    fn a_mistake_in_a_section_is_named_with_its_line() {
        let refusal = |text| in_ffa(text).unwrap_err();
        assert!(refusal("[ffa]\n\nlaunch_turn = 46").starts_with("line 3: ffa.launch_turn = 46 is outside"));
        assert!(refusal("[fa]\nlaunch_turn = 20").ends_with("the nearest is \"ffa.launch_turn\""));
        assert_eq!(
            refusal("[ffa]\nrisk = 1"),
            r#"line 2: risk has no value of its own in the section "ffa"; set it outside any section"#
        );
    }
}

mod releases {
    generals_game::parameters! {
        /// A table that has changed since the fixture was saved.
        struct Params {
            /// When to attack.
            launch_turn = 30.0, 10.0..=45.0, castles = 35.0, ffa = 40.0;
            /// What risk is worth.
            risk = -0.1, -1.0..=1.0;
            /// How far to look.
            horizon = 10.0, 0.0..=2000.0;
            /// What sight is worth.
            scouting = 1.0, 0.0..=2.0;
            /// Added since.
            novelty = 7.0, 0.0..=9.0;
        }
        retired = ["patience", "ffa.risk"];
    }

    /// Never edit the fixture: it stands for the files that users have saved.
    #[test]
    fn a_stored_file_of_version_1_opens_whole() {
        let table = Params::table().with_toml(include_str!("../fixtures/params-v1.toml")).unwrap();
        let general = Params { launch_turn: 25.0, risk: -0.5, horizon: 1200.0, scouting: 0.25, novelty: 7.0 };
        assert_eq!(Params::from(&table), general);
        assert_eq!(Params::in_section(&table, "castles"), Params { launch_turn: 20.0, ..general });
        assert_eq!(Params::in_section(&table, "ffa"), Params { launch_turn: 45.0, ..general });
    }

    #[test]
    fn a_retired_parameter_cannot_be_set_by_name() {
        let refusal = Params::table().set("patience", 3.0).unwrap_err();
        assert_eq!(refusal.to_string(), "patience is retired and has no effect");
    }
}
