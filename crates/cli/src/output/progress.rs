use std::io::IsTerminal;
use std::sync::LazyLock;
use std::time::Instant;

use generals_arena::stats::Sprt;
use generals_arena::{Contest, Meeting, Progress, Standings};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use super::{counted, note, standings};

/// A sequential test's length is not guessed from less than this share of the way to a decision.
const TELLING_SHARE: f64 = 0.1;

/// Every bar, so that a warning from any thread can clear them first.
pub(super) static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar with the time left. It is hidden unless standard error is a terminal, and cleared when dropped.
pub(crate) fn bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:24}} {{pos}}/{{len}} {unit}, {{eta}} left  {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    BARS.add(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Shows `done` of `length`. A count that begins again is timed anew.
pub(crate) fn show(bar: &ProgressBar, done: u64, length: u64) {
    if done == 0 {
        bar.reset();
    }
    bar.set_length(length);
    bar.set_position(done.max(bar.position()));
}

/// Says how much earlier runs had `done`, if anything, and leaves that out of the bar's pace.
pub(crate) fn resume(bar: &ProgressBar, done: u64, unit: &str) {
    if done > 0 {
        bar.suspend(|| note(format_args!("Resuming after {}.", counted(done, unit))));
    }
    bar.reset_eta();
}

/// Runs `contest` under a bar with the running estimate, then notes its speed and its players' faults.
pub(crate) fn run(contest: &Contest, sprt: Option<Sprt>) -> anyhow::Result<Standings> {
    let most_games = contest.game_count();
    let bar = bar(most_games, "games");
    let shown = std::io::stderr().is_terminal();
    let began = Instant::now();
    let mut latest = Progress::default();
    let standings = contest.run_watched(|standings, progress| {
        latest = progress;
        bar.set_position(progress.resumed + progress.played);
        if progress.played == 0 {
            resume(&bar, progress.resumed, "game");
        }
        if shown && standings.settings().meeting != Meeting::Tournament {
            show_estimate(&bar, standings, sprt, most_games);
        }
    })?;
    drop(bar);

    if latest.played > 0 {
        let (games, seconds) = (counted(latest.played, "game"), began.elapsed().as_secs_f64());
        let pace = latest.turns as f64 / seconds;
        note(format_args!("Played {games} in {seconds:.1} s: {pace:.0} turns a second."));
    }
    standings::note_faults(&standings);
    Ok(standings)
}

fn show_estimate(bar: &ProgressBar, standings: &Standings, sprt: Option<Sprt>, most_games: u64) {
    let estimate = format!("Elo {}", standings::elo(standings.score().to_elo()));
    let Some(sprt) = sprt else { return bar.set_message(estimate) };
    let llr = sprt.llr(&standings.set_scores());
    // The ratio drifts in a straight line, so the share of the way that it has come tells the games to go.
    let share = llr.abs() / sprt.threshold();
    let expected = if share < TELLING_SHARE { most_games } else { (standings.games() as f64 / share) as u64 };
    bar.set_length(expected.max(standings.games()).min(most_games));
    bar.set_message(format!("{estimate}, LLR {llr:.2}"));
}
