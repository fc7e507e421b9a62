//! A small gzipped file that unpacks past a limit, given to each input while memory is capped.

use std::fs;
use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Finished, Shell, finish};

const MEMORY_KIB: u32 = 400_000;

/// Writes 1,025 MiB of blank lines in about 1 MiB. Nothing is wrong with any line, so only the size can be refused.
fn write_bomb(shell: &Shell, name: &str) {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&vec![b'\n'; 1 << 20]).unwrap();
    fs::write(shell.folder().join(name), packer.finish().unwrap().repeat(1025)).unwrap();
}

#[track_caller]
fn assert_refused_in_little_memory(line: &str, file: &str, limit: &str) {
    let shell = Shell::new();
    write_bomb(&shell, file);
    let script = format!("ulimit -v {MEMORY_KIB} && exec \"$0\" {line}");
    let mut capped = Command::new("sh");
    capped.args(["-c", &script, env!("CARGO_BIN_EXE_generals")]).current_dir(shell.folder());
    let Finished { code, stderr, .. } = finish(&mut capped);
    assert_eq!((code, stderr), (Some(1), format!("error: {file}: past the limit of {limit}\n")), "{line}");
}

#[test]
fn a_small_file_is_refused_at_four_mebibytes() {
    assert_refused_in_little_memory("play human:params=bomb", "bomb", "4 MiB");
    assert_refused_in_little_memory("tune --jobs 1 --out best.toml", "best.toml.state", "4 MiB");
}

#[test]
#[ignore = "unpacks a gibibyte for each command"]
fn any_other_input_is_refused_at_a_gibibyte() {
    for line in [
        "show bomb",
        "verify bomb",
        "view bomb --out page.html",
        "report bomb",
        "gather bomb",
        "play --maps bomb",
        "match random random --jobs 1 --results bomb",
    ] {
        assert_refused_in_little_memory(line, "bomb", "1 GiB");
    }
}
