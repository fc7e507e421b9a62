//! Files that are no replay, or are past a limit.

use generals_replay::Replay;

use crate::{Folder, assert_refused, load, our_json};

#[test]
fn what_is_no_replay_is_refused_as_such() {
    for (contents, cause) in [
        (String::new(), "the file is empty"),
        ("<Error><Code>NoSuchKey</Code></Error>".to_owned(), "not a replay of any known format"),
        ("6 games\n".to_owned(), r#"it begins "6 games\n""#),
        (r#"{"episodes": []}"#.to_owned(), "this JSON is not a replay"),
        (our_json().repeat(2), "line 2: more follows the JSON"),
    ] {
        assert_refused(load(contents), cause);
    }
}

#[test]
fn nesting_has_a_limit_even_in_a_field_that_is_not_read() {
    let nested = |depth: usize| format!("{}\"]\\\"[\"{}", "[".repeat(depth), "]".repeat(depth));
    let with = |depth: usize| load(our_json().replacen('{', &format!(r#"{{"extra":{},"#, nested(depth)), 1));
    assert_eq!(with(99).unwrap().verify(), Ok(()));
    assert_refused(with(100), "nested past the limit of 100 levels");
    assert_refused(load(format!("[18,{}]", nested(100))), "nested past the limit of 100 levels");
}

#[test]
#[ignore = "slow"]
fn a_list_is_refused_at_the_entry_that_takes_it_past_its_limit() {
    let frame = r#"{"turn":0,"type_grid":[[4,4]],"owner_grid":[[1,2]],"army_grid":[[1,1]]},"#;
    // Each text breaks off, which a reader that got as far would give as the cause.
    for (opening, entry, count, cause) in [
        (
            r#"{"format":"generals-replay","version":1,"turns":["#,
            r#"{"actions":[],"checksum":0},"#,
            50_003,
            "50002 turns",
        ),
        (r#"{"format":"generals-coworld","version":2,"turns":["#, r#"{"actions":[]},"#, 50_003, "50002 turns"),
        (r#"{"format":"generals-coworld","version":2,"frames":["#, frame, 50_004, "50002 turns"),
        (r#"{"mapWidth":3,"moves":["#, "[0,0,0,0,0],", 800_033, "800032 moves"),
    ] {
        assert_refused(load(opening.to_owned() + &entry.repeat(count)), &format!("past the limit of {cause}"));
    }
}

#[test]
#[ignore = "slow"]
fn one_field_has_a_limit_but_a_long_list_of_turns_does_not() {
    let padding = " ".repeat(1 << 20);
    let text = our_json();
    assert_eq!(load(text.replacen(r#"{"actions""#, &format!(r#"{padding}{{"actions""#), 17)).unwrap().verify(), Ok(()));
    let long_name = text.replacen("expander", &padding.repeat(17), 1);
    assert_refused(load(long_name), "one field or turn of the JSON is past the limit of 16 MiB");
}

#[test]
fn a_file_past_the_limit_of_its_format_is_refused() {
    let folder = Folder::new();
    for (opening, length, limit) in
        [(&b"{"[..], 1 << 30, "1 GiB"), (b"POLYWORLDREPLAY", 64 << 20, "64 MiB"), (b"\x36\x80", 12 << 20, "12 MiB")]
    {
        let path = folder.file("huge", opening);
        std::fs::File::options().append(true).open(&path).unwrap().set_len(length + 1).unwrap();
        assert_refused(Replay::load(&path), &format!("past the limit of {limit}"));
    }
}
