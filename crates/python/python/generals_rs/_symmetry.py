from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import decode, encode, symmetry_sources
from ._types import Arrays


@dataclass(frozen=True)
class Symmetry:
    """One of the eight ways to turn and mirror a board, for features and the indices of actions.

    In `index`, 1 swaps left and right, 2 swaps up and down, and 4 then swaps rows and columns.
    """

    index: int

    def features(self, features: Arrays) -> Arrays:
        """The image of one observation, or of a batch. An `action` among them is turned too."""
        if "planes" not in features:
            raise ValueError(f"a symmetry turns features, which have planes, but found {list(features)}")
        *leading, height, width = features["planes"].shape
        tiles, actions = symmetry_sources(self.index, (height, width))
        image = features | {"planes": np.take(features["planes"].reshape(*leading, height * width), tiles, axis=-1)}
        if "action_mask" in features:
            if features["action_mask"].shape[-1:] != actions.shape:
                raise ValueError(f"the action_mask is not that of planes of {height} by {width}")
            image["action_mask"] = np.take(features["action_mask"], actions, axis=-1)
        if "action" in features:
            image["action"] = self.actions(features["action"], (height, width))
        return image

    def actions(self, indices: ArrayLike, shape: tuple[int, int]) -> NDArray[Any]:
        """The image of each action on a board of `shape`."""
        checked = encode(decode(indices, shape), shape)
        return np.asarray(np.argsort(symmetry_sources(self.index, shape)[1])[checked])


SYMMETRIES: Final = tuple(map(Symmetry, range(8)))
"""All eight, from the one that changes nothing."""
