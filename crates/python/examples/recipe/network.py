"""A policy small enough to train on two cores, and its critic.

A convolution over the whole board spends most of its time on tiles that cannot move. This policy looks only at the
largest stacks, and scores each of their moves from the tiles along it. It never builds.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

import generals_rs as gr

FEATURES = "inference"
PLANES, NUMBERS = gr.Features(FEATURES).planes, gr.Features(FEATURES).numbers
ARMY, TRAIL, NEAR_STACK = map(PLANES.index, ["own_army", "own_trail", "near_largest_stack"])
WALKS = [index for index, name in enumerate(PLANES) if name.startswith("near_")]
ARMIES = [index for index, name in enumerate(PLANES) if name.endswith("_army")]
STACKS, WIDTH = 16, 64
# Up, down, left and right, as rows and columns.
DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
# What a move sees, as steps forward and sideways: its source, its target, and the target's other neighbours.
SIGHT = [(0, 0), (1, 0), (2, 0), (1, -1), (1, 1)]
# The same as rows and columns, for each direction.
STEPS = [[(ahead * dr + side * dc, ahead * dc + side * dr) for ahead, side in SIGHT] for dr, dc in DIRECTIONS]
BORDER = 2


class Moves(NamedTuple):
    """What the networks read, for a batch. The choices are each move whole, then each halved, then the pass."""

    tiles: Tensor  # Batch, move, tile of SIGHT, plane.
    numbers: Tensor
    actions: Tensor  # The index of each choice, as the environment takes it.
    is_legal: Tensor


def find_moves(planes: Tensor, numbers: Tensor, action_mask: Tensor) -> Moves:
    """The moves of the largest stacks, and of those that have just moved."""
    height, width = planes.shape[2:]
    rank = planes[:, ARMY].float() * (1 + planes[:, TRAIL].float() / 255) + planes[:, NEAR_STACK].float() / 256
    stacks = rank.flatten(1).topk(STACKS).indices

    stride = width + 2 * BORDER
    rows, columns = stacks.new_tensor(STEPS).unbind(2)
    centres = stacks + stacks // width * 2 * BORDER + BORDER * stride + BORDER
    places = (centres[:, None, :, None] + (rows * stride + columns)[:, None]).flatten(1)
    bordered = functional.pad(planes, [BORDER] * 4).flatten(2)
    tiles = bordered.gather(2, places[:, None].expand(-1, len(PLANES), -1)).transpose(1, 2)

    moves = (stacks[:, None] + stacks.new_tensor(range(8))[:, None] * height * width).flatten(1)
    actions = torch.cat([moves, torch.zeros_like(moves[:, :1]) + 9 * height * width], 1)
    return Moves(
        torch.unflatten(tiles, 1, (-1, len(SIGHT))).contiguous(), numbers, actions, action_mask.gather(1, actions) > 0
    )


class Actor(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.of_game = nn.Sequential(
            nn.Linear(len(NUMBERS) + len(PLANES), WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH + 1)
        )
        self.of_tiles = nn.Linear(len(SIGHT) * len(PLANES), WIDTH, bias=False)
        self.of_changes = nn.Linear(len(WALKS) + 3, WIDTH, bias=False)
        self.of_move = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH // 2), nn.ReLU(), nn.Linear(WIDTH // 2, 2))

    def forward(self, moves: Moves) -> Tensor:
        """The logarithm of the chance of each choice."""
        tiles = moves.tiles.float()
        source, target = tiles[:, :, 0], tiles[:, :, 1]
        # A step changes a walk by only 4 in 255, so what a move changes is given at full size.
        nearer = ((target[..., WALKS] - source[..., WALKS]) / 4).clamp(-1, 1)
        army, met = source[..., [ARMY]], target[..., ARMIES].sum(2, keepdim=True)
        armies = torch.cat([army - met, army - army[:, :1], army - 48], 2) / 32

        game = self.of_game(situation(moves))
        hidden = self.of_tiles(tiles.flatten(2) / 128) + self.of_changes(torch.cat([nearer, armies], 2))
        scores = self.of_move(hidden + game[:, None, 1:]).transpose(1, 2).flatten(1)
        return (4 * torch.cat([scores, game[:, :1]], 1)).masked_fill(~moves.is_legal, -1e4).log_softmax(1)


class Critic(nn.Module):
    """Estimates the rewards to come. It is told the chance of winning on the true board, which the actor is not."""

    def __init__(self) -> None:
        super().__init__()
        inputs = len(NUMBERS) + len(PLANES) + 1
        self.layers = nn.Sequential(
            nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
        )

    def forward(self, moves: Moves, win_chance: Tensor) -> Tensor:
        value: Tensor = self.layers(torch.cat([situation(moves), 4 * win_chance[:, None] - 2], 1))
        return value[:, 0]


class Exported(nn.Module):
    """The whole policy, from an environment's arrays."""

    def __init__(self, actor: Actor) -> None:
        super().__init__()
        self.actor = actor

    def forward(self, planes: Tensor, numbers: Tensor, action_mask: Tensor) -> tuple[Tensor, Tensor]:
        moves = find_moves(planes, numbers, action_mask)
        return moves.actions, self.actor(moves)


def situation(moves: Moves) -> Tensor:
    """The numbers, and the tile of the first stack."""
    return 2 * torch.cat([moves.numbers, moves.tiles[:, 0, 0].float() / 255], 1)
