//! The `generals` program, run as a person would run it.

mod browser;
mod contests;
#[cfg(unix)]
mod earlier;
mod fitting;
mod gathering;
mod habits;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod outputs;
#[cfg(unix)]
mod outside;
mod positions;
mod reading;
#[cfg(unix)]
mod releases;
mod replays;
mod reviewing;
mod serving;
mod tuning;
mod viewing;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder in which to run the program.
struct Shell(TempDir);

struct Finished {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Shell {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder().join(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_generals"));
        command.args(shlex::split(line).unwrap()).current_dir(self.folder());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, line: &str) -> Finished {
        finish(&mut self.command(line))
    }

    #[track_caller]
    fn succeed(&self, line: &str) -> String {
        let Finished { code, stdout, stderr } = self.run(line);
        assert_eq!(code, Some(0), "{line}: {stderr}");
        stdout
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn fail(&self, line: &str, expected_code: i32, cause: &str) {
        let Finished { code, stdout, stderr } = self.run(line);
        assert_eq!((code, &*stdout), (Some(expected_code), ""), "{line}: {stderr}");
        assert!(stderr.contains(cause), "{line}: {stderr}");
    }
}

fn finish(command: &mut Command) -> Finished {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { code: output.status.code(), stdout, stderr }
}
