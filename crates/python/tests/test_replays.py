import gzip
import json
import os
from pathlib import Path

import numpy as np
import pytest
from conftest import REPOSITORY, Tool

import generals_rs as gr

FIXTURES = REPOSITORY / "crates/replay/tests/fixtures"


def samples() -> list[Path]:
    """Our own replay and the league's JSON, and with `GENERALS_DATA` the hosted league's and those of generals.io."""
    data = [Path(os.environ["GENERALS_DATA"], "replays")] if "GENERALS_DATA" in os.environ else []
    recorded = [path for folder in data for pattern in ("*/*.replay", "*/*.gior*") for path in folder.glob(pattern)]
    return [FIXTURES / "v1/replay.json", FIXTURES / "ffa.json.gz", *sorted(recorded)]


@pytest.mark.parametrize("path", samples(), ids=lambda path: path.name)
def test_every_format_gives_the_arrays_of_what_the_tool_shows(generals: Tool, path: Path) -> None:
    replay = gr.load_replay(path)
    seat = replay.winner or 0
    game = replay.arrays(seat)
    assert len(game["action"]) == len(game["mask"]) > 0
    assert game["army_grid"].shape[1:] == replay.shape

    last = game["turn"][-1]
    shown = gr.Observation.parse(generals("show", path, "--turn", last, "--seat", seat)).arrays()
    for name in ("type_grid", "owner_grid", "army_grid"):
        np.testing.assert_array_equal(game[name][-1], shown[name])
    for name, array in replay.observation(seat, last).arrays().items():
        np.testing.assert_array_equal(game[name][-1], array)


def test_a_replay_has_the_outcome_and_only_legal_actions(generals: Tool, tmp_path: Path) -> None:
    result = json.loads(generals("play", "builder", "hunter", "--variant", "castles", "--replay", "it.gz", "--json"))
    replay = gr.load_replay(tmp_path / "it.gz")
    assert (replay.players, replay.turns, replay.winner) == (result["players"], result["turns"], result["winner"])
    np.testing.assert_equal(replay.scores, result["scores"])

    game = replay.arrays(0)
    kind, row, column, direction, _ = game["action"].T
    is_marked = game["mask"][np.arange(len(kind)), np.where(kind == 2, 4, direction), row, column]
    assert (set(kind), is_marked[kind != 1].all()) == ({0, 1, 2}, True)
    with pytest.raises(ValueError, match="no seat 2"):
        replay.arrays(2)


def test_a_game_of_an_environment_is_saved_and_verified(generals: Tool, tmp_path: Path) -> None:
    env = gr.parallel_env("ffa-3", max_turns=40, record=True)
    env.reset(seed=1)
    while env.agents:
        rewards = env.step({"seat_1": gr.plan_round(env.observation(1)).action})[1]
    env.replay().save(tmp_path / "game.json")
    generals("verify", "game.json")
    np.testing.assert_equal(gr.load_replay(tmp_path / "game.json").scores, list(rewards.values()))


def test_a_replay_that_was_tampered_with_warns(tmp_path: Path) -> None:
    record = json.loads((FIXTURES / "v1/replay.json").read_text())
    for turn in record["turns"]:
        turn["actions"] = [gr.PASS] * len(turn["actions"])
    (tmp_path / "changed.json").write_text(json.dumps(record))
    with pytest.warns(UserWarning, match=r"changed\.json: .*may not be the game that was played"):
        assert len(gr.load_replay(tmp_path / "changed.json").warnings) == 1
    assert gr.load_replay(FIXTURES / "v1/replay.json").warnings == []


def test_the_leagues_json_is_read_under_the_release_that_it_agrees_with(tmp_path: Path) -> None:
    """Version 2 suggests release 0.7, and this game is of 0.3."""
    record = json.loads(gzip.decompress((FIXTURES / "ffa.json.gz").read_bytes()))
    (tmp_path / "game.json").write_text(json.dumps(record | {"version": 2}))
    assert gr.load_replay(tmp_path / "game.json").warnings == []
    with pytest.warns(UserWarning, match=r"agrees with --league 0\.3"):
        gr.load_replay(tmp_path / "game.json", league="0.7")


def test_saving_replaces_only_one_of_our_replays_unless_forced(tmp_path: Path) -> None:
    replay, notes = gr.load_replay(FIXTURES / "v1/replay.json"), tmp_path / "notes.txt"
    notes.write_text("a week's work")
    with pytest.raises(OSError, match=r"not one of our replays.*force=True"):
        replay.save(notes)
    assert notes.read_text() == "a week's work"
    replay.save(notes, force=True)
    replay.save(notes)
    assert gr.load_replay(notes).turns == replay.turns
