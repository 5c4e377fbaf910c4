"""Nothing is lost, whatever happens to the tab or to the storage."""

import json
from contextlib import suppress

from playwright.sync_api import Error, expect

from arbitro.saves import Saves
from tests.site.phones import API, downloaded, go, play_example, request
from tests.web.gestures import button, faults

# Undoes and redoes without a pause, and says each revision as it is acknowledged.
_FIDGET = f"""async (path) => {{
  const {{ request }} = await {API};
  (async () => {{
    for (let at = (await request(path)).can_redo ? 1 : 0; ; at++) {{
      console.log((await request(`${{path}}/${{at % 2 ? "redo" : "undo"}}`, {{ body: {{}} }})).revision);
    }}
  }})();
}}"""
_RENAME = f"""async ([path, bodies]) => {{
  const {{ request }} = await {API};
  const rename = (body) => request(path, {{ method: "PATCH", body }}).then(() => true, () => false);
  window.renamed = Promise.all(bodies.map(rename));
}}"""


def first_action(page, game):
    return request(page, f"examples/{game}")["actions"][0]


def test_a_tab_killed_in_mid_action_keeps_all_that_it_acknowledged(phone, tmp_path):
    page = phone.open()
    path = play_example(page, "dungeonsaga")
    request(page, f"{path}/actions", body=first_action(page, "dungeonsaga"))
    for delay in (0, 15):
        acknowledged = []
        page.on("console", lambda message, heard=acknowledged: heard.append(int(message.text)))
        with page.expect_console_message(lambda _, heard=acknowledged: len(heard) >= 5):
            page.evaluate(_FIDGET, path)
        page.wait_for_timeout(delay)
        with page.expect_event("crash"), suppress(Error):
            page.goto("chrome://crash")
        page.close()
        page = phone.open(f"dungeonsaga/{path}")
        shown = request(page, path)
        assert shown["revision"] >= max(acknowledged)
        assert "warning" not in shown
    assert Saves(tmp_path).import_file(downloaded(page), "export").revision() == shown["revision"]


def test_two_tabs_on_one_game_lose_nothing(phone):
    one = phone.open()
    path = play_example(one, "dungeonsaga")
    tabs = one, phone.open(f"dungeonsaga/{path}")

    def race(bodies):
        for at, tab in enumerate(tabs):
            tab.evaluate(_RENAME, [path, [body | {"name": f"{at} {body['name']}"} for body in bodies]])
        return sum(sum(tab.evaluate("renamed")) for tab in tabs)

    assert race([{"name": str(count)} for count in range(15)]) == 30
    assert len({entry["text"] for entry in request(one, f"{path}/log")["entries"]}) == 31
    assert race([{"name": "seen", "revision": 30}]) == 1
    for tab in tabs:
        expect(tab.locator(".frame")).to_have_attribute("data-revision", "31")


def test_full_storage_changes_nothing_and_says_what_to_do(phone):
    # The site's own files do not fit either.
    page = phone.context.new_page()
    tools, origin = phone.context.new_cdp_session(page), phone.host.url.partition("/club")[0]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 400_000})
    phone.tolerated = ["Quota"]
    page = phone.open()
    page.get_by_text("could not be saved for use offline").wait_for()
    path = play_example(page, "dungeonsaga")
    expect(page.get_by_text("it may erase them")).to_be_visible()
    assert faults(page) == []
    button(page, "Got it").click()
    expect(page.get_by_text("it may erase them")).to_have_count(0)

    setup = request(page, "examples/exo")["setup"]
    refusals = (request(page, "games", body=setup).get("error") for _ in range(200))
    assert "storage is full" in next(filter(None, refusals))["message"]
    action = first_action(page, "dungeonsaga")
    assert "storage is full" in request(page, f"{path}/actions", body=action)["error"]["message"]
    assert request(page, path)["revision"] == 0
    assert len(json.loads(downloaded(page))["entries"]) == 1

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    assert request(page, f"{path}/actions", body=action)["revision"] == 1
    go(page, "")
    button(page, "Try again").click()
    page.get_by_text("Ready to use offline.").wait_for()
