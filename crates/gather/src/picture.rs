use generals_map::{Board, MapMatrix};

use crate::GatherTree;

impl GatherTree {
    /// `board` as a grid of text, with an arrow after each tile that moves and a star after each root.
    ///
    /// ```
    /// use generals_gather::Gather;
    /// use generals_map::{Board, Tile};
    ///
    /// let board: Board = "aG1 a5 a1 \n M a9 b2".parse()?;
    /// let plan = Gather::to(&board, Tile::new(0, 0)).solve()?;
    /// assert_eq!(plan.tree().picture(&board), "aG1*  a5←  a1\n  M   a9↑  b2\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picture(&self, board: &Board) -> String {
        let size = board.size();
        let arrows = self.moves().iter().map(|mv| (mv.from, ['↑', '↓', '←', '→'][mv.direction as usize]));
        let stars = self.roots().iter().map(|root| (root.tile, '*'));
        let mut marks = MapMatrix::filled(size, ' ');
        for (tile, mark) in arrows.chain(stars).filter(|&(tile, _)| size.contains(tile)) {
            marks[tile] = mark;
        }
        let words = board.cells().map(ToString::to_string);
        let width = words.as_slice().iter().map(String::len).max().unwrap_or(0);
        let marked = MapMatrix::from_fn(size, |tile| format!("{:>width$}{}", words[tile], marks[tile]));
        let line = |row: &[String]| row.join(" ").trim_end().to_owned() + "\n";
        marked.as_slice().chunks(size.width()).map(line).collect()
    }
}
