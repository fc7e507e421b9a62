import ast
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PACKAGE, REPOSITORY, Tool

import generals_rs as gr

EXAMPLES = PACKAGE / "examples"
PAGES = [REPOSITORY / "docs/python.md", REPOSITORY / "docs/training.md", PACKAGE / "README.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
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


def test_the_recipe_trains_and_exports_a_policy_that_plays_a_league_game(generals: Tool, tmp_path: Path) -> None:
    """Each phase has time for one round, which is enough to copy some of the teacher's moves."""
    train = [sys.executable, EXAMPLES / "recipe/train.py", "--minutes", "1e-6", "--batch", "16", "--games", "2"]
    report = subprocess.check_output(train, cwd=tmp_path, text=True)
    assert int(re.findall(r"copies (\d+)%", report)[0]) > 30
    assert re.findall(r"Against (\w+)", report) == ["expander", "hunter", "human"]

    bot = f"ws:{shlex.join([sys.executable, str(EXAMPLES / 'recipe/play.py'), 'policy.onnx'])}"
    flags = ["--variant", "ffa", "--max-turns", 100, "--deadline", 60_000, "--json", "--replay", "game.json"]
    assert json.loads(generals("play", bot, "passive", *flags))["faults"][0] == []
    assert gr.load_replay(tmp_path / "game.json").arrays(0)["land"][-1, 0] > 5
    assert "must be a new file" in subprocess.run(train, cwd=tmp_path, capture_output=True, text=True).stderr


def test_the_type_stubs_carry_the_docstrings() -> None:
    def check(node: ast.Module | ast.ClassDef, native: object) -> int:
        checked = 0
        for item in node.body:
            if isinstance(item, ast.ClassDef | ast.FunctionDef) and not item.name.startswith("_"):
                member = getattr(native, item.name)
                assert ast.get_docstring(item) == (member.__doc__ or None), item.name
                checked += bool(member.__doc__) + (check(item, member) if isinstance(item, ast.ClassDef) else 0)
        return checked

    assert check(ast.parse(Path(gr.__file__).with_name("_native.pyi").read_text()), gr._native) > 100
