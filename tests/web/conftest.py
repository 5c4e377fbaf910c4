import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.gestures import UNHURRIED, faults, settled
from tests.web.table import QUIET, SIZES, Server, find_chromium

PATIENCE = 20_000

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table")) as running:
        yield running


# Playwright keeps an event loop running, which must not outlive the tests that need it.
@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    if not chromium:
        missing = "the browser tests need Chromium: put it on PATH, or its path in ARBITRO_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(params=SIZES)
def size(request):
    """Runs a test at both sizes."""
    return request.param


@pytest.fixture
def visit(browser, server):
    """Opens `#/PATH`, or a whole link, in a browser of its own.

    The test fails on any console error that is not `tolerated`, and if the page ends with a fault.
    """
    pages, errors = [], []

    def open_page(path="", size="desktop", *, lang="en", dark=False, tolerated=()):
        context = browser.new_context(**SIZES[size], locale=lang, color_scheme="dark" if dark else "light")
        context.set_default_timeout(PATIENCE)
        context.add_init_script(UNHURRIED)
        page = context.new_page()
        pages.append(page)

        def heard(message):
            if message.type == "error" and not any(each in message.text for each in tolerated):
                errors.append(message.text)

        page.on("console", heard)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(path if path.startswith("http") else f"{server.url}/#/{path}")
        page.locator("main").wait_for()
        settled(page)
        return page

    yield open_page
    for page in pages:
        errors += faults(page)
        page.context.close()
    assert errors == []
