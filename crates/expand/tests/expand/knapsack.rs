use generals_expand::{Item, Knapsack};
use generals_testkit::arbitrary;
use proptest::collection::vec;
use proptest::prelude::*;

/// Turns, value, earliest start and latest start.
type Spec = (u32, i32, u32, u32);

/// The most value from `groups` between `clock` and `end`, by trying every choice.
fn most_value(groups: &[Vec<Spec>], clock: u32, end: u32) -> i32 {
    let Some((group, rest)) = groups.split_first() else { return 0 };
    let with_one = group.iter().filter_map(|&(turns, value, earliest, latest)| {
        let start = clock.max(earliest);
        (start <= latest && start + turns <= end).then(|| value + most_value(rest, start + turns, end))
    });
    with_one.fold(most_value(rest, clock, end), i32::max)
}

proptest! {
    #![proptest_config(arbitrary::seeded(300))]

    #[test]
    fn picks_are_the_best_for_every_number_of_turns(
        groups in vec(vec((0..6_u32, -2..9_i32, prop_oneof![Just(0), 0..8_u32], 0..20_u32), 0..4), 0..6),
        capacity in 0..14_u32,
    ) {
        let mut knapsack = Knapsack::new(capacity);
        for group in &groups {
            let item = |&(turns, value, earliest, latest): &Spec| Item::new(turns, value as f32).starting(earliest..=latest);
            knapsack.add_group(group.iter().map(item));
        }
        for turns in 0..=capacity {
            let best = most_value(&groups, 0, turns);
            prop_assert_eq!(knapsack.values()[turns as usize] as i32, best);
            let picks = knapsack.picks(turns);
            prop_assert!(picks.is_sorted_by(|a, b| a.group < b.group));
            let picked: Vec<Vec<Spec>> = picks.iter().map(|pick| vec![groups[pick.group][pick.item]]).collect();
            prop_assert_eq!(picked.iter().map(|item| item[0].1).sum::<i32>(), best);
            prop_assert_eq!(most_value(&picked, 0, turns), best, "the picks do not fit");
        }
    }
}

#[test]
fn items_that_cannot_pay_or_fit_are_passed_over() {
    let mut knapsack = Knapsack::new(u32::MAX);
    knapsack.add_group([Item::new(1, f32::NAN), Item::new(u32::MAX, 9.0), Item::new(2, 1.0)]);
    assert_eq!(knapsack.values().len(), Knapsack::MAX_CAPACITY as usize + 1);
    assert_eq!(knapsack.picks(u32::MAX).iter().map(|pick| pick.item).collect::<Vec<_>>(), [2]);
}
