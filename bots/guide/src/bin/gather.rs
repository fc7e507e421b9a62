//! Finds the best four moves that bring army to a general.

use generals_gather::Gather;
use generals_gather::map::{Board, Tile};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = "
        aG1  a2  a1  a9
        a3   M   a6  a2
    "
    .parse()?;
    let plan = Gather::to(&board, Tile::new(0, 0)).turns(4).solve()?;
    println!("{} army in {} moves", plan.army(), plan.moves().len());
    Ok(())
}
