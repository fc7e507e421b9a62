//! Prints the zones and chokes of a small board.

use generals_map::{Board, PositionError, Tile};
use generals_topology::{Topology, Zone};

fn main() -> Result<(), PositionError> {
    let board: Board = "
        aG1  .    M  .  .  .  M  .  .  .
        .    .    .  .  .  .  .  .  .  .
        .    aC5  M  .  .  .  M  .  .  bG1
        .    M    M  M  M  M  M  M  M  .
        .    .    .  .  .  .  .  .  .  .
    "
    .parse()?;
    let topology = Topology::of(&board, Tile::new(0, 0), Tile::new(2, 9));
    let chokes = *topology.inner_chokes() | *topology.outer_chokes();
    let symbol = |tile: Tile| match topology.zone(tile) {
        _ if chokes.contains(tile) => " X",
        Zone::Core => " c",
        Zone::Extended => " e",
        Zone::Flank => " f",
        Zone::Unreachable => " #",
        _ => " .",
    };
    for row in 0..board.size().height() {
        println!("{}", (0..board.size().width()).map(|col| symbol(Tile::new(row, col))).collect::<String>());
    }
    println!("X choke, c core, e extended, f flank; defend from {}", topology.defence_point());
    Ok(())
}
