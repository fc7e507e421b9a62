"""Opponents, as the native games take them."""

from collections.abc import Mapping
from typing import Any

from ._types import Opponent, Policy


def split_pool(opponent: Opponent) -> tuple[list[tuple[Any, float]], dict[int, Policy]]:
    """The opponents and the weight of each line-up, with None for a policy, and the policies by their line-up."""
    entries = list(opponent.items()) if isinstance(opponent, Mapping) else [(opponent, 1.0)]
    policies = {index: entry for index, (entry, _) in enumerate(entries) if callable(entry)}
    return [(_names(entry), weight) for entry, weight in entries], policies


def is_self_play(opponent: Opponent) -> bool:
    return bool(_names(opponent) == ["self"])


def _names(entry: object) -> object:
    if callable(entry):
        return [None]
    return [entry] if isinstance(entry, str) else entry
