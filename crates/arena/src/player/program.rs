//! The command of an outside bot.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use generals_game::ParamTable;

use super::{Placeholder, Protocol};
use crate::FileError;
use crate::referee::Idle;

/// The scripts in the folder of an agent of the league's kit.
pub(crate) const RUN_SCRIPT: &str = "run.sh";
const BUILD_SCRIPT: &str = "build.sh";
/// The kit runs both with this, so they need not be executable.
const KIT_SHELL: &str = "bash";

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) protocol: Protocol,
    pub(crate) path: String,
    arguments: Vec<String>,
    /// Where it runs, if not here.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) placeholders: Vec<Placeholder>,
    /// A value for each placeholder.
    pub(super) values: ParamTable,
    pub(crate) idle: Arc<Idle>,
}

impl Program {
    pub(super) fn new(protocol: Protocol, path: &str, arguments: &[String]) -> Self {
        Self {
            protocol,
            path: path.to_owned(),
            arguments: arguments.to_vec(),
            folder: None,
            placeholders: Vec::new(),
            values: ParamTable::new(&[]),
            idle: Arc::default(),
        }
    }

    /// Builds the agent of the league's kit at `path`, which is its folder or its `run.sh`.
    pub(super) fn of_kit(path: &Path, arguments: &[String]) -> Result<Self, FileError> {
        let folder = if path.ends_with(RUN_SCRIPT) { path.with_file_name(".") } else { path.to_owned() };
        if !folder.join(RUN_SCRIPT).is_file() {
            return Err(FileError::new(path, format_args!("expected a folder that holds {RUN_SCRIPT}")));
        }
        let script = folder.join(BUILD_SCRIPT);
        if script.exists() {
            let mut build = Command::new(KIT_SHELL);
            // Standard output is for results.
            build.arg(BUILD_SCRIPT).current_dir(&folder).stdin(Stdio::null()).stdout(io::stderr());
            let failure = |cause: String| FileError::new(&script, cause);
            let status = build.status().map_err(|error| failure(format!("cannot start {KIT_SHELL}: {error}")))?;
            status.success().then_some(()).ok_or_else(|| failure(format!("the build ended with {status}")))?;
        }
        let arguments = [&[RUN_SCRIPT.to_owned()], arguments].concat();
        Ok(Self { folder: Some(folder), ..Self::new(Protocol::Stdio, KIT_SHELL, &arguments) })
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.path).chain(&self.arguments).map(String::as_str)
    }

    pub(super) fn mentions(&self, placeholder: &Placeholder) -> bool {
        self.arguments.iter().any(|argument| argument.contains(&placeholder.braced()))
    }

    /// The arguments, in which only `{seed}` is still to be filled.
    pub(crate) fn filled_arguments(&self) -> Vec<String> {
        self.arguments.iter().map(|argument| self.fill(argument)).collect()
    }

    pub(super) fn fill(&self, text: &str) -> String {
        let pairs = self.placeholders.iter().zip(self.values.entries());
        pairs.fold(text.to_owned(), |text, (placeholder, (_, value))| {
            text.replace(&placeholder.braced(), &value.to_string())
        })
    }

    /// The files that its words name, alone or after `=`.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        let values = self.words().filter_map(|word| Some(word.split_once('=')?.1));
        let paths = self.words().chain(values).map(|word| self.folder.as_deref().unwrap_or(Path::new("")).join(word));
        paths.filter(|path| path.is_file()).collect()
    }
}
