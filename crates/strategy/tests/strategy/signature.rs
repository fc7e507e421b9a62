//! One number that shows whether a change altered play.

use generals_game::{Agent, Game, Release, Variant};

use crate::fast;

/// A refactoring must leave this alone. A change of play gives the new number, and its games, in its commit.
const SIGNATURE: u32 = 3_780_417_781;
const TURNS: u32 = 250;

#[test]
#[ignore = "slow"]
fn seeded_games_of_each_variant_give_the_signature() {
    let duels = [
        (Variant::Competition, Release::V0_7),
        (Variant::Competition, Release::V0_3),
        (Variant::Castles, Release::V0_7),
    ];
    let crowds = [Variant::TwoVsTwo, Variant::ffa(4).unwrap()].map(|variant| (variant, Release::V0_7));
    let mut boards = crc32fast::Hasher::new();
    for (seed, (variant, release)) in (0..).zip(duels.into_iter().chain(duels).chain(crowds)) {
        let mut game = Game::new(variant.rules(release).with_max_turns(TURNS), variant.generate(release, seed));
        let mut bots: Vec<_> = (0..variant.seat_count()).map(|seat| fast().seed(seat as u64).build()).collect();
        game.play_out(&mut bots.iter_mut().map(|bot| bot as &mut dyn Agent).collect::<Vec<_>>());
        boards.update(game.board().to_string().as_bytes());
    }
    assert_eq!(boards.finalize(), SIGNATURE);
}
