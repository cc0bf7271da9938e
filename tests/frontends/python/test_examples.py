"""The examples, and the code in the manual."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import qek


def run_example(source, name):
    return subprocess.check_output([sys.executable, source / "examples/python" / name], text=True)


def test_the_bot_beats_an_easy_one_on_any_seed(source):
    assert re.fullmatch(r"python \d+, \w+ \d+\n", run_example(source, "duel_bot.py"))
    assert qek.verify("duel.qekr")
    duel = runpy.run_path(source / "examples/python/duel_bot.py")["duel"]
    for seed in range(1, 5):
        ours, easy = duel(seed).players
        assert ours.frags >= 2 * easy.frags + 5


def test_the_bot_scores_on_a_server(source, serve):
    # In the open, because it finds no way round walls to someone who stands still.
    Path("maps").mkdir()
    qek.Map.from_script("spawn 400 16 400 0\nspawn 600 16 600 0\nbots 0").save("maps/open.cmap")
    url = serve("--map", "open").url
    command = [sys.executable, source / "examples/python/duel_bot.py", url]
    with (
        qek.connect(url, "target") as target,
        subprocess.Popen(command, stdout=subprocess.PIPE) as bot,
    ):
        try:
            for _ in range(120 * qek.TICKS_PER_SECOND):
                target.step()
                if target.me.deaths > 0:
                    break
            assert [(player.name, player.frags) for player in target.players][1] == ("python", 1)
            assert bot.stdout.readline() == b"a frag!\n"
        finally:
            bot.kill()


def test_the_search_finishes_the_lesson(source):
    seconds = float(
        re.fullmatch(r"finished in (.*) s\n", run_example(source, "solve_lesson.py"))[1]
    )
    events = qek.Replay("lesson.qekr").arrays().events
    assert events[events["mark"] == "finish"]["milliseconds"].tolist() == [round(seconds * 1000)]


@pytest.mark.parametrize("page", ["python.md", "learning.md"])
def test_the_manuals_code_runs(source, serve, page):
    blocks = re.findall(r"```python\n(.*?)```", (source / "docs" / page).read_text(), re.S)
    assert len(blocks) >= 2
    code = "\n".join(blocks).replace("http://localhost:8765", serve().url)
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True)
