use std::io::Write;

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
        // The generator panics if a write fails, as it does on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
        Ok(out.write_all(&script)?)
    }
}
