"""The first visit, a heavy question, and a new version."""

import json
import re

from playwright.sync_api import expect

from tests.site.phones import PATIENCE, SMALL, ask, go, play_example, request, started, wait_until_offline
from tests.web.gestures import button, faults
from tests.web.table import HEAVY
from tools.site import build


def test_the_rules_can_be_read_without_python_and_a_failed_download_is_explained(phone, host):
    host.broken, phone.tolerated = ["/core-"], ["net::ERR"]
    page = phone.open("killteam/rules", wait=False)
    expect(page.locator("#rule-KT-8")).to_be_visible()
    assert "could not be downloaded" in ask(page, SMALL)["error"]["message"]
    assert faults(page) == []

    host.broken = ["/geometry-"]
    with page.expect_navigation():
        button(page, "Load it again").click()
    started(page)
    question = {"ask": "whfb.move", "unit": {"models": 10, "frontage": 5, "move": 10}, "orders": "advance 2"}
    assert "could not be downloaded" in ask(page, question)["error"]["message"]
    host.broken = []
    assert ask(page, question)["legal"]
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_first_visit_shows_its_progress_and_downloads_no_more_than_it_needs(phone, host, site):
    phone.context.add_init_script("""
      // The rest is downloaded for use offline, which is not what is counted here.
      delete Navigator.prototype.serviceWorker;
    """)
    held = []
    phone.context.route("**/core-*/*", held.append)
    page = phone.open(wait=False)
    expect(page.locator(".activity")).to_contain_text(re.compile(r"Downloading: [\d.]+ of [\d.]+ MB"), timeout=PATIENCE)
    expect(page.get_by_role("link", name="Kill Team")).to_be_visible()
    held[0].continue_()
    started(page)
    for game in ("killteam", "dungeonsaga", "exo"):
        play_example(page, game)
        if game == "killteam":
            assert sum((site / path.lstrip("/")).stat().st_size for path in host.asked) < 12_000_000
    assert not [path for path in host.asked if "geometry" in path]
    go(page, "")
    expect(page.get_by_text("needs a connection to open")).to_be_visible()


def test_a_heavy_question_holds_up_no_action_and_can_be_stopped(phone):
    phone.context.add_init_script("""{
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (call) {
        window.movedAside ||= call.address?.startsWith("ask") && call.allowance === Infinity;
        post.call(this, call);
      };
    }""")
    page = phone.open()
    path = play_example(page, "dungeonsaga")
    page.evaluate("(heavy) => { window.heavy = arbitro.ask(heavy).catch((error) => error.message); }", HEAVY)
    first, second, *_ = request(page, "examples/dungeonsaga")["actions"]
    assert request(page, f"{path}/actions", body=first)["legal"]
    page.wait_for_function("() => window.movedAside", polling=100)
    assert request(page, f"{path}/actions", body=second)["legal"]
    assert ask(page, SMALL)["legal"]
    expect(page.locator(".frame")).to_have_attribute("data-revision", "2")
    button(page, "Stop").wait_for()
    assert len(page.workers) == 2
    assert faults(page) == []
    with page.workers[1].expect_event("close"):
        button(page, "Stop").click()
    assert page.evaluate("heavy").startswith("You stopped")
    assert ask(page, SMALL)["legal"]


def test_a_new_version_waits_for_the_player_and_is_never_mixed_with_the_old(phone, host, parts, tmp_path):
    packs, files = parts
    words = json.loads(files["replies/en/messages/exo.json"])
    changed = {"main.js": files["main.js"] + b"window.newer = true;", "replies/en/messages/exo.json": b"{}"}
    page = phone.open()
    wait_until_offline(page)
    errors = phone.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [error["errorId"] for error in errors] in ([], ["in-incognito"])
    path = play_example(page, "dungeonsaga")

    build.write(build.lay_out(packs, files | changed), tmp_path)
    host.folder, host.asked = tmp_path, []
    other = phone.open()
    other.get_by_text("A new version is ready").wait_for()
    assert not [each for each in host.asked if each.endswith(".bin")]
    button(other, "Update").click()
    other.get_by_text("Close Árbitro's other tabs first").wait_for()
    other.close()

    # The host no longer has the old version's files, but the open game goes on with them.
    expect(page.get_by_text("new version")).to_have_count(0)
    assert request(page, "messages/exo") == words
    go(page, "")
    assert not page.evaluate("window.newer")
    with page.expect_navigation():
        button(page, "Update").click()
    started(page)
    assert page.evaluate("window.newer")
    assert request(page, "messages/exo") == {}
    assert request(page, path)["revision"] == 0
    kept = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
    mains = page.evaluate(f"{kept}.then((all) => all.filter(({{ url }}) => url.endsWith('/main.js')).length)")
    assert mains == 1
