//! Two allies agree on a strike while every other line is lost.

use generals_game::{Game, Release, Signal, Variant};
use generals_map::{Seat, Tile};
use generals_team::{Agreement, Goal, Operation, TeammateCommunicator};

fn main() {
    let (variant, release) = (Variant::TwoVsTwo, Release::default());
    let game = Game::new(variant.rules(release), variant.generate(release, 7));
    let mut allies = [(Seat::A, Seat::B), (Seat::B, Seat::A)]
        .map(|(seat, ally)| (seat, ally, TeammateCommunicator::new(&game.info(seat)), Agreement::new(seat, ally)));
    let target = Seat::new(2).expect("a game can have a third seat");
    allies[0].3.offer(100, Operation::new(Goal::General(target), Tile::new(10, 10), 125, Seat::B));

    let mut mail = Vec::new();
    for turn in 100..106 {
        let inbox = std::mem::take(&mut mail);
        for (seat, ally, chat, agreement) in &mut allies {
            chat.listen(turn, &inbox);
            agreement.update(turn, chat.heard_from(*ally).unwrap_or_default(), |_| true);
            let Some(line) = chat.say(turn, agreement.note().as_slice()) else { continue };
            let (is_lost, is_agreed) = (turn % 2 == 0, agreement.agreed().is_some());
            println!("turn {turn}  {seat}: {line:<16} lost: {is_lost:<5}  agreed: {is_agreed}");
            mail.extend((!is_lost).then(|| Signal::team_chat(*seat, &line)));
        }
    }
}
