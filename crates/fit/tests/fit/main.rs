//! Fitting, on few games and cheap players.

mod branches;
mod fog;
mod learning;
mod runs;

use std::fs;

use generals_fit::{Batch, Gift, Starts, Training};
use generals_game::{Effort, Variant};
use generals_map::{Board, Seat};
use generals_strategy::Human;
use tempfile::TempDir;

const LEAST_EFFORT: Effort = Effort::new(1000);

fn duels(games: u64) -> [Batch; 1] {
    [Batch::new(Variant::Competition, games)]
}

fn cheap(games: &[Batch]) -> Training {
    Training::new(games).for_bot(|| Human::builder().effort(LEAST_EFFORT))
}

/// Positions of three seats on each of `turns`, from which a game lasts 30 more.
fn stored(folder: &TempDir, turns: &[u32]) -> Starts {
    let store = |turn: &u32| {
        let path = folder.path().join(format!("{turn}.txt"));
        let board = "bG9 b3 . . . c3 cG9\nb2 b2 . . . c2 c2\n. . a2 aG9 a3 . .";
        fs::write(&path, format!("turn: {turn}\nrules: ffa-3\nmax-turns: {}\n{board}", turn + 30)).unwrap();
        path
    };
    Starts::load(turns.iter().map(store)).unwrap()
}

fn three_seats(games: u64) -> [Batch; 1] {
    [Batch::new(Variant::ffa(3).unwrap(), games)]
}

#[test]
fn gifts_change_one_seat_by_what_they_say() {
    let board: Board = "C20 a12 aG30 a1 C25 b1 bG9".parse().unwrap();
    let given = |gift: Gift| gift.given(&board, Seat::A, false);
    assert_eq!(given(Gift::Fine(20)), "C20 a11 aG11 a1 C25 b1 bG9".parse().ok());
    assert_eq!(given(Gift::FreeCastle), "aC1 a12 aG30 a1 C25 b1 bG9".parse().ok());
    assert_eq!(given(Gift::PaidCastle), "aC1 a11 aG10 a1 C25 b1 bG9".parse().ok());
    assert_eq!(given(Gift::Fine(41)), None);
}
