//! Running, changing and storing networks.

use generals_net::{Input, Network};
use serde_json::{Value, json};

/// `max(a − b, 0) − 2 × max(b − a, 0) + 1`, over compressed values.
fn lopsided() -> Network {
    let mut network = Network::new(["a", "b"].map(Input::new).into(), &[2]);
    network.parameters_mut().copy_from_slice(&[1.0, -1.0, -1.0, 1.0, 0.0, 0.0, 1.0, -2.0, 1.0]);
    network
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn runs_its_layers_on_compressed_values() {
    assert_near(lopsided().run(&[3.0, 0.0]), 2.5);
    assert_near(lopsided().run(&[0.0, 3.0]), -2.0);
}

#[test]
fn a_value_that_is_missing_or_not_finite_counts_for_nothing() {
    for values in [&[3.0][..], &[3.0, f32::NAN], &[3.0, f32::INFINITY], &[3.0, 0.0, 9.0]] {
        assert_near(lopsided().run(values), 2.5);
    }
}

#[test]
fn a_huge_value_is_cut_off() {
    assert_near(lopsided().run(&[1e30, 0.0]), 9.0);
}

#[test]
fn inputs_keep_their_weights_when_others_come_and_go() {
    let changed = lopsided().with_inputs(["new", "b", "a"].map(Input::new));
    assert_eq!([0, 1, 2, 3].map(|place| changed.reads(place)), [false, true, true, false]);
    assert_near(changed.run(&[50.0, 8.0, 3.0]), lopsided().run(&[3.0, 8.0]));
    assert_near(changed.with_inputs([Input::new("b")]).run(&[3.0]), -2.0);
}

#[test]
fn an_input_that_does_not_differ_has_no_share() {
    let shares = lopsided().shares(&[3.0, 0.0], &[0.0, 0.0]);
    assert_near(shares[0], 1.5);
    assert_near(shares[1], 0.0);
}

#[test]
fn is_stored_exactly() {
    let mut input = Input::new("odd");
    (input.centre, input.scale) = (0.1, 1.0 / 3.0);
    let network = lopsided().with_inputs([Input::new("a"), input]);
    assert_eq!(serde_json::from_value::<Network>(json!(network)).unwrap(), network);
}

#[test]
fn a_damaged_network_is_refused_with_the_cause() {
    let cases: [(&str, Value, &str); 6] = [
        ("hidden", json!([3]), "36 bytes of parameters, and needs 52"),
        ("hidden", json!([0]), "1 to 1024"),
        ("hidden", json!([usize::MAX]), "1 to 1024"),
        ("inputs", json!(["a", "a"]), "\"a\" twice"),
        ("scales", json!("?"), "not base64"),
        ("centres", json!("AADAfwAAAAA="), "NaN"),
    ];
    for (field, value, cause) in cases {
        let mut saved = json!(lopsided());
        saved[field] = value;
        let error = serde_json::from_value::<Network>(saved).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_wide_layer_over_many_inputs_sums_them_all() {
    let (inputs, width) = (70, 35);
    let mut network = Network::new((0..inputs).map(|place| Input::new(place.to_string())).collect(), &[width]);
    network.parameters_mut()[..inputs * width].fill(0.25);
    network.parameters_mut()[(inputs + 1) * width..][..width].fill(1.0);
    let values: Vec<f32> = (0..inputs).map(|place| if place % 7 == 0 { 0.0 } else { 3.0 }).collect();
    assert_near(network.run(&values), 60.0 * 1.5 * 0.25 * 35.0);
}
