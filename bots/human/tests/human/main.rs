//! The `human` binary, run as a league or a person runs it.

mod games;
mod generalsio;
mod usage;

use std::process::{Command, Stdio};

/// The binary at fast effort, with every stream piped and no URL or user id inherited.
fn human() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_human"));
    command.args(["--effort", "fast"]).env_remove(generals_softmax::URL_VARIABLE).env_remove("COGAMES_ENGINE_WS_URL");
    command.env_remove(generals_io::USER_ID_VARIABLE);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
