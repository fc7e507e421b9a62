//! A turn of a lost game, which must not be lost again.

use generals::game::Position;
use generals::prelude::*;
use generals::strategy::Human;

#[test]
fn meets_the_strike() {
    // From `show`: paste it here, or use include_str!.
    let position: Position = "turn: 339 \n a30 a1 aG2 a1 a1 b25 M bG1".parse().unwrap();
    let (mut game, mut yours, mut theirs) = (position.game(), Human::default(), Human::default());
    let agents: &mut [&mut dyn Agent] = &mut [&mut yours, &mut theirs];
    game.start(agents);
    (0..10).for_each(|_| game.play_turn(agents));
    assert!(game.is_alive(Seat::A));
}
