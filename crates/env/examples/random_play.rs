//! Plays random legal moves, taken from the masks, against a sparring bot.

use generals_arena::Player;
use generals_env::{Arrays, EnvError, Layout, Setup};
use generals_game::{Action, Variant};
use generals_map::{Direction, Move, Size};
use generals_sparring::Style;
use rand::seq::IteratorRandom;

fn random_move(mask: &[u8], size: Size) -> Action {
    let moves = Direction::ALL.into_iter().flat_map(|way| size.tiles().map(move |tile| Move::new(tile, way)));
    moves.zip(mask).filter(|&(_, &is_legal)| is_legal == 1).map(|(mv, _)| mv).choose(&mut rand::rng()).into()
}

fn main() -> Result<(), EnvError> {
    let hunter = Player::new("hunter", |seed| Style::Hunter.agent(seed));
    let mut env = Setup::new(Variant::Competition).games(16).seats([None, Some(hunter)]).build()?;
    let (size, mut arrays) = (env.layout().size, Arrays::new(env.layout(), env.rows()));
    env.reset(Some(1), arrays.as_mut())?;
    for _ in 0..500 {
        let masks = arrays.mask.chunks(Layout::MASK_PLANES * size.area());
        let actions: Vec<Action> = masks.map(|mask| random_move(mask, size)).collect();
        for transition in env.step(&actions, arrays.as_mut())? {
            if let Some(reason) = transition.ending {
                println!("seed {}: {:+} by {reason}", transition.seed, transition.reward);
            }
        }
    }
    Ok(())
}
