import json
from pathlib import Path

import pytest
from conftest import Tool

import generals_rs as gr

# Seat a passes beside a general that it could take, and is killed.
MISSED_KILL = "turn: 100\naG1 . . b60 .\n. . . . .\na1 a1 a1 a30 bG9\n"


def test_a_review_is_the_tools(generals: Tool, tmp_path: Path) -> None:
    (tmp_path / "start.txt").write_text(MISSED_KILL)
    generals("play", "passive", "hunter", "--maps", "start.txt", "--replay", "game.json")
    replay = gr.load_replay(tmp_path / "game.json")
    (mistake,) = gr.review(replay, 0, playouts=4).mistakes
    (expected,) = json.loads(generals("review", "game.json", "--seat", 0, "--playouts", 4, "--json"))["mistakes"]
    assert (mistake.turn, mistake.summary) == (expected["turn"], expected["summary"])
    assert (mistake.played, mistake.better) == (gr.PASS, (0, 2, 3, 3, 0))
    assert mistake.cost == pytest.approx(expected["cost"])
    with pytest.raises(ValueError, match="seat"):
        gr.review(replay, 2)
