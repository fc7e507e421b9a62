//! The turns that may hold a mistake. Here the bot takes the seat for a few turns, and everybody else does as recorded.

use std::ops::Range;

use generals_arena::conduct::Stretch;
use generals_game::Action;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::fork::{Cast, Fork};
use super::record::Record;

/// No more suspects are played out.
pub(super) const MOST: usize = 8;
/// The bot takes over on one turn in `STRIDE`, for a `WINDOW` of turns.
const STRIDE: u32 = 5;
const WINDOW: u32 = 15;
/// A window in which less of the chance of winning seems to be lost is not looked into.
const LEAST_LOSS: f32 = 0.03;
/// What a turn must add to the loss, to count as part of the mistake.
const LOSS_A_TURN: f32 = 0.005;
/// A suspect is not prolonged beyond this many turns.
const RUN_TURNS: u32 = 8;
/// An idle run is a suspect from the first of these lengths, and is played out up to the second.
const IDLE_TURNS: Range<u32> = 10..50;

/// The suspects, in the order of their turns.
pub(super) fn find(record: &Record<'_>, idle: Option<Stretch>, watch: impl Fn(f32) + Sync) -> Vec<Range<u32>> {
    let played = record.turns();
    let starts = Fork::along(record, Cast::Alone, played.clone().step_by(STRIDE as usize));
    let starts = starts.inspect(|fork| watch(0.7 * (fork.game().turn() - played.start) as f32 / played.len() as f32));
    let mut losses: Vec<(u32, f32)> =
        starts.par_bridge().filter_map(|fork| Some((fork.game().turn(), loss_after(&fork)?))).collect();
    losses.sort_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));

    let idle = idle.filter(|run| run.length >= IDLE_TURNS.start);
    let idle = idle.map(|run| run.turn..run.turn + run.length);
    let mut windows: Vec<Range<u32>> = Vec::new();
    for (start, _) in losses {
        let window = start..start + WINDOW;
        let is_apart = |other: &Range<u32>| other.end <= window.start || window.end <= other.start;
        if windows.iter().chain(&idle).all(is_apart) && windows.len() + idle.iter().len() < MOST {
            windows.push(window);
        }
    }
    windows.sort_by_key(|window| window.start);

    let mut suspects: Vec<_> = narrow(record, &windows).into_iter().map(|turns| prolong(record, turns)).collect();
    suspects.extend(idle.map(|run| run.start..run.end.min(run.start + IDLE_TURNS.end)));
    suspects.sort_by_key(|turns| turns.start);
    suspects
}

/// How much of its chance the seat seems to lose in the window that begins at `fork`, unless that is little.
fn loss_after(fork: &Fork<'_>) -> Option<f32> {
    let start = fork.game().turn();
    let end = start + WINDOW;
    let played = fork.play(&fork.record.script(start..end), end, None).chance;
    if played > 1.0 - LEAST_LOSS {
        return None;
    }
    // An opponent that cannot answer flatters the bot, so the seat's own fall counts as much as the bot's gain.
    let (gain, fall) = (fork.play(&[], end, None).chance - played, fork.chance() - played);
    let loss = gain.min(f32::midpoint(gain, fall));
    (loss >= LEAST_LOSS).then_some(loss)
}

/// The turns in each of `windows` over which it becomes too late for the bot to take over.
fn narrow(record: &Record<'_>, windows: &[Range<u32>]) -> Vec<Range<u32>> {
    let turns = windows.iter().flat_map(Clone::clone).filter(|turn| record.turns().contains(turn));
    let takeover = |fork: Fork<'_>| {
        let turn = fork.game().turn();
        let end = windows.iter().find(|window| window.contains(&turn)).map_or(turn, |window| window.end);
        let script = record.script(turn..end);
        let differs = script.first() != Some(&fork.advice().action);
        let [chance, played] = [&[][..], &script].map(|script| fork.play(script, end, None).chance);
        Takeover { turn, chance, played, differs }
    };
    let mut takeovers: Vec<Takeover> = Fork::along(record, Cast::Alone, turns).par_bridge().map(takeover).collect();
    takeovers.sort_by_key(|takeover| takeover.turn);
    let within = |window: &Range<u32>| takeovers.iter().filter(|it| window.contains(&it.turn)).copied().collect();
    windows.iter().map(within).filter_map(|takeovers: Vec<Takeover>| steepest(&takeovers)).collect()
}

/// `turns`, and those after them in which the same stack walks on or the seat still passes. That is one decision.
fn prolong(record: &Record<'_>, turns: Range<u32>) -> Range<u32> {
    let goes_on = |pair: &&[Action]| match **pair {
        [Action::Move(first), Action::Move(next)] => first.to() == next.from,
        _ => *pair == [Action::Pass; 2],
    };
    let more = record.script(turns.end - 1..turns.start + RUN_TURNS).windows(2).take_while(goes_on).count();
    turns.start..turns.end + more as u32
}

/// The seat's chances at the end of a window, if the bot takes over on `turn` and if it does not.
#[derive(Clone, Copy)]
struct Takeover {
    turn: u32,
    chance: f32,
    played: f32,
    /// Whether the bot's first action is another than was played.
    differs: bool,
}

fn steepest(takeovers: &[Takeover]) -> Option<Range<u32>> {
    let never = (takeovers.last()?.turn + 1, takeovers.first()?.played);
    let ends: Vec<(u32, f32)> = takeovers.iter().map(|it| (it.turn, it.chance)).chain([never]).collect();
    let spans = takeovers.iter().filter(|first| first.differs).flat_map(|first| {
        let later = ends.iter().filter(|&&(turn, _)| turn > first.turn);
        later
            .map(|&(turn, chance)| (first.turn..turn, first.chance - chance - LOSS_A_TURN * (turn - first.turn) as f32))
    });
    spans.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(turns, _)| turns)
}
