//! Reads a text position, and compares two ways from the viewer's general to each enemy general in it.
//!
//!     cargo run -p generals-map --example routes -- [POSITION_FILE]

use std::error::Error;
use std::process::ExitCode;

use generals_map::{Board, Costs, Path, Terrain, Tile};

const SAMPLE: &str = "
    aG30  a1  C42  b2  bG6
    a2    M   M    M   b1
    .     .   .    b1  b3
";

fn main() -> ExitCode {
    if let Err(error) = compare_routes() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn compare_routes() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).map_or_else(|| Ok(SAMPLE.to_owned()), std::fs::read_to_string)?;
    let board: Board = text.parse()?;
    let home = board.general(board.viewer()).ok_or("the viewer has no general")?;
    println!("{board}");

    let toll = |tile: Tile| if board.is_friendly(tile) { 1 } else { 1 + board.army(tile) as u32 };
    let shortest = board.distances_from([home]);
    let cheapest = Costs::new(board.size(), [home], |tile| board[tile].terrain().is_passable().then(|| toll(tile)));

    let generals = board.tiles_where(|cell| cell.terrain() == Terrain::General);
    for target in generals.iter().filter(|&tile| board.is_enemy(tile)) {
        for (name, path) in [("shortest", shortest.path_to(target)), ("cheapest", cheapest.path_to(target))] {
            let summary = path.map_or_else(|| "there is none".to_owned(), |path| march(&board, &path));
            println!("The {name} way to {target}: {summary}.");
        }
    }
    Ok(())
}

/// Walks the general's army along `path`, on a copy of the board, and says how that ends.
fn march(board: &Board, path: &Path) -> String {
    let mut board = board.clone();
    for mv in path.moves() {
        board.play(board.viewer(), mv);
        if !board.is_mine(mv.to()) {
            return format!("{} moves, stopped at {}", path.turns(), mv.to());
        }
        board.advance(1);
    }
    format!("{} moves, won with {} to spare", path.turns(), board.army(path.end()))
}
