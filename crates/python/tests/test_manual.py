import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PACKAGE, REPOSITORY, Tool

EXAMPLES = PACKAGE / "examples"


@pytest.mark.parametrize("page", [REPOSITORY / "docs/python.md", PACKAGE / "README.md"], ids=lambda page: page.name)
def test_the_code_of_a_page_runs(page: Path, tmp_path: Path) -> None:
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)


def test_the_free_for_all_bot_beats_weak_opponents(generals: Tool) -> None:
    bot = EXAMPLES / "ffa_bot/bot.py"
    assert len(bot.read_text().splitlines()) <= 40
    flags = ["--variant", "ffa", "--seed", 1, "--max-turns", 1500, "--deadline", 60_000, "--json"]
    result = json.loads(generals("play", f"ws:{shlex.join([sys.executable, str(bot)])}", "random", *flags))
    assert (result["winner"], result["faults"][0]) == (0, [])


def test_the_clone_learns_humans_moves(generals: Tool, tmp_path: Path) -> None:
    generals("match", "human", "hunter", "--games", 4, "--max-turns", 200, "--replays", "games")
    paths = sorted(tmp_path.glob("games/*.json*"))
    report = subprocess.check_output([sys.executable, EXAMPLES / "clone.py", *paths], text=True)
    agreement, by_chance = map(int, re.findall(r"(\d+)%", report))
    assert agreement > 2 * by_chance > 0
