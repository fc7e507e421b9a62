//! Replays that are very long, or made to be costly, read while memory is capped.

use std::fs;
use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Finished, Shell, finish};

const MEMORY_KIB: u32 = 256 << 10;

fn capped(shell: &Shell, line: &str) -> Finished {
    let script = format!("ulimit -v {MEMORY_KIB} && exec \"$0\" {line}");
    finish(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_generals")]).current_dir(shell.folder()))
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
#[ignore = "unpacks 300 MiB for each file"]
fn a_file_larger_than_memory_is_refused_by_the_limit_that_it_passes() {
    let shell = Shell::new();
    let league = r#"{"format":"generals-coworld","version":2,"#;
    let first_frame = r#"{"turn":0,"type_grid":[[4,4]],"owner_grid":[[1,2]],"army_grid":[[1,1]]},"#;
    for (opening, filling, limit) in [
        ("POLYWORLDREPLAY".to_owned(), "\0", "64 MiB"),
        (format!(r#"{league}"frames":[{first_frame}"#), r#"{"turn":0,"grid_delta":[]},"#, "50002 turns"),
        (format!(r#"{league}"result":["#), "0,", "16 MiB"),
        (format!(r#"{league}"players":["#), r#""","#, "16 MiB"),
        (format!(r#"{league}"unknown":"#), "[", "100 levels"),
        (r#"{"mapWidth":9,"moves":["#.to_owned(), "[0,0,1,0,0],", "800032 moves"),
        (r#"{"mapWidth":9,"usernames":[""#.to_owned(), "x", "16 MiB"),
        ("[18,".to_owned(), " ", "32 MiB"),
    ] {
        let mebibyte = gzip(&filling.repeat((1 << 20) / filling.len()));
        fs::write(shell.folder().join("replay"), [gzip(&opening), mebibyte.repeat(300)].concat()).unwrap();
        let Finished { code, stderr, .. } = capped(&shell, "verify replay");
        assert!(code == Some(1) && stderr.contains(&format!("past the limit of {limit}")), "{opening}: {stderr}");
    }
}

#[test]
#[ignore = "plays 50,000 turns for each command"]
fn a_game_of_50_000_turns_with_eight_seats_opens() {
    // Each general has a row to itself, and shuttles half of its army to the next tile and back.
    let shuttle = |(turn, seat): (usize, usize)| [seat, 30 * seat + turn % 2, 30 * seat + 1 - turn % 2, 1, turn];
    let moves: Vec<_> = (100..50_000).flat_map(|turn| (0..8).map(move |seat| (turn, seat))).map(shuttle).collect();
    let (names, generals) = (["bot"; 8], [0, 1, 2, 3, 4, 5, 6, 7].map(|seat| 30 * seat));
    let shell = Shell::new();
    shell.write("long", &format!(r#"[18, "", 30, 30, {names:?}, null, [], [], {generals:?}, [], {moves:?}]"#));
    assert!(capped(&shell, "verify long").stdout.starts_with("long: 50000 turns agree"));
    for command in ["show", "report", "view --out page.html"] {
        let Finished { code, stderr, .. } = capped(&shell, &format!("{command} long"));
        assert_eq!((code, &*stderr), (Some(0), ""), "{command}");
    }
}
