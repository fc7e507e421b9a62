"""Opponents, as the native games take them."""

from collections.abc import Mapping, Sequence

from ._types import Opponent, Policy

LineUps = list[tuple[list[str | None], float]]


def split_pool(opponent: Opponent) -> tuple[LineUps, dict[int, Policy]]:
    """The opponents and the weight of each line-up, with None for a policy, and the policies by their line-up."""
    if is_self_play(opponent):
        return [([], 1.0)], {}
    entries = list(opponent.items()) if isinstance(opponent, Mapping) else [(opponent, 1.0)]
    line_ups = [(_names(entry), weight) for entry, weight in entries]
    if any("self" in names for names, _ in line_ups):
        raise ValueError('"self" gives the caller every seat, so it stands alone. Put your policy in the pool instead')
    return line_ups, {index: entry for index, (entry, _) in enumerate(entries) if callable(entry)}


def is_self_play(opponent: Opponent) -> bool:
    return not isinstance(opponent, Mapping) and _names(opponent) == ["self"]


def _names(entry: object) -> list[str | None]:
    if callable(entry):
        return [None]
    if isinstance(entry, str):
        return [entry]
    if isinstance(entry, Sequence) and all(isinstance(name, str) for name in entry):
        return list(entry)
    raise ValueError(f"expected a player's name, a list of names, a policy or a pool, but found {entry!r:.80}")
