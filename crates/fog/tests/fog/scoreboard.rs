use generals_fog::Activity;
use generals_map::Seat;

use crate::table::Table;

#[test]
fn tells_gathering_expanding_and_castles_apart_in_fog() {
    let mut table = Table::new("aG1 . . . C40 . b30 b20 bG1 b2");
    let mut activity = |from, to| {
        table.walk(Seat::B, &[(0, from), (0, to)]);
        (table.enemy().activity(), table.enemy().castles())
    };
    assert_eq!(activity(6, 5), (Activity::Expanded, 0));
    assert_eq!(activity(5, 4), (Activity::Fought, 0));
    assert_eq!(activity(7, 6), (Activity::Gathered, 0));
    assert_eq!(activity(6, 5), (Activity::Gathered, 0));
    assert_eq!(activity(5, 4), (Activity::TookCastle, 1));
    assert_eq!(table.enemy().gathering_turns(), 2);
    table.wait(60);
    assert_eq!(table.enemy().castles(), 1);
}

#[test]
fn notes_the_launch_and_the_first_contact() {
    let mut table = Table::new("aG1 . . . bG1");
    table.wait(20);
    assert_eq!((table.enemy().launch_turn(), table.enemy().first_contact()), (None, None));
    table.walk(Seat::B, &[(0, 4), (0, 3), (0, 2), (0, 1)]);
    assert_eq!((table.enemy().launch_turn(), table.enemy().first_contact()), (Some(21), Some(23)));
}

#[test]
fn notes_the_launch_of_a_general_that_is_in_sight() {
    let mut table = Table::new("aG1 bG1 .");
    table.wait(4);
    table.walk(Seat::B, &[(0, 1), (0, 2)]);
    assert_eq!(table.enemy().launch_turn(), Some(5));
}
