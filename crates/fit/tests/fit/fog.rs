//! The fit of the tracker's weights.

use generals_arena::{Conditions, Player, play};
use generals_fit::FogSamples;
use generals_sparring::Style;

#[test]
#[ignore = "slow"]
fn finds_that_a_general_is_not_among_neutral_land() {
    let (mut samples, mut conditions) = (FogSamples::default(), Conditions::default());
    assert_eq!(samples.fit(), None);
    let players =
        [Style::Expander, Style::Raider].map(|style| Player::new(style.name(), move |seed| style.agent(seed)));
    for seed in 0..20 {
        (conditions.seed, conditions.max_turns) = (seed, Some(200));
        samples.add(&play(&players, &conditions).unwrap().replay);
    }
    let fit = samples.fit().unwrap();
    let weight = |name| fit.weights.iter().find(|&&(known, _)| known == name).unwrap().1;
    assert!(weight("vacant_near") + weight("vacant_far") < -0.2 && fit.log_loss < 3.5, "{fit:?}");
}
