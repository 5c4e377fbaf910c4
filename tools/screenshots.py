"""Writes the README's pictures of the page to docs/pictures/: `python -m tools.screenshots`. It needs Chromium."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.gestures import UNHURRIED, button, drag, settled, tell
from tests.web.table import QUIET, SIZES, Server, find_chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
# Long enough for models to finish turning and bars to finish growing.
ANIMATION = 2500


class Studio:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def open(self, game, size, played=None, *, lang="en", theme="light"):
        """A quick ruling, or the example game after so many actions."""
        path = game
        if played is not None:
            path += f"/games/{self.server.new_game(game, actions=self.server.example(game)['actions'][:played])}"
        page = self.browser.new_page(**SIZES[size], locale=lang, color_scheme=theme)
        page.add_init_script(UNHURRIED)
        page.goto(f"{self.server.url}/#/{path}")
        page.locator(".screen").wait_for()
        settled(page)
        return page

    def side_by_side(self, shots, file):
        images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
        style = "body { margin: 0 } div { display: inline-flex; gap: 14px } img { border-radius: 22px }"
        page = self.browser.new_page()
        page.set_content(f"<style>{style}</style><div>{images}</div>")
        page.locator("div").screenshot(path=file, omit_background=True)


def shoot(page, **options):
    settled(page)
    page.wait_for_timeout(ANIMATION)
    return page.screenshot(**options)


def aim(page):
    for team in (0, 1):
        page.locator(".models").nth(team).locator(".model > button:first-child").nth(2 - 2 * team).click()
    settled(page)


def phones(studio):
    page = studio.open("killteam", "phone", 3)
    aim(page)
    page.locator(".option").last.click()
    settled(page)
    page.locator(".preview > .primary").click()
    tell(page, 1)
    page.evaluate("scrollTo(0, 0)")
    yield shoot(page)

    yield shoot(studio.open("dungeonsaga", "phone", 6, lang="es", theme="dark"))

    page = studio.open("whfb", "phone")
    page.get_by_role("radio", name="Move", exact=True).check()
    page.get_by_role("radio", name="Combat").click()
    settled(page)
    button(page, "A charges").click()
    page.evaluate("scrollTo(0, 0)")
    yield shoot(page)

    yield shoot(studio.open("exo", "phone", 11, lang="es", theme="dark"))


def main():
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        studio = Studio(playwright.chromium.launch(executable_path=find_chromium(), args=QUIET), server)
        studio.side_by_side(list(phones(studio)), PICTURES / "page-phones.png")

        page = studio.open("killteam", "desktop", 4)
        aim(page)
        page.evaluate("scrollTo(0, 0)")
        shoot(page, path=PICTURES / "page-killteam.png")

        page = studio.open("warpath", "desktop")
        drag(page, (14, 10), (14, 12), (15, 14))
        page.evaluate("scrollTo(0, 0)")
        shoot(page, path=PICTURES / "page-warpath.png")


if __name__ == "__main__":
    main()
