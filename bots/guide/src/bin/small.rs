//! A league bot that takes land for three rounds, and then gathers one stack after another to hunt for the general.
use generals::map::Distances;
use generals::prelude::*;

struct Small(TileSet); // The tiles where the enemy's general cannot be.

impl Agent for Small {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let (board, now) = (&turn.observation().board, Army::from(turn.observation().turn()));
        let (size, ours, theirs) = (board.size(), board.tiles_of(Side::Mine), board.tiles_of(Side::Enemy));
        let generals = board.tiles_where(|cell| cell.terrain() == Terrain::General);
        let open = board.tiles_where(|cell| cell.terrain().is_passable() && cell.terrain() != Terrain::Castle);
        self.0 |= if generals.is_disjoint(&theirs) { ours.sight(size) } else { TileSet::all(size) - generals };
        let (free, hunt) = (open - ours - theirs, [theirs.spread(size) - self.0, open - self.0]);
        let mut stacks: Vec<Tile> = ours.iter().filter(|&tile| board.army(tile) > 1 && now >= 24).collect();
        stacks.sort_by_key(|&tile| (now < 150 && free.neighbours(tile).count() == 0, -board.army(tile)));
        let gain = |&tile: &Tile| if ours.contains(tile) { board.army(tile) } else { -board.army(tile) };
        let step = |at, to| Move::between(at, Distances::new(size, &(open & to), &open).nearer(at).max_by_key(gain)?);
        let launched = |stack| board.army(stack) >= now / 3 || theirs.neighbours(stack).count() > 0;
        match stacks[..] {
            [first, ..] if now < 150 => step(first, free).into(),
            [first, second, ..] if !launched(first) => step(second, TileSet::from_iter([first])).into(),
            _ => hunt.into_iter().find_map(|goals| step(*stacks.first()?, goals)).into(),
        }
    }
}

fn main() -> Result<(), generals::softmax::ClientError> {
    Client::from_env()?.play(Small(TileSet::new())).map(drop)
}
