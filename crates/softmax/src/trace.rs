use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

use generals_game::{Action, Agent, Explanation, GameInfo, GeneralGuess, Observation, Turn};
use serde::Serialize;

/// The version of the trace format.
const VERSION: u32 = 1;

/// An agent that writes a line of JSON about each of its decisions, from the agent's [`Explanation`].
///
/// A line has `version`, `turn`, `action`, `plan`, `value`, `behind`, `micros` (by phase, as the agent reports them),
/// `act_micros` (the whole decision) and `generals`. Each line is flushed. If a write fails, that is logged and play
/// goes on untraced.
///
/// ```
/// use generals_game::{Action, Agent, Observation, Turn};
/// use generals_softmax::Traced;
///
/// struct Idle;
/// impl Agent for Idle {
///     fn act(&mut self, _: &mut Turn<'_>) -> Action { Action::Pass }
/// }
///
/// let mut lines = Vec::new();
/// Traced::new(Idle, &mut lines).act(&mut Turn::new(&Observation::new("aG1 bG1".parse()?)));
/// assert!(lines.starts_with(br#"{"version":1,"turn":0,"action":[1,0,0,0,0],"#));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Debug)]
pub struct Traced<A, W> {
    agent: A,
    sink: Option<W>,
}

#[derive(Serialize)]
struct Line<'a> {
    version: u32,
    turn: u32,
    action: Action,
    plan: &'a str,
    value: f32,
    behind: bool,
    micros: BTreeMap<&'a str, u64>,
    act_micros: u64,
    generals: &'a [GeneralGuess],
}

impl<A, W> Traced<A, W> {
    /// Traces `agent` to `sink`, which needs no buffer.
    pub fn new(agent: A, sink: W) -> Self {
        Self { agent, sink: Some(sink) }
    }
}

impl<A: Agent, W: Write> Agent for Traced<A, W> {
    fn start(&mut self, game: &GameInfo) {
        self.agent.start(game);
    }

    fn observe(&mut self, observation: &Observation) {
        self.agent.observe(observation);
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let Some(sink) = &mut self.sink else { return self.agent.act(turn) };
        let began = Instant::now();
        let (action, explanation) = act_and_explain(&mut self.agent, turn);
        let mut line = Line {
            version: VERSION,
            turn: turn.observation().turn(),
            action,
            plan: &explanation.plan,
            value: explanation.value,
            behind: turn.is_behind(),
            micros: BTreeMap::new(),
            act_micros: began.elapsed().as_micros() as u64,
            generals: &explanation.generals,
        };
        for phase in &explanation.phases {
            *line.micros.entry(&phase.name).or_default() += phase.micros;
        }
        if let Err(error) = write_line(sink, &line) {
            tracing::error!("the trace stops at turn {}: {error}", line.turn);
            self.sink = None;
        }
        if let Some(wanted) = turn.explanation() {
            *wanted = explanation;
        }
        action
    }
}

/// Lets `agent` act on a copy of `turn` that asks for an explanation, and carries its other effects back.
fn act_and_explain(agent: &mut impl Agent, turn: &mut Turn<'_>) -> (Action, Explanation) {
    let mut explanation = Explanation::default();
    let copy = Turn::new(turn.observation()).with_budget(turn.budget().clone()).behind(turn.is_behind());
    let mut copy = copy.with_inbox(turn.inbox()).explained_in(&mut explanation);
    let action = agent.act(&mut copy);
    turn.budget().clone_from(copy.budget());
    for line in copy.outbox() {
        turn.tell_team(line);
    }
    for &tile in copy.pings() {
        turn.ping(tile);
    }
    (action, explanation)
}

/// One write for the whole line, so that a process that is killed leaves whole lines.
fn write_line(sink: &mut impl Write, line: &Line<'_>) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    sink.write_all(&bytes)?;
    sink.flush()
}
