//! Lists the threats in a position, and the defence against them.

use generals_combat::Combat;
use generals_game::Rules;
use generals_map::{Board, Budget, PositionError};

fn main() -> Result<(), PositionError> {
    let board: Board = "
        a12  a1   aG3  a1   a1  a1  b26  b2
        a1   M    a1   M    M   a1  b1   b1
        a4   aC9  a15  a1   a1  a1  b14  bG6
    "
    .parse()?;
    let combat = Combat::new(&board, &Rules::default());
    let mut budget = Budget::new(100_000);
    for threat in combat.threats(&mut budget) {
        let (kind, turns) = (threat.kind, threat.path.turns());
        println!(
            "{kind:?}: {} army on {} arrives in {turns}, {} too strong",
            threat.army, threat.stack, threat.short_by
        );
    }
    if let Some(defence) = combat.defence(&mut budget) {
        println!("{:?} by {:?}", defence.kind(), defence.moves());
        println!("holds: {}, can wait {} turns, pins {:?}", defence.holds(), defence.slack(), defence.pinned());
    }
    Ok(())
}
