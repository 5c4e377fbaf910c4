import asyncio
import json
import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import arbitro
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from arbitro.saves import Saves
from arbitro.service.calls import Call, Refusal
from arbitro.service.routes import PREFIX, respond
from arbitro.web import workers
from arbitro.web.memory import resident_megabytes
from arbitro.web.workers import Workers
from tests.web.chores import dawdle, hoard, spin, stall
from tests.web.table import HEAVY

LIGHT = {"ask": "killteam.injury", "mode": "odds", "damage": 2}


def call(method, path, body, home=None):
    return Call(method, PREFIX + path, body=json.dumps(body).encode(), home=home)


def asking(question):
    return partial(respond, call("POST", "/ask", question))


def with_workers(scenario, **limits):
    async def run():
        pool = Workers(workers.HEAVY._replace(**limits))
        try:
            async with asyncio.timeout(120):
                await scenario(pool)
        finally:
            await pool.close()

    asyncio.run(run())
    assert multiprocessing.active_children() == []


async def refusal(running):
    with pytest.raises(Refusal) as refused:
        await running
    return refused.value.status, refused.value.text.id


async def until(condition):
    while not condition():
        await asyncio.sleep(0.05)


def living():
    return {child.pid for child in multiprocessing.active_children()}


def test_light_questions_overtake_more_heavy_ones_than_there_are_workers():
    async def scenario(pool):
        pool.start()
        quick, crowd = living(), workers.QUICK_WORKERS + workers.HEAVY_WORKERS + 1
        heavy = [asyncio.create_task(pool.run(partial(spin, 600))) for _ in range(crowd)]
        await asyncio.sleep(0.1)
        for _ in range(5):
            assert json.loads((await pool.run(asking(LIGHT))).body) == arbitro.ask(LIGHT)
        assert not any(each.done() for each in heavy)
        for each in heavy:
            each.cancel()
        await asyncio.gather(*heavy, return_exceptions=True)
        # The heavy jobs are gone, and the quick workers still have their games loaded.
        assert living() == quick

    with_workers(scenario)


def test_a_question_that_changes_worker_gets_the_same_answer(monkeypatch):
    monkeypatch.setattr(workers, "QUICK", workers.QUICK._replace(allowance=0.001))
    question = HEAVY | {"attacks": HEAVY["attacks"][:3]}

    async def scenario(pool):
        assert json.loads((await pool.run(asking(question))).body) == arbitro.ask(question)

    with_workers(scenario)


@pytest.mark.parametrize(("before", "after"), [(0.3, 0), (0, 0.3)])
def test_a_change_is_made_once_wherever_its_time_goes(tmp_path, before, after):
    setup, saves = read_document(example("killteam", "setup.toml")), Saves(tmp_path)

    async def scenario(pool):
        async def send(*parts):
            reply = await pool.run(partial(dawdle, before, call(*parts, tmp_path), after))
            return json.loads(reply.body)

        id = (await send("POST", "/games", setup))["id"]
        answer = await send("POST", f"/games/{id}/actions", {"do": "correct", "note": "Once"})
        assert (answer["revision"], "repeated" in answer) == (1, False)
        assert [(game["id"], game["revision"]) for game in saves.games()] == [(id, 1)]
        assert await send("DELETE", f"/games/{id}", {}) == {"deleted": id}

    with_workers(scenario)


def test_a_job_past_the_time_limit_is_killed_and_the_next_is_served():
    async def scenario(pool):
        assert await refusal(pool.run(partial(spin, 600), whole_file=True)) == (422, "web.too_slow")
        assert living() == set()
        assert (await pool.run(partial(spin, 0), whole_file=True)).status == 200

    with_workers(scenario, seconds=1)


def test_heavy_jobs_do_not_queue_without_end(monkeypatch):
    monkeypatch.setattr(workers, "MOST_HEAVY_JOBS", 1)

    async def scenario(pool):
        both = [pool.run(asking(LIGHT), whole_file=True) for _ in range(2)]
        assert [each.status for each in await asyncio.gather(*both, return_exceptions=True)] == [200, 429]

    with_workers(scenario)


def test_a_heavy_worker_is_kept_for_a_while(monkeypatch):
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 0.2)

    async def scenario(pool):
        first, second = [await pool.run(partial(spin, 0.3), whole_file=True) for _ in range(2)]
        assert first == second
        await until(lambda: not living())

    with_workers(scenario)


@pytest.mark.parametrize("whole_file", [True, False])
def test_a_worker_that_dies_is_replaced(whole_file):
    async def scenario(pool):
        assert await refusal(pool.run(partial(os._exit, 1), whole_file=whole_file)) == (503, "web.failed")
        pid = json.loads((await pool.run(partial(spin, 0), whole_file=whole_file)).body)
        # This time it is idle.
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        await until(lambda: pid not in living())
        await asyncio.sleep(1)
        assert (await pool.run(asking(LIGHT), whole_file=whole_file)).status == 200

    with_workers(scenario)


def test_workers_die_with_the_server(tmp_path):
    code = f"""
import asyncio, functools, pathlib
from {Workers.__module__} import Workers
from {stall.__module__} import stall

async def serve():
    pool = Workers()
    pool.start()
    await pool.run(functools.partial(stall, pathlib.Path({str(tmp_path)!r})), whole_file=True)

asyncio.run(serve())
"""
    root, pipe = Path(__file__).parents[2], subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", code], cwd=root, stdout=pipe, stderr=pipe) as server:
        asyncio.run(until(lambda: any(tmp_path.iterdir()) or server.poll() is not None))
        server.kill()
        # The pipes end only when every worker, busy or idle, has let go of them.
        server.communicate(timeout=60)
    assert any(tmp_path.iterdir())


def test_a_quick_worker_that_has_grown_is_replaced():
    async def scenario(pool):
        pool.start()
        first = living()
        assert (await pool.run(partial(hoard, workers.QUICK.ceiling, 0.3))).status == 200
        await until(lambda: not first & living())
        assert (await pool.run(asking(LIGHT))).status == 200

    with_workers(scenario)


@pytest.fixture
def _only_heavy_workers(monkeypatch):
    monkeypatch.setattr(workers, "QUICK", workers.QUICK._replace(allowance=0))


@pytest.mark.usefixtures("_only_heavy_workers")
def test_jobs_that_do_not_fit_together_take_turns():
    async def scenario(pool):
        replies = await asyncio.gather(pool.run(partial(hoard, 100, 3)), pool.run(partial(hoard, 110, 3)))
        (_, first_ends), (second_begins, _) = sorted(json.loads(reply.body) for reply in replies)
        assert first_ends <= second_begins

    with_workers(scenario, megabytes=200)


@pytest.mark.parametrize("whole_file", [True, False])
def test_a_job_that_alone_outgrows_the_share_may_go_on_up_to_the_ceiling(whole_file):
    async def scenario(pool):
        assert (await pool.run(partial(hoard, 150, 0.3), whole_file=whole_file)).status == 200
        with pytest.raises(Refusal) as refused:
            await pool.run(partial(hoard, 250, 30), whole_file=whole_file)
        assert (refused.value.text.id, refused.value.text.values) == ("web.too_much_memory", {"megabytes": 250})
        assert (await pool.run(asking(LIGHT), whole_file=whole_file)).status == 200

    with_workers(scenario, ceiling=250)


def test_a_larger_share_raises_the_ceiling():
    async def scenario(pool):
        assert (await pool.run(partial(hoard, 150, 0.3), whole_file=True)).status == 200

    with_workers(scenario, ceiling=100, megabytes=300)


def test_the_measure_of_memory_follows_what_is_held():
    before, held = resident_megabytes(), b"x" * (300 * 2**20)
    assert before < resident_megabytes() >= len(held) / 2**20
