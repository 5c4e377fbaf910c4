"""The site in Chromium, from a host that compresses nothing: its size, its start and its memory. It needs Linux."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measure import report
from tests.site.hosting import Host
from tests.site.phones import API, PATIENCE, SMALL, ask, play_example, request, wait_until_offline
from tests.web.gestures import button
from tests.web.table import HEAVY, QUIET, SIZES, find_chromium
from tools.site.build import build

RUNS = 3
MOVE = {"ask": "whfb.move", "unit": {"models": 10, "frontage": 5, "move": 10}, "orders": "advance 2"}
# Notes when the page is first drawn.
_WATCH = """new MutationObserver((_, watcher) => {
  if (!document.querySelector("main")) return;
  window.drawn = performance.now();
  watcher.disconnect();
}).observe(document, { subtree: true, childList: true });"""
_FIRST = "(question) => arbitro.ask(question).then(() => [window.drawn / 1000, performance.now() / 1000])"
_ACT = f"""async ([path, actions]) => {{
  const {{ request }} = await {API};
  const waits = [];
  for (const body of actions) {{
    const start = performance.now();
    await request(`${{path}}/actions`, {{ body }});
    waits.push(performance.now() - start);
  }}
  return waits;
}}"""


def start(page):
    """The seconds until the page is drawn, and until its first answer."""
    page.wait_for_function("() => window.arbitro")
    return page.evaluate(_FIRST, SMALL)


def seconds(job):
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def renderers(browser):
    """The folders in which Linux describes the pages' processes."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [Path(f"/proc/{each['id']}") for each in processes if each["type"] == "renderer"]


def megabytes(browser):
    """What the page's process holds for itself."""
    statuses = [(each / "status").read_text() for each in renderers(browser)]
    return max(int(each.partition("RssAnon:")[2].split()[0]) for each in statuses) / 1024


def worker_seconds(browser):
    """The processor time of Python's thread, which other programs on the machine do not lengthen."""
    threads = [each for process in renderers(browser) for each in process.glob("task/*")]
    workers = [each for each in threads if (each / "comm").read_text().startswith("DedicatedWorker")]
    return max(int((each / "schedstat").read_text().split()[0]) for each in workers) / 1e9


def measure(browser, host):
    context = browser.new_context(**SIZES["phone"], locale="en")
    context.set_default_timeout(PATIENCE)
    context.add_init_script(_WATCH)
    page = context.new_page()
    page.goto(f"{host.url}#/killteam")
    drawn, answered = start(page)
    needed = host.asked[: next((at for at, path in enumerate(host.asked) if "service-worker" in path), None)]
    sent = sum((host.folder / (path.lstrip("/") or "index.html")).stat().st_size for path in needed)
    report("downloaded before a dice game answers", sent / 1e6, "MB", at_most=12)
    report("the whole site", sum(file.stat().st_size for file in host.folder.rglob("*.*")) / 1e6, "MB")
    report("first visit: the page is usable", drawn, "s", at_most=1)
    report("first visit: the first answer", answered, "s")

    wait_until_offline(page)
    starts = []
    for _ in range(RUNS):
        page.close()
        page = context.new_page()
        page.goto(f"{host.url}#/killteam/rules")
        starts.append((*start(page), worker_seconds(browser)))
    drawn, answered, worked = map(statistics.median, zip(*starts, strict=True))
    report("from the cache: the page is usable", drawn, "s", at_most=1)
    report("from the cache: the first answer", answered, "s", at_most=4)
    report("from the cache: the first answer, in Python's processor time", worked, "s")
    report("the first answer that needs geometry, after that", seconds(lambda: ask(page, MOVE)), "s")

    waits = []
    for game in request(page, "status")["games"]:
        waits += page.evaluate(_ACT, [play_example(page, game), request(page, f"examples/{game}")["actions"]])
    report("an action of the examples, stored: median", statistics.median(waits), "ms")
    report("memory with all five games played", megabytes(browser), "MB", at_most=400)

    path = play_example(page, "dungeonsaga")
    page.evaluate("(heavy) => { arbitro.ask(heavy).catch(() => {}); }", HEAVY)
    waits = page.evaluate(_ACT, [path, request(page, "examples/dungeonsaga")["actions"]])
    report("an action sent just after a heavy question: worst", max(waits), "ms")
    button(page, "Stop").wait_for()
    time.sleep(8)
    report("memory with a heavy question running too", megabytes(browser), "MB", at_most=400)


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch))
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        with Host(Path(scratch)) as host:
            measure(browser, host)
        browser.close()


if __name__ == "__main__":
    main()
