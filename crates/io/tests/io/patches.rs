use generals_io::patch::{PatchError, apply, diff};
use generals_testkit::arbitrary::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

#[test]
fn patches_are_those_of_the_site() {
    let fogged = [4, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, -1, -3, -3, -1, -2, -4, -3];
    let moved = [4, 2, 1, 2, 0, 0, 0, 0, 42, 0, 0, 0, -1, -3, -1, -2, -1, -3];
    let cases: [(&[i64], &[i64], &[i64]); 6] = [
        (&fogged, &[2, 2, 1, 2, 4, 1, 42, 2, 2, 0, -1, 3, 1, -1, 1], &moved),
        (&moved, &[18], &moved),
        (&[], &[0, 1, 6], &[6]),
        (&[6], &[1], &[6]),
        (&[6], &[0, 0], &[]),
        (&[], &[0], &[]),
    ];
    for (old, patch, new) in cases {
        assert_eq!((apply(old, patch).unwrap(), diff(old, new)), (new.to_vec(), patch.to_vec()));
    }
}

#[test]
fn a_patch_that_does_not_fit_is_refused() {
    assert_eq!(apply(&[1, 2], &[-1]), Err(PatchError::Negative(-1)));
    assert_eq!(apply(&[1, 2], &[1, -2]), Err(PatchError::Negative(-2)));
    assert_eq!(apply(&[1, 2], &[0, 1, 9, 2]), Err(PatchError::KeepsTooMany));
    assert_eq!(apply(&[1, 2], &[0, 2, 9]), Err(PatchError::CutShort));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn an_array_survives_a_round_trip(pairs in vec((0..3_i64, 0..3_i64), 0..40), tail in vec(any::<i64>(), 0..2)) {
        let (old, new): (Vec<i64>, Vec<i64>) = pairs.into_iter().unzip();
        let longer = [new, tail].concat();
        prop_assert_eq!(&apply(&old, &diff(&old, &longer))?, &longer);
        prop_assert_eq!(&apply(&longer, &diff(&longer, &old))?, &old);
    }

    #[test]
    fn any_patch_is_refused_or_makes_up_no_value(
        old in vec(100..200_i64, 0..9),
        patch in vec(prop_oneof![9 => -1..5_i64, 1 => any::<i64>(), 1 => Just(i64::MAX)], 0..12),
    ) {
        for (index, value) in apply(&old, &patch).unwrap_or_default().iter().enumerate() {
            prop_assert!(old.get(index) == Some(value) || patch.contains(value));
        }
    }
}
