"""The dice pad, and what surrounds a saved game: headlines, the log, and taps that come twice or too late."""

from playwright.sync_api import expect

from tests.web.gestures import button, settled, tell, throw

ATTACK = {
    "ask": "killteam.attack",
    "attacker": {"skill": 3, "reroll": True},
    "weapons": ["Assault 3 S4"],
    "target": {"toughness": 4, "wounds": 1, "save": 4},
}
# A screen of nothing but a ruling, whose question the test can change.
RULING = """async (first) => {
  const { html, Ruling, useState } = await import("/static/kit.js");
  const { render } = await import("/static/shell/preact.js");
  const { GameContext } = await import("/static/shell/words.js");
  const game = { game: "killteam", screen: {}, rules: [] };
  function Screen() {
    const [question, setQuestion] = useState(first);
    window.ask = setQuestion;
    return html`<${GameContext.Provider} value=${game}><${Ruling} question=${question} /><//>`;
  }
  const screen = Object.assign(document.createElement("div"), { className: "stack screen" });
  document.querySelector("main").replaceChildren(screen);
  render(html`<${Screen} />`, screen);
}"""


def ruling(visit, question, **options):
    page = visit("killteam/rules", "phone", **options)
    page.sent = []
    page.on("request", lambda request: "/ask?" in request.url and page.sent.append(request.post_data_json))
    page.evaluate(RULING, question)
    page.locator(".needs").wait_for()
    settled(page)
    return page


def played(page):
    """The dice and choices of the last ruling that the page asked for."""
    last = [each for each in page.sent if "mode" not in each][-1]
    return {kind: last[kind] for kind in ("dice", "choices") if kind in last}


def test_a_handful_is_one_tap_and_its_offer_does_not_hold_up_the_next_roll(visit):
    page = ruling(visit, ATTACK)
    expect(page.locator(".counts > *")).to_have_text(["0", "1", "2", "3"])
    tell(page, 1)
    assert played(page) == {"dice": {"hit": [["~1", "~1", "~3"]]}}
    expect(page.locator(".offer")).to_contain_text("%")
    page.locator(".outcomes > *").last.click()
    settled(page)
    assert played(page)["choices"] == {"reroll": [False, False]}
    assert played(page)["dice"]["wound"] == [["~4"]]


def test_faces_are_a_tap_away_are_remembered_and_confirm_themselves(visit):
    page = ruling(visit, ATTACK)
    throw(page, 5, 1, 4)
    assert played(page) == {"dice": {"hit": [[1, 4, 5]]}}
    expect(page.locator(".faces")).to_be_visible()
    throw(page, 6)
    assert played(page)["dice"]["wound"] == [[6]]
    button(page, "Tell the outcome").click()
    expect(page.locator(".faces")).to_have_count(0)
