//! The `human` binary, run as a league or a person runs it.

mod explaining;
mod games;
mod generalsio;
mod habits;
mod options;
mod usage;

use std::process::{Command, Stdio};

/// The binary at fast effort.
fn human() -> Command {
    let mut command = bare_human();
    command.args(["--effort", "fast"]);
    command
}

/// The binary with every stream piped, and no URL, user id or choice of colour inherited.
fn bare_human() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_human"));
    command.env_remove(generals_softmax::URL_VARIABLE).env_remove("COGAMES_ENGINE_WS_URL");
    command.env_remove(generals_io::USER_ID_VARIABLE).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.env_remove("HUMAN_OPTIONS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
