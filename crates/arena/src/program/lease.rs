//! A process for one game: a new one, or one that has offered to play again.

use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use generals_files::Output;
use generals_softmax::{EXPLAIN_VARIABLE, URL_VARIABLE};

use super::process::{EXIT_GRACE, Process};
use super::stderr::StderrReader;
use super::{Program, Protocol};
use crate::fault::{Fault, FaultLog};

/// The processes of one player that wait for their next game. They end with it.
#[derive(Default)]
pub(super) struct IdleProcesses(Mutex<Vec<(Launch, Process)>>);

/// All that a process is told only when it starts.
#[derive(PartialEq)]
struct Launch {
    arguments: Vec<String>,
    explain: bool,
}

pub(crate) struct Lease {
    pub(crate) process: Process,
    pub(crate) program: Program,
    launch: Launch,
    /// What starts a new process for this game, if this one is from an earlier game and may have been on its way out.
    spare: Option<Command>,
}

impl Lease {
    /// A process that is ready for the game of `seed`, which it finds at `url` or else on its standard input.
    pub(crate) fn take(
        program: &Program,
        seed: u64,
        url: Option<&str>,
        explain: bool,
        log: Option<Output>,
    ) -> io::Result<Self> {
        let launch = Launch { arguments: program.filled_arguments(), explain };
        let command = command(program, &launch, seed, url);
        let (process, spare) = if let Some(process) = program.idle.take(&launch) {
            process.stderr.redirect(log, explain);
            _ = process.send(url.map_or_else(|| format!("next {seed}\n"), |url| format!("next {seed} {url}\n")));
            (process, Some(command))
        } else {
            (Process::start(command, url.is_none(), StderrReader::open(log, explain)?)?, None)
        };
        Ok(Self { process, program: program.clone(), launch, spare })
    }

    /// Starts a new process in place of one from an earlier game, and tells whether it did. It is for a bot that has
    /// exited before taking any part in this game, which is no fault.
    pub(crate) fn renew(&mut self) -> bool {
        let Some(command) = self.spare.take() else { return false };
        let start = || {
            let stderr = StderrReader::open(None, self.launch.explain)?;
            self.process.stderr.hand_log_to(&stderr);
            Process::start(command, self.program.protocol == Protocol::Stdio, stderr)
        };
        start().map(|process| self.process = process).is_ok()
    }

    /// The faults of this game: those in `log`, and any that the bot reported. The process is kept if it `plays_again`.
    pub(crate) fn end(self, log: FaultLog, plays_again: bool) -> Vec<Fault> {
        let faults = self.process.stderr.faults(log);
        if plays_again {
            self.program.idle.lock().push((self.launch, self.process));
        }
        faults
    }
}

fn command(program: &Program, launch: &Launch, seed: u64, url: Option<&str>) -> Command {
    let mut command = Command::new(&program.path);
    command.args(launch.arguments.iter().map(|argument| argument.replace("{seed}", &seed.to_string())));
    command.env_remove(EXPLAIN_VARIABLE).envs(launch.explain.then_some((EXPLAIN_VARIABLE, "1")));
    command.envs(url.map(|url| (URL_VARIABLE, url)));
    if let Some(folder) = &program.folder {
        command.current_dir(folder);
    }
    command
}

impl IdleProcesses {
    /// A living process of `launch`. If there is none the oldest ends, so that tuning does not pile them up.
    fn take(&self, launch: &Launch) -> Option<Process> {
        let mut idle = self.lock();
        idle.retain_mut(|(_, process)| process.exit_within(Duration::ZERO).is_none());
        if let Some(index) = idle.iter().rposition(|(other, _)| other == launch) {
            return Some(idle.remove(index).1);
        }
        let (_, mut oldest) = (!idle.is_empty()).then(|| idle.remove(0))?;
        drop(idle);
        oldest.stop(EXIT_GRACE);
        None
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(Launch, Process)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for IdleProcesses {
    fn drop(&mut self) {
        let mut idle = self.lock();
        idle.iter_mut().for_each(|(_, process)| process.close_input());
        idle.iter_mut().for_each(|(_, process)| process.stop(EXIT_GRACE));
    }
}

impl fmt::Debug for IdleProcesses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdleProcesses").finish_non_exhaustive()
    }
}
