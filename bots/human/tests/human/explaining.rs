use generals_arena::{Conditions, Player, Protocol, play};
use generals_map::Seat;

#[test]
fn its_explanations_reach_the_replay_over_either_protocol() {
    let outside = |protocol: Protocol, flags: &[&str]| {
        let arguments: Vec<String> = flags.iter().map(ToString::to_string).collect();
        Player::outside("human", protocol, env!("CARGO_BIN_EXE_human"), &arguments)
    };
    let players =
        [outside(Protocol::WebSocket, &["--effort=fast"]), outside(Protocol::Stdio, &["--effort=fast", "--stdio"])];
    let mut conditions = Conditions::default();
    (conditions.explain, conditions.max_turns, conditions.deadline) = (true, Some(30), Some(crate::games::AMPLE));
    let replay = play(&players, &conditions).unwrap().replay;
    for seat in [Seat::A, Seat::B] {
        let explained = replay.steps().iter().filter_map(|step| step.explanation(seat));
        assert_eq!(explained.filter(|said| !said.plan.is_empty()).count(), 30);
    }
}
