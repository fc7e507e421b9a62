use std::time::{Duration, Instant};

use generals_map::Budget;

#[test]
fn the_last_grant_may_overdraw_and_a_refusal_costs_nothing() {
    let mut budget = Budget::new(10);
    assert_eq!([6, 6, 6].map(|units| budget.spend(units)), [true, true, false]);
    assert_eq!((budget.spent(), budget.remaining(), budget.is_spent()), (12, 0, true));
}

#[test]
fn an_empty_budget_grants_nothing() {
    assert!(!Budget::new(0).spend(0));
}

#[test]
fn a_loan_is_at_most_what_is_left_and_only_what_it_spends_is_counted() {
    let mut budget = Budget::new(100);
    budget.lend(50, |part| part.lend(40, |inner| inner.spend(30)));
    assert_eq!(budget.lend(500, |part| part.remaining()), 70);
    assert_eq!(budget.spent(), 30);
}

#[test]
fn huge_spending_does_not_overflow() {
    let mut budget = Budget::unlimited();
    assert!(budget.spend(5) && budget.lend(u64::MAX, |part| part.spend(u64::MAX)));
    assert_eq!(budget.spent(), u64::MAX);
}

#[test]
fn the_earliest_stop_ends_a_budget_and_its_loans() {
    let (now, tomorrow) = (Instant::now(), Instant::now() + Duration::from_hours(24));
    assert!(Budget::unlimited().until(tomorrow).spend(1));
    let stopped = Budget::unlimited().until(now).until(tomorrow);
    assert!(!stopped.clone().spend(1));
    assert!(!stopped.clone().lend(10, |part| part.spend(1)));
}

#[test]
fn a_stop_set_midway_takes_effect_at_once() {
    let mut budget = Budget::unlimited();
    assert!(budget.spend(1));
    assert!(!budget.until(Instant::now()).spend(1));
}

#[test]
fn a_loan_that_meets_the_stop_ends_the_lender_too() {
    let mut budget = Budget::unlimited().until(Instant::now());
    budget.lend(10, |part| part.spend(1));
    assert!(budget.is_spent());
}
