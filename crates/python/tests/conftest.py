import os
import signal
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

Tool = Callable[..., str]
PACKAGE = Path(__file__).parents[1]
REPOSITORY = PACKAGE.parents[1]
VARIANTS = ["competition", "castles", "2v2", "ffa", *(f"ffa-{seats}" for seats in (3, 5, 6, 7, 8))]

# A run in the background starts with Ctrl-C ignored, and would hand that on to the bots that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def program() -> Path:
    return Path(os.environ.get("GENERALS_BIN", REPOSITORY / "target/debug")).resolve() / "generals"


@pytest.fixture
def generals(program: Path, tmp_path: Path) -> Tool:
    """Runs the `generals` tool in the test's folder, and gives its output."""

    def run(*arguments: object) -> str:
        done = subprocess.run([program, *map(str, arguments)], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
