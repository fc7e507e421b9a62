//! One module for each subcommand. Each has its `Args`, and writes its results to the stream that it is given.

mod completions;
mod eval;
mod fit;
mod gather;
mod r#match;
mod play;
mod report;
mod review;
mod serve;
mod show;
mod tournament;
mod tune;
mod verify;
mod view;

use std::io::Write;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Play(play::Args),
    Match(r#match::Args),
    Tournament(tournament::Args),
    Tune(tune::Args),
    Fit(fit::Args),
    Report(report::Args),
    Review(review::Args),
    Show(show::Args),
    Eval(eval::Args),
    View(view::Args),
    Serve(serve::Args),
    Verify(verify::Args),
    Gather(gather::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => args.run(out),
            Self::Match(args) => args.run(out),
            Self::Tournament(args) => args.run(out),
            Self::Tune(args) => args.run(out),
            Self::Fit(args) => args.run(out),
            Self::Report(args) => args.run(out),
            Self::Review(args) => args.run(out),
            Self::Show(args) => args.run(out),
            Self::Eval(args) => args.run(out),
            Self::View(args) => args.run(out),
            Self::Serve(args) => args.run(out),
            Self::Verify(args) => args.run(out),
            Self::Gather(args) => args.run(out),
            Self::Completions(args) => args.run(out),
        }
    }
}
