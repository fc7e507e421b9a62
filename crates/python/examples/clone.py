"""Clones human's moves from recorded games, as a softmax over the legal moves with a weight for each feature.

generals match human hunter --games 20 --replays games && python clone.py games/*
"""

import sys

import numpy as np
from numpy.typing import NDArray

import generals_rs as gr

Floats = NDArray[np.float64]
STEPS = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])
CASTLE, GENERAL = 3, 4


def features(game: gr.Arrays, turn: int, moves: NDArray[np.intp]) -> Floats:
    """A row for each of `moves`, which are (direction, row, column)."""
    terrain, owner, army = (game[name][turn] for name in ("type_grid", "owner_grid", "army_grid"))
    source, target = tuple(moves[:, 1:].T), tuple((moves[:, 1:] + STEPS[moves[:, 0]]).T)
    _, row, column, direction, _ = game["action"][turn - 1]
    goes_on = (moves[:, 1:] == (row, column) + STEPS[direction]).all(axis=1)
    goes_back = goes_on & (moves[:, 0] == direction ^ 1)
    is_mine = owner[target] == game["seat"][turn] + 1
    takes = ~is_mine & (army[source] > army[target] + 1)
    sizes = [np.log(army[source]), is_mine * np.log1p(army[target])]
    kinds = [takes & (owner[target] > 0), terrain[target] == CASTLE, terrain[source] == GENERAL]
    return np.column_stack([goes_on, goes_back, is_mine, takes, *sizes, *kinds]).astype(np.float64)


def decisions(path: str) -> list[tuple[Floats, int]]:
    """For each of human's moves in a replay, the features of every legal move and the index of the one made."""
    replay, found = gr.load_replay(path), []
    for game in (replay.arrays(seat) for seat, name in enumerate(replay.players) if name.startswith("human")):
        for turn, (kind, row, column, direction, _) in enumerate(game["action"]):
            if kind == 0 and game["mask"][turn, direction, row, column]:
                moves = np.argwhere(game["mask"][turn, :4])
                made = (moves == (direction, row, column)).all(axis=1).argmax()
                found.append((features(game, turn, moves), int(made)))
    return found


def train(examples: list[tuple[Floats, int]], epochs: int = 5) -> Floats:
    weights, random = np.zeros(examples[0][0].shape[1]), np.random.default_rng(0)
    for epoch in range(epochs):
        for index in random.permutation(len(examples)):
            options, made = examples[index]
            logits = options @ weights
            chances = np.exp(logits - logits.max())
            weights += 0.05 / (epoch + 1) * (options[made] - chances @ options / chances.sum())
    return weights


if __name__ == "__main__":
    games = [decisions(path) for path in sys.argv[1:]]
    if len(games) < 2:
        sys.exit("usage: clone.py REPLAY REPLAY...")
    held_out = [example for game in games[::4] for example in game]
    weights = train([example for index, game in enumerate(games) if index % 4 for example in game])
    agreement = np.mean([(options @ weights).argmax() == made for options, made in held_out])
    by_chance = np.mean([1 / len(options) for options, _ in held_out])
    print(f"The clone makes {agreement:.0%} of human's moves in unseen games. Chance makes {by_chance:.0%}.")
