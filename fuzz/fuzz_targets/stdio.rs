//! The stdio protocol, from both ends.

#![no_main]

use generals_game::{Action, Agent, GameInfo, Observation, Release, Turn};
use generals_softmax::stdio;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: &[u8]| {
    let (witness, output, _) = play(input);
    let Some(game) = witness.game else { return };

    // A seat that is eliminated still replies, but its agent is shown nothing.
    assert!(output.lines().count() >= witness.seen.len());
    for line in output.lines() {
        assert_eq!(stdio::parse_reply(line, &game).unwrap(), Action::Pass);
    }

    let rewritten = stdio::handshake(&game) + &witness.seen.iter().map(stdio::observation).collect::<String>();
    let (second_witness, _, result) = play(rewritten.as_bytes());
    result.unwrap();
    assert_eq!(second_witness.seen, witness.seen);

    for action in String::from_utf8_lossy(input).lines().filter_map(|line| stdio::parse_reply(line, &game).ok()) {
        let line = action.encode().map(|number| number.to_string()).join(" ");
        assert_eq!(stdio::parse_reply(&line, &game).unwrap(), action);
    }
});

/// An agent that records what it is told, and passes.
#[derive(Default)]
struct Witness {
    game: Option<GameInfo>,
    seen: Vec<Observation>,
}

impl Agent for &mut Witness {
    fn start(&mut self, game: &GameInfo) {
        self.game = Some(*game);
    }

    fn observe(&mut self, observation: &Observation) {
        self.seen.push(observation.clone());
    }

    fn act(&mut self, _: &mut Turn<'_>) -> Action {
        Action::Pass
    }
}

fn play(input: &[u8]) -> (Witness, String, Result<(), stdio::PlayError>) {
    let (mut witness, mut output) = (Witness::default(), Vec::new());
    let result = stdio::play(&mut witness, Release::V0_7, true, input, &mut output);
    (witness, String::from_utf8(output).unwrap(), result)
}
