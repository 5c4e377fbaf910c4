"""What a player does on any game's screen."""

import os
import re
import warnings
from pathlib import Path

AXE = Path(__file__).parents[2] / "tools/js/node_modules/axe-core/axe.min.js"

_PAD = '.needs:not([aria-busy="true"]) .pad'
# Playwright's own waiting looks less and less often, down to once a second.
_SETTLED = """() => new Promise((resolve, reject) => {
  const until = Date.now() + 20000;
  const look = () => {
    const busy = document.querySelector('.loading, [aria-busy="true"]');
    if (!busy) resolve();
    else if (Date.now() > until) reject(new Error(`Still busy: ${busy.outerHTML.slice(0, 200)}`));
    else setTimeout(look, 20);
  };
  requestAnimationFrame(() => setTimeout(look));
})"""
# The page passes over a tap that comes too soon, and a test is quicker than any player: a second passes before each.
UNHURRIED = """{
  const now = performance.now.bind(performance);
  let waited = 0;
  performance.now = () => now() + waited;
  for (const kind of ["pointerdown", "keydown", "change"]) {
    addEventListener(kind, () => { waited += 1000; }, true);
  }
}"""
_FAULTS = """() => {
  const visible = [...document.querySelectorAll("button, a, input, select, textarea, [role=button]")]
    .filter((control) => control.checkVisibility());
  const named = (each) => each.ariaLabel || each.textContent.trim() || each.labels?.[0]?.textContent.trim();
  const faults = visible.filter((each) => !named(each)).map((each) => `No label: ${each.outerHTML.slice(0, 200)}`);
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...faults, `The page is ${scrollWidth} px wide on ${clientWidth}`] : faults;
}"""
# What waits for the server is faded for that moment, so its contrast is not the page's.
_AXE = """async () => {
  const faded = '.card[aria-busy="true"]';
  const endless = (each) => each.effect.getComputedTiming().endTime > 1000;
  await Promise.allSettled(document.getAnimations().filter((each) => !endless(each)).map((each) => each.finished));
  const { violations } = await axe.run({ exclude: [faded] }, { resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `axe ${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}"""


def faults(page):
    """Controls without a label, anything that makes the page scroll sideways, and all that axe-core finds."""
    return page.evaluate(_FAULTS) + _found_by_axe(page)


def _found_by_axe(page):
    if not AXE.exists():
        missing = "axe-core is not installed, so accessibility is not checked: run tools/lint-js"
        assert not os.environ.get("CI"), missing
        warnings.warn(missing, stacklevel=1)
        return []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(_AXE)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def enter(field, text):
    """Types a whole value and leaves the field, which is when it counts."""
    field.fill(text)
    field.blur()


def settled(page):
    """Waits until nothing on the page is waiting for the server."""
    page.evaluate(_SETTLED)


def throw(page, *faces):
    """Enters a handful on the dice pad, face by face. The browser goes on asking for faces."""
    pad = page.locator(_PAD)
    pad.wait_for()
    if pad.locator(".to-faces").count():
        pad.locator(".to-faces").click()
    short = len(faces) < pad.locator(".die.empty").count()
    for face in faces:
        button(pad, str(face)).click()
    if short:
        pad.locator(".tray > .button").last.click()
    settled(page)


def tell(page, *answers):
    """Tells outcomes on the dice pad, one tap each: a count, or the first words of an outcome."""
    for answer in answers:
        name = re.compile(f"^{answer}$" if isinstance(answer, int) else f"^{re.escape(answer)}")
        page.locator(_PAD).locator(".outcomes, .counts").get_by_role("button", name=name).click()
        settled(page)


def open_log(page):
    """A saved game's log, which a phone keeps folded."""
    handle = page.locator('.latest > [aria-expanded="false"]')
    if handle.is_visible():
        handle.click()
    return page.locator(".log")


def on_board(page, x, y):
    """Where a point of the board is on the screen, after scrolling the board into view."""
    page.locator(".surface").first.evaluate("surface => surface.scrollIntoView({block: 'center'})")
    place = "(world, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(world.getScreenCTM()); "
    return page.locator(".world").first.evaluate(place + "return [at.x, at.y]; }", [x, y])


def tap(page, x, y):
    page.mouse.click(*on_board(page, x, y))


def drag(page, start, *points):
    """Drags through points of the board."""
    page.mouse.move(*on_board(page, *start))
    page.mouse.down()
    for point in points:
        page.mouse.move(*on_board(page, *point), steps=4)
    page.mouse.up()
