use generals_game::Action;

use crate::Situation;

/// Replaces a move that would leave the general to an enemy stack beside it.
pub(crate) fn vet(action: Action, situation: &Situation<'_>) -> Action {
    let (board, general) = (situation.board(), situation.general());
    let exposes = action.as_move().filter(|mv| mv.from == general).is_some_and(|mv| {
        let garrison = board.army(general) - mv.sends(board.army(general));
        board.exits(general).any(|tile| tile != mv.to() && board.is_enemy(tile) && board[tile].spare() > garrison)
    });
    if exposes { Action::Pass } else { action }
}
