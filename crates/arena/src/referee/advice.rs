//! What most likely ends each fault of an outside bot.

use crate::program::{Program, RUN_SCRIPT};

pub(super) const NO_FIRST_LINE: &str = "flush the output after each reply, or allow a slow start with --startup";
pub(super) const NO_ACTION: &str = "reply with kind, row, column, direction and split, or 1 0 0 0 0 to pass";
pub(super) const NO_FIRST_ACTION: &str =
    "reply with an action, or if the bot was still loading, allow for that with --startup";
pub(super) const REJECTED: &str = r#"reply with {"type":"action","turn":T,"action":[kind,row,col,direction,split]}"#;
pub(super) const NO_CONNECTION: &str = "connect to COWORLD_PLAYER_WS_URL, or allow a slow start with --startup";
pub(super) const NO_FIRST_MESSAGE: &str = "answer each observation, or allow a slow start with --startup";
pub(super) const SLOW_REPLY: &str = "think less, play fewer --jobs, or allow more with --deadline";
pub(super) const STRAY_LINE: &str =
    "the extra line was skipped, and replies are back in step; write such text to standard error";
pub(super) const SURPLUS_REPLY: &str =
    "wrote more replies than it was sent turns, so some may have been out of step; write one line a turn";

/// How a bot's `exit` is reported.
pub(super) fn of_exit(exit: &str, program: &Program, has_replied: bool) -> String {
    let is_from_kit = program.folder.is_none() && program.words().any(|word| word.ends_with(RUN_SCRIPT));
    match (has_replied, is_from_kit) {
        (true, _) => exit.to_owned(),
        (false, true) => format!("{exit}; to run an agent of the league's kit, name it as kit:FOLDER"),
        (false, false) => format!("{exit}; check that the command runs from this folder"),
    }
}
