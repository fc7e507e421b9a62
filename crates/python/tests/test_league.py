import json
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import Tool

import generals_rs as gr

CLUMSY = """
import generals_rs as gr

def act(seen):
    print("thinking aloud")
    if seen.turn == 10:
        raise KeyError("a bug")
    if seen.explanation:
        seen.explanation.choose("wander", 0.5)
        seen.explanation.layer("army", seen.arrays((30, 30))["army_grid"])
    return {11: "nonsense", 12: None, 13: (0, 60, 60, 0, 0)}.get(seen.turn, gr.plan_round(seen, turns=1).action)

gr.run(act)
"""


def command(protocol: str, path: Path) -> str:
    return f"{protocol}:{shlex.join([sys.executable, str(path)])}"


@pytest.mark.parametrize("protocol", ["ws", "stdio"])
def test_a_fault_costs_a_turn_and_explanations_reach_the_replay(generals: Tool, tmp_path: Path, protocol: str) -> None:
    (tmp_path / "bot.py").write_text(CLUMSY)
    flags = ["--max-turns", 30, "--deadline", 60_000, "--json", "--replay", "game.json", "--explain"]
    result = json.loads(generals("play", command(protocol, tmp_path / "bot.py"), "passive", *flags))
    [fault], none = result["faults"]
    assert (fault["cause"], fault["count"], fault["turn"], fault["detail"]) == ("error", 3, 10, "KeyError: 'a bug'")
    assert (none, result["turns"]) == ([], 30)
    game = gr.load_replay(tmp_path / "game.json").arrays(0)
    assert (game["action"][10:14] == gr.PASS).all()
    assert game["land"][-1, 0] > 3
    assert "wander" in generals("show", "game.json", "--turn", 20, "--seat", 0)


def test_a_pass_is_sent_for_an_agent_that_is_out_of_time(generals: Tool, tmp_path: Path) -> None:
    """The agent waits to be told that it is behind, which takes a pass in its place and the turn after."""
    (tmp_path / "bot.py").write_text("""
import time, generals_rs as gr

def act(seen):
    if seen.turn == 2:
        while not seen.is_out_of_time:
            time.sleep(0.01)
        time.sleep(1)
    if seen.is_behind:
        open("behind", "w").close()

gr.run(act)
""")
    generals("play", command("ws", tmp_path / "bot.py"), "passive", "--max-turns", 200, "--deadline", 1000)
    assert (tmp_path / "behind").exists()


@pytest.mark.parametrize("protocol", ["ws", "stdio"])
def test_ctrl_c_ends_a_bot_that_is_waiting(protocol: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"ws://127.0.0.1:{server.getsockname()[1]}/player" if protocol == "ws" else None
        program = f"import generals_rs as gr; gr.run(gr.Human(), {url!r})"
        pipe = subprocess.PIPE
        with subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe, stderr=pipe, text=True) as bot:
            assert bot.stdin
            assert bot.stdout
            with server.accept()[0] if url else bot.stdout:
                if not url:
                    print("0 1 2\n0 1 9 1 1\n4 4\n1 2\n9 1", file=bot.stdin, flush=True)
                    assert bot.stdout.readline() == "0 0 0 3 0\n"
                bot.send_signal(signal.SIGINT)
                assert bot.wait(60) == -signal.SIGINT
