//! An outside bot: its command, the files that are part of it, and its processes.

mod lease;
mod named_files;
mod notes;
mod placeholder;
pub(crate) mod process;
mod stderr;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs, io};

use generals_files::FileError;
use generals_game::ParamTable;

use self::lease::IdleProcesses;
pub(crate) use self::lease::Lease;
use self::named_files::is_code;
pub(crate) use self::named_files::{NamedFiles, file_checksum};
pub use self::placeholder::{Placeholder, PlaceholderError};
pub(crate) use self::stderr::StderrReader;

/// The scripts in the folder of an agent of the league's kit.
pub(crate) const RUN_SCRIPT: &str = "run.sh";
const BUILD_SCRIPT: &str = "build.sh";
/// The kit runs both with this, so they need not be executable.
const KIT_SHELL: &str = "bash";
/// Programs that only run the bot. They differ from host to host, and are no part of it.
const INTERPRETERS: [&str; 19] = [
    "bash", "bun", "cargo", "dash", "deno", "dotnet", "env", "java", "julia", "lua", "node", "perl", "php", "pypy",
    "python", "ruby", "sh", "uv", "zsh",
];

/// How an outside bot is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// Lines of integers on its standard input and output.
    Stdio,
    /// The league's messages, on the WebSocket that `COWORLD_PLAYER_WS_URL` names.
    WebSocket,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) protocol: Protocol,
    pub(crate) path: String,
    arguments: Vec<String>,
    /// Where it runs, if not here.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) placeholders: Vec<Placeholder>,
    /// A value for each placeholder.
    pub(crate) values: ParamTable,
    idle: Arc<IdleProcesses>,
    pub(crate) files: Arc<NamedFiles>,
}

impl Program {
    pub(crate) fn new(folder: Option<PathBuf>, protocol: Protocol, path: &str, arguments: &[String]) -> Self {
        let program = Self {
            protocol,
            path: path.to_owned(),
            arguments: arguments.to_vec(),
            folder,
            placeholders: Vec::new(),
            values: ParamTable::new(&[]),
            idle: Arc::default(),
            files: Arc::default(),
        };
        Self { files: Arc::new(NamedFiles::read(program.own_files(true))), ..program }
    }

    /// Builds the agent of the league's kit at `path`, which is its folder or its `run.sh`.
    pub(crate) fn of_kit(path: &Path, arguments: &[String]) -> Result<Self, FileError> {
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
        Ok(Self::new(Some(folder), Protocol::Stdio, KIT_SHELL, &arguments))
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.path).chain(&self.arguments).map(String::as_str)
    }

    pub(crate) fn mentions(&self, placeholder: &Placeholder) -> bool {
        self.arguments.iter().any(|argument| argument.contains(&placeholder.braced()))
    }

    /// The arguments, in which only `{seed}` is still to be filled.
    pub(crate) fn filled_arguments(&self) -> Vec<String> {
        self.arguments.iter().map(|argument| self.fill(argument)).collect()
    }

    pub(crate) fn fill(&self, text: &str) -> String {
        let pairs = self.placeholders.iter().zip(self.values.entries());
        pairs.fold(text.to_owned(), |text, (placeholder, (_, value))| {
            text.replace(&placeholder.braced(), &value.to_string())
        })
    }

    /// The files that its words name.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.files_among(self.words()).into_iter().map(|(_, path)| path).collect()
    }

    /// The files that make the bot what it is, each with the word that names it.
    pub(crate) fn own_files(&self, with_program: bool) -> Vec<(String, PathBuf)> {
        let mut files = self.files_among(self.arguments.iter().map(String::as_str));
        if let Some(folder) = &self.folder {
            let script = fs::read_to_string(folder.join(RUN_SCRIPT)).unwrap_or_default();
            let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| is_code(&entry.path()));
            let code: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            // The machine's own tools, such as the shell of the first line, are no part of an agent.
            let words = script.split_whitespace().filter(|word| Path::new(word).is_relative());
            files.extend(self.files_among(words.chain(code.iter().map(String::as_str))));
        }
        if with_program && !is_interpreter(&self.path) {
            files.extend(locate(&self.path).map(|path| (self.path.clone(), path)));
        }
        files
    }

    /// The files that `words` name: whole, after `=`, or within a command for a shell.
    fn files_among<'a>(&self, words: impl Iterator<Item = &'a str>) -> Vec<(String, PathBuf)> {
        let mut names: Vec<String> = Vec::new();
        for word in words {
            for part in shlex::split(word).unwrap_or_default().iter().map(String::as_str).chain([word]) {
                names.extend(part.split_once('=').map(|(_, value)| value.to_owned()));
                names.extend(part.split([',', '=']).chain([part]).map(str::to_owned));
            }
        }
        names.sort_unstable();
        names.dedup();
        let folder = self.folder.as_deref().unwrap_or(Path::new(""));
        let file = |name: String| Some(folder.join(&name)).filter(|path| path.is_file()).map(|path| (name, path));
        names.into_iter().filter_map(file).collect()
    }
}

fn is_interpreter(program: &str) -> bool {
    let name = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
    INTERPRETERS.contains(&name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

/// The file that the system would run for `program`.
fn locate(program: &str) -> Option<PathBuf> {
    if program.contains(std::path::is_separator) {
        return Some(PathBuf::from(program)).filter(|path| path.is_file());
    }
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(&name))
        .find(|path| is_code(path) && path.is_file())
}
