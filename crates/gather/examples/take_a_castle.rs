//! Finds the quickest gather that takes a neutral castle, and leaves the general at home if it can.

use std::error::Error;

use generals_gather::Gather;
use generals_map::{Board, Tile, TileSet};

fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = "
        aG30  a2   a3   M    .    .
        a4    M    a9   a2   .    C42
        a12   a2   a3   M    a6   .
        a3    M    a14  a2   a21  b2
    "
    .parse()?;
    let (general, castle) = (Tile::new(0, 0), Tile::new(1, 5));
    let needed = board.army(castle) + 1;

    let with_general = Gather::to(&board, castle).turns(15);
    let without = with_general.clone().forbid(&TileSet::from_iter([general]));
    let attack = without.solve()?.delivering(needed).or(with_general.solve()?.delivering(needed));
    let attack = attack.ok_or("there is not enough army")?;

    println!("{} army arrives after {} turns:\n\n{}", attack.army(), attack.turns(), attack.picture(&board));
    for mv in attack.moves() {
        println!("{mv}");
    }
    Ok(())
}
