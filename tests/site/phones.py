"""A phone's browser on the site, and what the tests do with it."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.web.gestures import UNHURRIED, button, settled
from tests.web.table import SIZES

# Python starts in seconds, but not on a machine that is running other tests.
PATIENCE = 120_000
SMALL = {"ask": "killteam.injury", "damage": 2, "mode": "odds"}
API = 'import(new URL("shell/calls/api.js", document.querySelector("script[type=module]").src))'

_REQUEST = f"""async ([path, options]) => {{
  const {{ request }} = await {API};
  return request(path, options).catch(({{ field, message }}) => ({{ error: {{ field, message }} }}));
}}"""


class Phone:
    """Its tabs share their storage. It fails on any console error that is not `tolerated`."""

    def __init__(self, browser, host, lang="en"):
        self.host, self.errors, self.tolerated = host, [], []
        self.context = browser.new_context(**SIZES["phone"], locale=lang)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(UNHURRIED)
        self.context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert [error for error in self.errors if not any(each in error for each in self.tolerated)] == []

    def open(self, path="", *, wait=True):
        page = self.context.new_page()
        page.goto(path if path.startswith("http") else f"{self.host.url}#/{path}")
        return started(page) if wait else page


def started(page):
    page.locator("main").wait_for()
    assert ask(page, SMALL)["legal"]
    at_rest(page)
    return page


def at_rest(page):
    expect(page.locator('.loading, .activity, [aria-busy="true"]')).to_have_count(0, timeout=PATIENCE)
    settled(page)


def ask(page, question):
    return json.loads(
        page.evaluate("async (text) => JSON.stringify(await arbitro.ask(JSON.parse(text)))", json.dumps(question))
    )


def request(page, path, **options):
    """What the page's own `request` gives, or its `error`."""
    return page.evaluate(_REQUEST, [path, options])


def go(page, path):
    page.evaluate("(path) => { location.hash = `#/${path}`; }", path)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    at_rest(page)


def wait_until_offline(page):
    page.get_by_text("Ready to use offline.").wait_for()


def play_example(page, game):
    """Starts a game's example, and gives its path in the API."""
    go(page, f"{game}/games")
    button(page, "Play the example").click()
    page.locator(".frame").wait_for()
    at_rest(page)
    return f"games/{page.url.rpartition('/')[2]}"


def downloaded(page):
    """The export that one tap gives."""
    with page.expect_download() as download:
        button(page, "Download a copy").click()
    return Path(download.value.path()).read_bytes()
