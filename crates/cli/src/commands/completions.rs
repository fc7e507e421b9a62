use std::io::Write;
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;

const EXAMPLES: &str = "\
Examples:
  generals completions bash > ~/.local/share/bash-completion/completions/generals
  generals completions zsh > ~/.zfunc/_generals
  generals completions fish > ~/.config/fish/completions/generals.fish";

/// Print a script that completes commands and options in your shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        let name = program.file_stem().unwrap_or("generals".as_ref());
        // The generator panics if a write fails, as it does on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), name.to_string_lossy(), &mut script);
        Ok(out.write_all(&script)?)
    }
}
