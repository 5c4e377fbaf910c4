"""What every game's screen shares."""

import re

import pytest
from playwright.sync_api import expect

import arbitro
from arbitro.core.language import is_message
from arbitro.engine import registry
from arbitro.saves import Saves
from arbitro.web.app import STATIC
from tests.web.gestures import button, drag, faults, on_board, settled, tap, throw
from tests.web.table import Server


def injury(visit, size="desktop", **options):
    page = visit("killteam", size, **options)
    page.get_by_role("radio").nth(4).click()
    page.get_by_role("radio", name=re.compile("^(Injury|Lesiones)$")).click()
    settled(page)
    return page


def fall(server):
    """An action that waits for an injury roll."""
    target = server.example("killteam")["setup"]["teams"][0]["models"][0]["name"]
    return {"do": "mortals", "target": target, "source": "fall", "count": 9, "rerolls": False}


def test_every_message_that_the_page_names_exists():
    scripts = "".join(file.read_text(encoding="utf-8") for file in STATIC.rglob("*.js"))
    named = set(re.findall(r'"((?:web(?:-\w+)?|rulings)\.[\w.]+\w)"', scripts))
    assert len(named) > 50
    assert {id for id in named if not is_message(id)} == set()


@pytest.mark.parametrize("game", registry.NAMES)
def test_each_games_pages_open_and_its_example_is_one_tap_from_home(visit, size, game):
    page = visit("", size, lang="es", dark=True)
    assert faults(page) == []
    button(page.locator(f".box[data-game={game}]"), "Jugar el ejemplo").click()
    expect(page.locator(".frame")).to_be_visible()
    for path, sign in (("rules", "article"), ("games", ".game-list"), ("new", ".closing"), ("", ".screen")):
        settled(page)
        assert faults(page) == []
        page.evaluate("hash => { location.hash = hash; }", f"#/{game}/{path}")
        expect(page.locator(sign).first).to_be_visible()


def test_language_and_theme_switch_and_are_remembered(visit):
    page = injury(visit)
    button(page, "ES: Español").click()
    button(page, "Tema oscuro").click()
    expect(page.locator(".chance")).to_contain_text("Fuera de combate")
    expect(page.locator(".needs")).to_contain_text("chequeo de lesiones")
    page.reload()
    expect(page.locator("html[lang=es][data-theme=dark]")).to_contain_text("Consulta")


def test_dice_are_typed_erased_taken_back_or_rolled(visit):
    page = injury(visit)
    page.get_by_role("spinbutton").first.press("ArrowUp")
    button(page, "Enter faces").click()
    expect(page.locator(".tray .die")).to_have_count(2)
    page.locator(".tray").focus()
    for key in ("6", "9", "Backspace", "1", "2"):
        page.keyboard.press(key)
    expect(page.locator(".headlines")).to_have_text("Flesh wound")
    button(page, "Take back the last dice").click()
    button(page.locator(".pad"), "6").click()
    button(page, "Roll for me").click()
    expect(page.locator(".headlines")).to_have_text("Out of action")


def test_a_step_opens_its_rule(visit, size):
    page = injury(visit, size)
    throw(page, 6)
    page.locator(".steps").get_by_role("link", name="KT-8").first.click()
    expect(page.get_by_role("dialog")).to_contain_text(arbitro.rules("KT-8")[0]["text"])
    page.keyboard.press("Escape")
    expect(page.locator(".headlines")).to_be_in_viewport()


def test_a_reading_is_switched_from_its_rule(server, visit):
    id = server.new_game("killteam")
    page = visit(f"killteam/games/{id}")
    page.get_by_text("Readings of the rules").click()
    page.get_by_role("link", name="KT-17").click()
    page.get_by_role("dialog").get_by_role("radio").last.click()
    expect(page.get_by_text("1 changed")).to_be_attached()
    assert server.show(id)["state"]["readings"]["shield"] == "after_save"


def test_a_waiting_action_is_cancelled_and_an_illegal_one_cites_its_rule(server, visit, size):
    id = server.new_game("killteam", actions=[{"do": "next_phase", "to": "fight"}, fall(server)])
    page = visit(f"killteam/games/{id}", size)
    button(page, "Cancel this action").click()
    expect(page.locator(".pad")).to_have_count(0)
    page.get_by_label("What happens").select_option(label="Move")
    page.locator(".model > button").first.click()
    button(page, "It moves").click()
    expect(page.locator(".dock").get_by_role("alert")).to_contain_text("The rules do not allow this. KT-")
    assert server.show(id)["actions"] == 1


def test_the_rule_book_is_searched_without_accents(visit):
    page = visit("killteam/rules", lang="es")
    page.get_by_role("searchbox").fill("reanimacion KT-16")
    expect(page.locator("#rule-KT-16")).to_be_visible()
    expect(page.locator("#rule-KT-1")).to_have_count(0)


def test_a_cut_link_says_so_and_a_mangled_one_can_start_again(visit):
    expect(visit("killteam?q=eyJ0YWIiOi").get_by_text("This link is incomplete")).to_be_visible()
    page = visit("killteam?q=eyJ0YWIiOjd9", tolerated=["TypeError"])
    expect(page.get_by_role("alert")).to_be_visible()
    button(page, "Start again").click()
    expect(page.locator(".pad")).to_be_visible()


def test_a_game_is_renamed_exported_deleted_and_imported(server, visit):
    id = server.new_game("killteam")
    page, other = visit(f"killteam/games/{id}"), visit(f"killteam/games/{id}", "phone")
    button(page, "Game options").click()
    page.get_by_label("Name of the game").fill("Sábado")
    button(page, "Rename").click()
    expect(other.get_by_role("heading", name="Sábado")).to_be_visible()
    button(page, "Game options").click()
    with page.expect_download() as download:
        button(page, "Export").click()
    with page.expect_popup() as report:
        button(page, "Battle report").click()
    expect(report.value.get_by_role("heading", name="Sábado")).to_be_visible()
    button(page, "Delete").click()
    button(page, "Yes, delete it").click()
    expect(other.get_by_role("alert")).to_contain_text(id)
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.get_by_role("heading", name="Sábado")).to_be_visible()


def test_a_phone_joins_with_the_key_and_catches_up_after_a_restart(visit, tmp_path):
    with Server(tmp_path, "--lan") as table:
        id = table.new_game("killteam", actions=[fall(table)])
        page = visit(f"{table.link}#/killteam/games/{id}", "phone", tolerated=["net::ERR_"])
        table.stop()
        expect(page.get_by_role("alert")).to_contain_text("Disconnected")
        Saves(tmp_path).open(id).rename("While it was down")
        table.start()
        expect(page.get_by_role("heading", name="While it was down")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)
        throw(page, 6)
        assert table.show(id)["actions"] == 1


def test_a_phone_that_slept_catches_up(server, visit):
    id = server.new_game("killteam")
    page = visit(f"killteam/games/{id}", "phone", tolerated=["net::ERR_"])
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("Disconnected")
    server.act(id, {"do": "next_round"})
    page.context.set_offline(False)
    expect(page.locator(".frame")).to_have_attribute("data-revision", "1")


BOARD = """async () => {
  const { Board, Draggable, html, useState } = await import("/static/kit.js");
  const { render } = await import("/static/shell/base/preact.js");
  function Table() {
    const [at, setAt] = useState([10, 10]);
    return html`<${Board} label="Table" box=${[0, 0, 72, 48]} onTap=${setAt}>
      <${Draggable} label="Piece" at=${at} onMove=${setAt}><circle cx=${at[0]} cy=${at[1]} r="2" /><//>
    <//><output>${at.map(Math.round).join()}</output>`;
  }
  render(html`<${Table} />`, document.querySelector("main").appendChild(document.createElement("div")));
}"""


def test_a_piece_on_a_zoomed_and_panned_board_follows_pointer_and_keys(visit, size):
    page = visit("", size)
    page.evaluate(BOARD)
    drag(page, (10, 10), (30, 20))
    expect(page.locator("output")).to_have_text("30,20")
    before = on_board(page, 30, 20)
    button(page, "Zoom in").click()
    drag(page, (40, 30), (45, 30))
    assert on_board(page, 30, 20) != before
    tap(page, 35, 28)
    expect(page.locator("output")).to_have_text("35,28")
    for key in ("ArrowUp", "Shift+ArrowLeft"):
        button(page, "Piece").press(key)
    expect(page.locator("output")).to_have_text("30,29")


def test_two_fingers_zoom_the_board(visit):
    page = visit("", "phone")
    page.evaluate(BOARD)
    (left, _), (x, y) = on_board(page, 30, 24), on_board(page, 36, 24)
    screen = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1) if gap]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert on_board(page, 36, 24)[0] - on_board(page, 30, 24)[0] == pytest.approx(2 * (x - left), rel=0.1)
    expect(page.locator("output")).to_have_text("10,10")
