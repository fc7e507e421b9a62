"""A game as an image or as text."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Observation

Frame: TypeAlias = NDArray[np.uint8] | str

METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 8}
TILE = 16
MOUNTAIN, CASTLE, GENERAL = 2, 3, 4
# Nobody's colour, then each seat's.
PALETTE = "d8d8d8 d43d3d 3d6ad4 2f9e55 9a4fc9 d9821e 1d9ea8 c9519b 7d6a3a"
COLOURS = np.frombuffer(bytes.fromhex(PALETTE), np.uint8).reshape(-1, 3)
# Three pixels by five, with an octal digit for each row.
GLYPHS = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717 45655"
FONT = {
    sign: np.array([[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in rows], np.bool_)
    for sign, rows in zip("0123456789k", GLYPHS.split(), strict=True)
}


def check_mode(mode: str | None) -> str | None:
    if mode not in (None, *METADATA["render_modes"]):
        raise ValueError(f'the render_mode is "rgb_array", "ansi" or None, not {mode!r:.80}')
    return mode


def render(board: Observation, shape: tuple[int, int], mode: str) -> Frame:
    """An image has the padded `shape`, so that all the frames of a video are of one size."""
    if mode == "ansi":
        return str(board)
    grids = board.arrays(shape)
    image = np.zeros((shape[0] * TILE, shape[1] * TILE, 3), np.uint8)
    for row, column in np.ndindex(board.shape):
        square = image[row * TILE : (row + 1) * TILE - 1, column * TILE : (column + 1) * TILE - 1]
        _draw_tile(square, *(int(grids[name][row, column]) for name in ("type_grid", "owner_grid", "army_grid")))
    return image


def _draw_tile(square: NDArray[np.uint8], terrain: int, owner: int, army: int) -> None:
    """A castle has a black border, and a general a yellow one."""
    square[:] = {MOUNTAIN: (70, 70, 70), CASTLE: (0, 0, 0), GENERAL: (255, 220, 0)}.get(terrain, COLOURS[owner])
    if terrain != MOUNTAIN:
        square[2:-2, 2:-2] = COLOURS[owner]
    text = "" if army == 0 else str(army) if army < 1000 else f"{min(army // 1000, 99)}k"
    for place, sign in enumerate(text):
        left = TILE // 2 - 2 * len(text) + 4 * place
        square[5:10, left : left + 3][FONT[sign]] = 255 if owner else 0
