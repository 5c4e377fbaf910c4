"""The server on loopback: the first load, and 20 clients playing, with and without heavy questions beside them."""

import http.client
import json
import random
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from playwright.sync_api import sync_playwright

from arbitro.engine import registry
from arbitro.saves import Saves
from benchmarks.measure import report
from tests.web.gestures import settled
from tests.web.table import HEAVY, QUIET, Server, find_chromium

CLIENTS = 20
SECONDS = 7
# Each client taps this often, on average: several times a real player's pace.
PAUSE = 0.5


def first_load(server):
    """What a browser with an empty cache fetches for each game's screen, shell included."""
    weigh = """() => ["transferSize", "decodedBodySize"].map((size) =>
        performance.getEntries().reduce((sum, entry) => sum + (entry[size] ?? 0), 0))"""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        weights = []
        for game in registry.NAMES:
            page = browser.new_page()
            page.goto(f"{server.url}/#/{game}")
            page.locator(".screen").wait_for()
            settled(page)
            weights.append(page.evaluate(weigh))
        browser.close()
    sent, unpacked = (max(each) / 1000 for each in zip(*weights, strict=True))
    report("first load of the heaviest screen, as sent", sent, "KB", at_most=300)
    report("first load of the heaviest screen, uncompressed", unpacked, "KB")


def dice_question(rng):
    """Profiles vary, so that no earlier answer helps."""
    weapon = {"type": f"Assault {rng.randint(1, 4)}", "strength": rng.randint(3, 8), "damage": rng.choice([1, 2, "D3"])}
    questions = [
        {
            "ask": "killteam.attack",
            "attacker": {"skill": rng.randint(2, 5)},
            "weapons": [weapon | {"ap": -rng.randint(0, 3)}],
            "target": {"toughness": rng.randint(3, 5), "wounds": rng.randint(1, 3), "save": rng.randint(3, 6)},
        },
        {
            "ask": "dungeonsaga.fight",
            "attacker": {"dice": rng.randint(2, 6)},
            "defender": {"dice": rng.randint(2, 5), "armour": rng.randint(1, 4)},
        },
        {"ask": "exo.check", "skill": rng.randint(8, 25), "gd": rng.randint(-2, 3)},
    ]
    return rng.choice(questions) | rng.choice([{"mode": "odds"}, {"seed": rng.randrange(10**6)}])


def call(connection, path, body=None):
    connection.request("GET" if body is None else "POST", f"/api/v1{path}", body and json.dumps(body))
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def connect(server, timeout=30):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=timeout))


def play(server, seed, example, id, until, pause):
    """Asks and acts by turns. Once the example is played out, it is undone and played again."""
    rng, timings, done = random.Random(seed), [], 0
    moves = [("actions", action) for action in example["actions"]]
    moves += [("undo", {})] * len(moves)
    with connect(server) as connection:
        while time.monotonic() < until:
            kind, action = moves[done % len(moves)]
            done += 1
            for path, body in (("/ask", dice_question(rng)), (f"/games/{id}/{kind}", action)):
                time.sleep(rng.uniform(0, 2 * pause))
                start = time.perf_counter()
                status, answer = call(connection, path, body)
                timings.append((time.perf_counter() - start, status == 200 and answer.get("legal", True)))
    return timings


def follow(server, id, until):
    """The other half of an open page: it waits for each change, and fetches the game."""
    revision = 0
    with connect(server) as connection:
        while time.monotonic() < until:
            call(connection, f"/games/{id}/revision?after={revision}")
            revision = call(connection, f"/games/{id}")[1]["revision"]


def news(server):
    """How long a waiting page takes to have a change that another process made."""
    id, delays = server.new_game("killteam"), []
    game = Saves(server.home).open(id)
    with connect(server) as connection, ThreadPoolExecutor(1) as page:
        for revision in range(10):
            waiting = page.submit(call, connection, f"/games/{id}/revision?after={revision}")
            time.sleep(0.1 + revision / 100)
            game.rename(f"Game {revision}")
            start = time.perf_counter()
            waiting.result()
            assert call(connection, f"/games/{id}")[1]["name"] == f"Game {revision}"
            delays.append(time.perf_counter() - start)
    report("another process's change reaches a page, worst of 10", 1000 * max(delays), "ms", at_most=1000)


def ask_too_much(server):
    with connect(server, timeout=SECONDS) as connection, suppress(TimeoutError):
        call(connection, "/ask", HEAVY)


def megabytes(server):
    """The resident memory of the server and its workers, with what they share counted once for each."""
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True, check=True).stdout
    rows = [[int(cell) for cell in line.split()] for line in table.splitlines()]
    return sum(size for pid, parent, size in rows if server.process.pid in (pid, parent)) / 1024


def crowd(server, title, *, clients=CLIENTS, pause=PAUSE, heavy=0, goals=True):
    names = [registry.NAMES[at % len(registry.NAMES)] for at in range(clients)]
    examples = {game: server.example(game) for game in registry.NAMES}
    ids = [server.new_game(game, examples[game]["setup"]) for game in names]
    until, peak = time.monotonic() + SECONDS, 0
    with ThreadPoolExecutor(2 * clients + heavy) as pool:
        beside = [pool.submit(ask_too_much, server) for _ in range(heavy)]
        beside += [pool.submit(follow, server, id, until) for id in ids if pause]
        players = [pool.submit(play, server, at, examples[names[at]], id, until, pause) for at, id in enumerate(ids)]
        while time.monotonic() < until:
            peak = max(peak, megabytes(server))
            time.sleep(1)
        timings = [timing for player in players for timing in player.result()]
        for each in beside:
            each.result()
    waits = [1000 * seconds for seconds, _ in timings]
    report(f"{title}: questions and actions a second", len(waits) / SECONDS, "")
    report(f"{title}: median wait", statistics.median(waits), "ms")
    report(f"{title}: 95% answer within", statistics.quantiles(waits, n=20)[-1], "ms", at_most=100 if goals else None)
    report(f"{title}: failures", sum(not served for _, served in timings), "", at_most=0)
    report(f"{title}: peak memory, workers included", peak, "MB", at_most=400 if goals else None)


def main():
    with tempfile.TemporaryDirectory() as home, Server(home) as server:
        if find_chromium():
            first_load(server)
        else:
            print("  the first load is not measured: there is no Chromium")
        # Lets the workers load the games, as they do while players pick up their phones.
        time.sleep(3)
        news(server)
        crowd(server, "20 pages, 2 taps a second")
        crowd(server, "the same, and 2 heavy questions", heavy=2)
        crowd(server, "20 programs that never pause", pause=0)
        crowd(server, "200 pages, a tap every 3 s", clients=10 * CLIENTS, pause=3, goals=False)


if __name__ == "__main__":
    main()
