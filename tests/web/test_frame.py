"""The dice pad, and what surrounds a saved game: headlines, the log, and taps that come twice or too late."""

import re

import pytest
from playwright.sync_api import expect

from arbitro.saves import Saves
from tests.saves.test_damage import spoil
from tests.web.gestures import button, on_board, open_log, settled, tell, throw

ATTACK = {
    "ask": "killteam.attack",
    "attacker": {"skill": 3, "reroll": True},
    "weapons": ["Assault 3 S4"],
    "target": {"toughness": 4, "wounds": 1, "save": 4},
}
# A screen of nothing but a ruling, whose question the test can change.
RULING = """async (first) => {
  const { html, Ruling, useState } = await import("/static/kit.js");
  const { render } = await import("/static/shell/base/preact.js");
  const { GameContext } = await import("/static/shell/base/words.js");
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


def test_more_outcomes_are_counted_in_turn_while_dice_are_left(visit):
    weapon = {"type": "Assault 3", "strength": 4, "reroll_hits": "ones"}
    page = ruling(visit, ATTACK | {"weapons": [weapon]})
    tell(page, 1)
    expect(page.locator(".counts > *")).to_have_text(["0", "1", "2"])
    tell(page, 1)
    assert played(page) == {"dice": {"hit": [["~1", "~2", "~3"]]}}
    button(page, "Roll again").click()
    tell(page, 3)
    assert played(page) == {"dice": {"hit": [["~3", "~3", "~3"]]}}


def test_an_offer_that_ends_the_ruling_is_two_buttons_for_the_whole_handful(visit):
    page = ruling(visit, ATTACK)
    tell(page, 0)
    expect(page.locator(".option")).to_have_count(2)
    expect(page.locator(".option").first).to_contain_text(re.compile(r"\D0(\.0)?%"))
    expect(page.locator(".option.best")).to_contain_text("Re-roll")
    page.locator(".option").first.click()
    expect(page.locator(".result")).to_be_visible()
    assert played(page)["choices"] == {"reroll": [False] * 3}


def test_an_offer_that_was_passed_over_is_not_made_again(visit):
    page = ruling(visit, ATTACK | {"weapons": ["Assault 4 S4"], "dice": {"hit": [[2, 3, 2, 3]]}})
    expect(page.locator(".offer")).to_have_count(1)
    tell(page, 2)
    throw(page, 6)
    expect(page.locator(".offer")).to_have_count(0)
    throw(page, 1)
    expect(page.locator(".needs")).to_contain_text(re.compile("injury", re.IGNORECASE))
    assert played(page)["choices"] == {"reroll": [False, False]}


def test_an_offer_that_was_passed_over_comes_back_once_it_is_best(visit):
    page = ruling(visit, ATTACK | {"dice": {"hit": [[2, 3, 2]]}})
    tell(page, "Wounds", "Saved")
    expect(page.locator(".option.best")).to_contain_text("Re-roll")


def change(page, question):
    page.evaluate("question => ask(question)", question)
    settled(page)


def test_dice_outlast_a_change_that_cannot_matter_and_stale_ones_come_back(visit):
    page = ruling(visit, ATTACK)
    throw(page, 3, 3, 4)
    button(page.locator(".pad"), "5").click()
    change(page, ATTACK | {"target": ATTACK["target"] | {"save": 3}})
    assert played(page) == {"dice": {"hit": [[3, 3, 4]]}}
    expect(page.locator(".tray .die:not(.empty)")).to_have_count(1)
    change(page, ATTACK | {"attacker": {"skill": 4}})
    assert played(page) == {}
    button(page, "Use them here").click()
    expect(page.locator(".needs")).to_contain_text("1D6: wound roll")


def test_a_told_outcome_is_not_judged_against_another_number(visit):
    page = ruling(visit, ATTACK)
    tell(page, 3)
    change(page, ATTACK | {"attacker": {"skill": 4}})
    expect(page.locator(".ruling")).to_contain_text("rolled for another question")
    expect(button(page, "Use them here")).to_have_count(0)
    change(page, ATTACK)
    assert played(page) == {"dice": {"hit": [["~3"] * 3]}}


@pytest.mark.parametrize("game", ["exo", "dungeonsaga"])
def test_a_quick_ruling_has_its_odds_on_the_first_screen_and_its_pad_a_tap_away(visit, game):
    page = visit(game, "phone", lang="es")
    expect(page.locator(".glance")).to_be_in_viewport(ratio=1)
    before = page.locator(".glance > b").inner_text()
    page.get_by_role("spinbutton").first.press("ArrowUp")
    expect(page.locator(".glance > b")).not_to_have_text(before)
    page.locator(".glance .button").click()
    expect(page.locator(".needs")).to_be_in_viewport(ratio=1)
    button(page, "Tira por mí").click()
    settled(page)
    expect(page.locator(".in-play")).to_be_in_viewport(ratio=1)


def falling(server):
    """A game that waits for the injury roll of a model that has fallen."""
    target = server.example("killteam")["setup"]["teams"][0]["models"][0]["name"]
    fall = {"do": "mortals", "target": target, "source": "fall", "count": 9, "rerolls": False}
    return server.new_game("killteam", actions=[fall])


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


# The page's clock stands still, so that a slow machine cannot stretch the gap between two taps.
def wait(page, seconds):
    page.evaluate("ms => { const at = performance.now() + ms; performance.now = () => at; }", seconds * 1000)


def tap_twice(page, locator, gap):
    point = centre(locator)
    wait(page, 5)
    page.touchscreen.tap(*point)
    settled(page)
    wait(page, gap)
    page.touchscreen.tap(*point)
    settled(page)


def note(page):
    return page.locator(".passed-over")


def rounds(server, count):
    return server.new_game("killteam", actions=[{"do": "next_phase"}] * count)


@pytest.mark.parametrize(("gap", "left"), [(0.2, 2), (0.5, 2), (0.8, 1)])
def test_a_double_tap_counts_once_and_says_so(server, visit, gap, left):
    id = rounds(server, 3)
    page = visit(f"killteam/games/{id}", "phone")
    tap_twice(page, button(page, "Undo"), gap)
    assert server.show(id)["actions"] == left
    expect(note(page)).to_have_count(left - 1)


@pytest.mark.parametrize("game", ["warpath", "whfb", "dungeonsaga"])
def test_end_turn_tapped_twice_or_on_two_phones_ends_one_turn(server, visit, game):
    id = server.new_game(game)
    mine, yours = (visit(f"{game}/games/{id}", "phone") for _ in range(2))
    end_turn = re.compile("^End (the )?turn$")
    wait(yours, 0)
    tap_twice(mine, button(mine, end_turn), 0.5)
    expect(note(mine)).to_contain_text("double tap")
    expect(yours.locator(".frame")).to_have_attribute("data-revision", "1")
    wait(yours, 0.5)
    button(yours, end_turn).tap()
    expect(note(yours)).to_contain_text("Another phone")
    assert server.show(id)["revision"] == 1


def test_a_quick_tap_elsewhere_counts(server, visit):
    id = rounds(server, 1)
    page = visit(f"killteam/games/{id}", "phone")
    wait(page, 0)
    button(page, "Undo").tap()
    button(page, "Redo").tap()
    expect(page.locator(".frame")).to_have_attribute("data-revision", "3")


def test_a_double_tap_does_not_roll_the_next_handful(visit):
    page = ruling(visit, ATTACK | {"attacker": {"skill": 2}, "weapons": ["Assault 5 S4"]})
    tap_twice(page, button(page.locator(".counts"), "5"), 0.3)
    assert list(played(page)["dice"]) == ["hit"]
    expect(note(page)).to_contain_text("double tap")


def test_a_tap_just_after_another_phones_change_is_not_applied(server, visit):
    id = rounds(server, 1)
    page = visit(f"killteam/games/{id}", "phone")
    wait(page, 0)
    server.act(id, {"do": "next_phase"})
    expect(page.locator(".frame")).to_have_attribute("data-revision", "2")
    wait(page, 0.5)
    button(page, "Undo").tap()
    expect(note(page)).to_contain_text("Another phone")
    assert server.show(id)["actions"] == 2
    wait(page, 0.7)
    button(page, "Undo").tap()
    expect(page.locator(".frame")).to_have_attribute("data-revision", "3")


def test_undo_on_a_stalled_connection_never_undoes_a_newer_move(server, visit):
    id = rounds(server, 2)
    page, stalled = visit(f"killteam/games/{id}", "phone"), []
    page.route("**/undo?*", lambda route: stalled.append(route))
    for _ in range(3):
        page.touchscreen.tap(*centre(button(page, "Undo")))
    expect(note(page)).to_contain_text("still on its way")
    server.act(id, {"do": "next_phase"})
    expect(page.locator(".frame")).to_have_attribute("data-revision", "3")
    (only,) = stalled
    only.continue_()
    expect(note(page)).to_contain_text("Another phone")
    assert server.show(id)["actions"] == 3


def test_an_action_whose_reply_is_lost_is_stored_once_and_shows_no_error(server, visit):
    id = rounds(server, 2)
    page = visit(f"killteam/games/{id}", "phone", tolerated=["net::ERR_"])

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/undo?*", lose_reply, times=1)
    button(page, "Undo").tap()
    expect(page.locator(".frame")).to_have_attribute("data-revision", "3")
    settled(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert server.show(id)["actions"] == 1


def test_a_half_filled_tray_outlasts_other_phones_and_a_reload(server, visit):
    id = server.new_game("killteam")
    server.act(id, {"do": "shoot", "attacker": "Teo", "target": "Ika", "out_of_phase": True})
    page = visit(f"killteam/games/{id}", "phone", lang="es")
    page.locator(".to-faces").tap()
    button(page.locator(".pad"), "5").tap()
    for change in ("undo", "redo"):
        server.api.post(f"/games/{id}/{change}").raise_for_status()
    expect(page.locator(".frame")).to_have_attribute("data-revision", "3")
    page.reload()
    expect(page.locator(".tray .die:not(.empty)")).to_have_count(1)
    server.act(id, {"dice": {"hit": [[1, 6, 6]]}})
    expect(page.locator(".offer")).to_be_in_viewport(ratio=1)
    expect(page.locator(".needs")).to_be_in_viewport(ratio=1)
    expect(page.locator(".tray .die:not(.empty)")).to_have_count(0)


def test_the_result_is_a_headline_on_every_phone_and_the_log_closes(server, visit):
    id = falling(server)
    mine, yours = visit(f"killteam/games/{id}", "phone"), visit(f"killteam/games/{id}", "phone", lang="es")
    tell(mine, "Out of action")
    for page, words in ((mine, "out of action"), (yours, "fuera de combate")):
        expect(page.locator(".latest .headlines")).to_contain_text(words, ignore_case=True)
        expect(page.locator(".latest .headlines")).to_be_in_viewport(ratio=1)
        expect(page.locator(".log")).to_be_hidden()
    summary = server.api.get(f"/games/{id}/log").json()["entries"][-1]["answer"]["summary"]
    expect(open_log(mine).locator("summary").first).to_contain_text(summary)


def test_a_double_tap_deletes_nothing_and_a_deleted_game_is_restored(server, visit):
    id = server.new_game("exo")
    page, other = visit(f"exo/games/{id}", "phone"), visit(f"exo/games/{id}", "phone", lang="es")
    button(page, "Game options").tap()
    tap_twice(page, button(page, "Delete"), 0.3)
    assert server.show(id)["id"] == id
    wait(page, 2)
    button(page, "Yes, delete it").tap()
    expect(button(other, "Recuperar")).to_be_visible()
    wait(page, 2)
    button(page, "Restore").tap()
    for each in (page, other):
        expect(each.locator(".frame")).to_be_visible()


# A board of 72 by 48 with two small pieces. A tap on the ground opens a button over the whole window.
BOARD = """async () => {
  const { Board, Draggable, html, useState } = await import("/static/kit.js");
  const { render } = await import("/static/shell/base/preact.js");
  function Table() {
    const [picked, pick] = useState(null);
    const [told, tell] = useState(null);
    const piece = (name, x) => html`<${Draggable} label=${name} at=${[x, 20]} selected=${picked === name}
      onTap=${() => pick(name)}><circle cx=${x} cy="20" r="1" /><//>`;
    const cover = { position: "fixed", inset: "0px" };
    return html`<${Board} label="Table" box=${[0, 0, 72, 48]} onTap=${(at) => tell(at.map(Math.round).join())}>
      ${piece("A", 30)}${piece("B", 32)}
    <//><output>${picked} ${told}</output>
    ${told && html`<button style=${cover} onClick=${() => tell("pressed")}>Open</button>`}`;
  }
  render(html`<${Table} />`, document.querySelector("main").appendChild(document.createElement("div")));
}"""


def test_a_tap_beside_a_piece_reaches_the_ground_and_presses_nothing_that_opens(visit):
    page = visit("", "phone")
    page.evaluate(BOARD)
    for point, told in (((32, 22), "B"), ((30, 20), "A"), ((30, 18), "A 30,18")):
        page.touchscreen.tap(*on_board(page, *point))
        settled(page)
        expect(page.locator("output")).to_have_text(told)


def test_a_damaged_file_is_announced_above_the_game(server, visit):
    id = server.new_game("killteam", actions=server.example("killteam")["actions"][:3])
    spoil(Saves(server.home).open(id), 1)
    expect(visit(f"killteam/games/{id}", "phone").locator(".screen > .notice")).to_contain_text("damaged")
