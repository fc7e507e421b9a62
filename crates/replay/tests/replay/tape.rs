//! Writes the hosted league's binary replays, game version 3, for the cases that no sample has.

use generals_game::{Action, Game, Release, Reply, Variant};
use generals_map::{Seat, Tile};

pub(super) const STEP: [u8; 2] = [0, 0];

/// A game that is recorded as it is played.
pub(super) struct Tape {
    pub(super) game: Game,
    seed: u64,
    generals: Vec<Tile>,
    /// By tick, from 0.
    pub(super) events: Vec<Vec<[u8; 2]>>,
    pub(super) hashes: Vec<u64>,
    pub(super) words: Vec<u32>,
    last_record: u32,
}

impl Tape {
    pub(super) fn new(variant: Variant, seed: u64) -> Self {
        let game = Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, seed));
        let generals = game.board().teams().seats().map(|seat| game.board().general(seat).unwrap()).collect();
        let mut tape =
            Self { game, seed, generals, events: vec![vec![]], hashes: vec![], words: vec![], last_record: 0 };
        tape.hashes.push(tape.hash(false));
        tape
    }

    /// Plays a turn of moves and passes.
    pub(super) fn step(&mut self, actions: &[Action]) {
        let (size, tick) = (self.game.board().size(), self.game.turn() + 1);
        for (seat, mv) in (0..).zip(actions).filter_map(|(seat, action)| Some((seat, action.as_move()?))) {
            let (from, half, gap) = (size.index(mv.from) as u32, u32::from(mv.half), tick - self.last_record);
            if gap < 8192 {
                self.words.push(from | (mv.direction as u32) << 12 | half << 14 | seat << 15 | gap << 19);
            } else {
                self.words.extend([u32::MAX, tick, seat, half, from, size.index(mv.to()) as u32, 0, 0, 0]);
            }
            self.last_record = tick;
        }
        self.game.step(actions);
        for seat in self.game.board().teams().seats() {
            self.generals[seat.index()] = self.game.board().general(seat).unwrap_or(self.generals[seat.index()]);
        }
        self.events.push(vec![STEP]);
        self.hashes.push(self.hash(self.living().len() == 1));
    }

    /// Both seats of a duel forfeit after the last step.
    pub(super) fn forfeit_both(&mut self) {
        self.game.referee(&[Reply::Quit; 2]);
        self.events.last_mut().unwrap().extend([[1, 1], [2, 1], [1, 2], [2, 2]]);
        *self.hashes.last_mut().unwrap() = self.hash(false);
    }

    fn living(&self) -> Vec<Seat> {
        self.game.board().teams().seats().filter(|&seat| self.game.is_alive(seat)).collect()
    }

    fn hash(&self, finished: bool) -> u64 {
        let (board, size) = (self.game.board(), self.game.board().size());
        let code = |seat: Option<Seat>| seat.map_or(-1, |seat| seat.index() as i64);
        let winner = code(self.living().first().copied().filter(|_| self.living().len() == 1));
        let mut numbers = [size.width(), size.height(), self.generals.len(), 100_000].map(|it| it as i64).to_vec();
        numbers.extend([board.turn().into(), winner, self.seed as i64, finished.into()]);
        for cell in board.cells().as_slice() {
            numbers.extend([cell.terrain() as i64 - 1, code(cell.owner()), cell.army()]);
        }
        numbers.extend(self.generals.iter().map(|&tile| size.index(tile) as i64));
        numbers.extend(board.teams().seats().map(|seat| i64::from(self.game.is_alive(seat))));
        let bytes = numbers.into_iter().flat_map(i64::to_le_bytes);
        bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let number = |number: usize| (number as u64).to_le_bytes().to_vec();
        let list = |entries: Vec<Vec<u8>>| [number(entries.len()), entries.concat()].concat();
        let text = |text: &str| [&number(text.len()), text.as_bytes()].concat();
        let size = self.game.board().size();
        let outcome = self.game.outcome().map(|it| format!("Result: draw ({}).", it.reason)).unwrap_or_default();
        [
            b"POLYWORLDREPLAY\x02\0\x03\0\x0f\0generals_hosted\x05\0\x03\0\x03\0".to_vec(),
            self.hashes[0].to_le_bytes().to_vec(),
            100_000_u32.to_le_bytes().to_vec(),
            [text("bot"), vec![0xFF; 4]].concat().repeat(10),
            vec![1],
            list(self.events.iter().map(|events| list(events.iter().map(Vec::from).collect())).collect()),
            vec![0],
            [text(&outcome), list(vec![]), text("")].concat(),
            [size.width(), size.height(), self.generals.len(), 100_000, self.seed as usize].map(number).concat(),
            list(self.words.iter().map(|word| word.to_le_bytes().to_vec()).collect()),
            list(self.hashes[1..].iter().map(|hash| hash.to_le_bytes().to_vec()).collect()),
        ]
        .concat()
    }
}
