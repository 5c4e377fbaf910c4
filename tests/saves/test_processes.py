"""Real processes: two that share a game, and one that is killed while it writes."""

import contextlib
import json
import os
import random
import sqlite3
import subprocess
import sys
import time

from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example

# The long run: ARBITRO_KILLS=200 pytest -s tests/saves/test_processes.py
KILLS = int(os.environ.get("ARBITRO_KILLS", "5"))


def start(saves):
    return saves.new(read_document(example("killteam", "setup.toml")))


def writer(game, actions, file):
    file.write_text("".join(json.dumps(action) + "\n" for action in actions), encoding="utf-8")
    command = [sys.executable, "-m", "arbitro", "game", "do", game.id, str(file), "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def script(number):
    """The endless game that the writer plays. Each line makes one revision, and one in three is left waiting."""
    lines = [
        {"do": "correct", "team": "Aurora", "command_points": number % 1000, "model": "R-7", "wounds_left": 1},
        {"do": "mortals", "target": "R-7", "count": 1, "source": "fall", "rerolls": False},
        {"dice": {"injury": [6]}},
    ]
    return lines[number % 3] | {"key": f"line {number}"}


def test_no_acknowledged_action_is_lost_when_the_writer_is_killed(saves, tmp_path):
    rng, game = random.Random(7), start(saves)
    acknowledged = caught_writing = unanswered = 0
    for _ in range(KILLS):
        # As a real client does, it sends again all that it has had no answer to.
        with writer(game, map(script, range(acknowledged, acknowledged + 600)), tmp_path / "lines.jsonl") as process:
            first = process.stdout.readline()
            time.sleep(rng.random() * 0.08)
            process.kill()
            lines = (first + process.stdout.read()).split(b"\n")[:-1]
        assert lines
        caught_writing += any(game.path.parent.glob("*-journal"))
        for line in lines:
            acknowledged += 1
            assert json.loads(line)["revision"] == acknowledged

        position = saves.open(game.id).position()
        stored = position.revision
        assert stored in (acknowledged, acknowledged + 1)
        unanswered += stored - acknowledged
        assert (position.actions, bool(position.waiting)) == (stored - (stored + 1) // 3, stored % 3 == 2)
        aurora, boreal = position.state.teams
        assert aurora.command_points == (stored - 1) // 3 * 3 % 1000
        assert boreal.models[-1].out_of_action == (stored % 3 == 0)
        with contextlib.closing(sqlite3.connect(game.path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    keys = [entry["key"] for entry in game.export()["entries"][1:]]
    assert keys == [f"line {number}" for number in range(game.revision())]
    print(f"{KILLS} kills, {acknowledged} acknowledged, {caught_writing} in mid-write, {unanswered} stored unanswered")


def test_two_processes_share_a_game(saves, tmp_path):
    game, count = start(saves), 40
    game.do({"do": "correct", "team": "Aurora", "command_points": 1000})
    # Both send the first ten under the same keys, so those count once.
    actions = [{"do": "spend", "team": "Aurora"} | ({"key": f"k{at}"} if at < 10 else {}) for at in range(count)]
    with writer(game, actions, tmp_path / "a.jsonl") as one, writer(game, actions, tmp_path / "b.jsonl") as other:
        answers = [json.loads(line) for process in (one, other) for line in process.communicate()[0].splitlines()]
    played = sorted(answer["revision"] for answer in answers if not answer.get("repeated"))
    assert played == list(range(2, 2 * count - 10 + 2))
    assert game.position().state.teams[0].command_points == 1000 - len(played)


def test_a_program_can_wait_for_each_answer_before_it_sends_the_next(saves):
    game = start(saves)
    command = [sys.executable, "-m", "arbitro", "game", "do", game.id, "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for number in range(3):
            process.stdin.write(json.dumps(script(number)).encode() + b"\r\n\n")
            assert json.loads(process.stdout.readline())["revision"] == game.revision() == number + 1
    assert process.returncode == 0
