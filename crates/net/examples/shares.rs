//! Sets a small network by hand, and prints what each input adds to its output.

use generals_net::{Input, Network};

fn main() {
    let mut network = Network::new(["lead", "danger"].map(Input::new).into(), &[2]);
    // One unit follows the lead, and the other fires once the danger outweighs it.
    network.parameters_mut().copy_from_slice(&[1.0, -1.0, 0.0, 1.0, 0.0, 0.0, 1.0, -3.0, 0.0]);
    let (values, baseline) = ([2.0, 5.0], [0.0, 0.0]);
    println!("output {:+.2}", network.run(&values));
    for (input, share) in network.inputs().iter().zip(network.shares(&values, &baseline)) {
        println!("{:6} {share:+.2}", input.name);
    }
}
