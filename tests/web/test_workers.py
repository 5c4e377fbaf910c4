import asyncio
import json
import os
from pathlib import Path

import pytest

import arbitro
from arbitro.web import jobs, workers
from arbitro.web.memory import resident_megabytes
from arbitro.web.replies import Refusal
from arbitro.web.worker import Job
from arbitro.web.workers import Workers
from tests.web.table import HEAVY, hoard

LIGHT = {"ask": "killteam.injury", "mode": "odds", "damage": 2}


def asking(question):
    return Job(jobs.ask, "en", (json.dumps(question).encode(),))


def with_workers(scenario, **limits):
    async def run():
        pool = Workers(workers.SLOW._replace(**limits))
        try:
            await scenario(pool)
        finally:
            await pool.close()

    asyncio.run(run())


def test_light_questions_overtake_more_heavy_ones_than_there_are_workers():
    async def scenario(pool):
        crowd = workers.QUICK_WORKERS + workers.SLOW_WORKERS + 1
        heavy = [asyncio.create_task(pool.run(asking(HEAVY))) for _ in range(crowd)]
        await asyncio.sleep(0)
        for _ in range(5):
            assert json.loads((await pool.run(asking(LIGHT))).body) == arbitro.ask(LIGHT)
        assert not any(each.done() for each in heavy)
        for each in heavy:
            each.cancel()
        await asyncio.gather(*heavy, return_exceptions=True)

    with_workers(scenario)


def test_a_question_that_changes_lane_gets_the_same_answer(monkeypatch):
    monkeypatch.setattr(workers, "QUICK", workers.QUICK._replace(allowance=0.001))
    question = HEAVY | {"attacks": HEAVY["attacks"][:3]}

    async def scenario(pool):
        assert json.loads((await pool.run(asking(question))).body) == arbitro.ask(question)

    with_workers(scenario)


def test_a_job_past_the_time_limit_is_refused_and_the_next_is_served():
    async def scenario(pool):
        with pytest.raises(Refusal) as refused:
            await pool.run(asking(HEAVY))
        assert (refused.value.status, refused.value.error.text.id) == (422, "web.too_slow")
        assert (await pool.run(asking(LIGHT))).status == 200

    with_workers(scenario, seconds=0.5)


def test_heavy_jobs_do_not_queue_without_end(monkeypatch):
    monkeypatch.setattr(workers, "MOST_HEAVY_JOBS", 1)

    async def scenario(pool):
        first, second = await asyncio.gather(
            pool.run(asking(LIGHT), whole_file=True), pool.run(asking(LIGHT), whole_file=True), return_exceptions=True
        )
        assert (first.status, second.status) == (200, 429)

    with_workers(scenario)


def test_a_worker_that_dies_is_replaced():
    async def scenario(pool):
        with pytest.raises(Refusal) as refused:
            await pool.run(Job(os._exit, 1))
        assert refused.value.status == 503
        assert (await pool.run(asking(LIGHT))).status == 200

    with_workers(scenario)


def hoarding(megabytes, seconds=0.3):
    return Job(hoard, "en", (megabytes, seconds))


@pytest.fixture
def _only_slow_workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(workers, "QUICK", workers.QUICK._replace(megabytes=1))


def test_a_question_past_the_memory_limit_is_refused_and_the_next_is_served():
    async def scenario(pool):
        with pytest.raises(Refusal) as refused:
            await pool.run(asking(HEAVY))
        assert (refused.value.status, refused.value.error.text.id) == (422, "web.too_much_memory")
        assert (await pool.run(asking(LIGHT))).status == 200

    with_workers(scenario, megabytes=30, ceiling=40)


@pytest.mark.usefixtures("_only_slow_workers")
def test_jobs_that_do_not_fit_together_take_turns():
    async def scenario(pool):
        replies = await asyncio.gather(pool.run(hoarding(100, 1)), pool.run(hoarding(110, 1)))
        (_, first_ends), (second_begins, _) = sorted(json.loads(reply.body) for reply in replies)
        assert first_ends <= second_begins

    with_workers(scenario, megabytes=200)


@pytest.mark.usefixtures("_only_slow_workers")
@pytest.mark.parametrize("whole_file", [True, False])
def test_a_job_that_alone_outgrows_the_share_may_go_on_up_to_the_ceiling(whole_file):
    async def scenario(pool):
        assert (await pool.run(hoarding(150), whole_file=whole_file)).status == 200
        with pytest.raises(Refusal) as refused:
            await pool.run(hoarding(250, 30), whole_file=whole_file)
        assert refused.value.error.text.values == {"megabytes": 250}

    with_workers(scenario, ceiling=250)


def test_the_measure_of_memory_follows_what_is_held():
    before, held = resident_megabytes(), b"x" * (300 * 2**20)
    assert before < resident_megabytes() >= len(held) / 2**20
