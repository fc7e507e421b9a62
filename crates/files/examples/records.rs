//! Counts the JSON records in a file, which may be gzipped, pretty-printed or a pipe.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use generals_files::{FileError, Lines};
use serde::de::IgnoredAny;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: records FILE");
        return ExitCode::from(2);
    };
    match count_records(&path) {
        Ok(count) => {
            println!("Records: {count}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn count_records(path: &Path) -> Result<usize, FileError> {
    Lines::open(path)?.map(|line| line?.json::<IgnoredAny>().map(|_| 1)).sum()
}
