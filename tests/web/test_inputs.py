"""Nothing typed is lost or altered, and errors are in the page's words."""

import re

import pytest
from playwright.sync_api import expect

from arbitro.engine import registry
from tests.web.gestures import button, drag, enter, settled

CONTROLS = """async () => {
  const { Board, Button, Draggable, html, Stepper, TextField, UndoRedo, useDraft, useUndo } =
    await import("/static/kit.js");
  const { render } = await import("/static/shell/base/preact.js");
  window.told = [];
  function Controls() {
    const [value, onChange] = useDraft("controls", { columns: 5, move: 10, ap: -1, limit: 3, name: "Ana", at: [9, 9] });
    const history = useUndo(value, onChange);
    const bind = (name) => ({ label: name, value: value[name], onChange: (next) => {
      told.push(next);
      history.set({ ...value, [name]: next });
    } });
    return html`<${Stepper} ...${bind("columns")} min=${1} />
      <${Stepper} ...${bind("move")} decimal format=${(length) => `${length} cm`} />
      <${Stepper} ...${bind("ap")} min=${-6} max=${0} />
      <${Stepper} ...${bind("limit")} optional /><${TextField} ...${bind("name")} optional />
      <${Button} kind="primary" onClick=${() => { window.sent = value; }}>Send<//><${UndoRedo} history=${history} />
      <${Board} label="Table" box=${[0, 0, 72, 48]}>
        <${Draggable} label="Piece" at=${value.at} onMove=${bind("at").onChange}>
          <circle cx=${value.at[0]} cy=${value.at[1]} r="2" />
        <//>
      <//>`;
  }
  render(html`<main><h1>Controls</h1><${Controls} /></main>`, document.getElementById("app"));
}"""


@pytest.fixture
def controls(visit):
    page = visit("", "phone")
    page.evaluate(CONTROLS)
    return page


def field(page, name):
    return page.get_by_label(name, exact=True)


def sent(page):
    page.evaluate("window.sent = null")
    button(page, "Send").tap()
    return page.evaluate("JSON.parse(JSON.stringify(window.sent))")


def test_only_a_whole_value_is_applied_even_on_the_way_to_a_button(controls):
    field(controls, "columns").tap()
    controls.keyboard.type("12")
    assert controls.evaluate("told") == []
    assert sent(controls)["columns"] == 12
    # Safari does not move the focus to a button.
    controls.evaluate("addEventListener('mousedown', (event) => event.preventDefault())")
    field(controls, "move").fill("7,5 cm")
    assert sent(controls)["move"] == 7.5
    expect(field(controls, "move")).to_be_focused()
    field(controls, "columns").fill("16")
    button(controls, "More: columns").tap()
    assert controls.evaluate("told") == [12, 7.5, 16, 17]


def test_a_number_that_cannot_be_taken_stays_says_why_and_holds_up_the_main_button(controls):
    for name, typed, why, right in [
        ("ap", "4", "Type a number from −6 to 0.", "−4"),
        ("columns", "7,5", "Type a whole number.", "7"),
        ("columns", "", "Type a number from 1 to 99.", "8"),
        ("columns", "2d6", "Type a number from 1 to 99.", "9"),
        ("move", "4 in", "Type a number from 0 to 99.", "4"),
    ]:
        field(controls, name).fill(typed)
        assert sent(controls) is None
        expect(field(controls, name)).to_have_value(typed)
        expect(field(controls, name)).to_have_accessible_description(why)
        enter(field(controls, name), right)
    assert controls.evaluate("told") == [-4, 7, 8, 9, 4]


def test_a_name_and_a_threshold_are_cleared(controls):
    enter(field(controls, "limit"), "")
    enter(field(controls, "name"), "")
    assert sent(controls).keys() == {"columns", "move", "ap", "at"}


def test_a_typed_value_and_a_whole_drag_are_one_step_of_undo_each(controls):
    enter(field(controls, "columns"), "12")
    drag(controls, (9, 9), (20, 20), (30, 20))
    button(controls, "Undo the last edit").tap()
    assert (sent(controls)["at"], sent(controls)["columns"]) == ([9, 9], 12)
    button(controls, "Undo the last edit").tap()
    expect(button(controls, "Undo the last edit")).to_be_disabled()
    button(controls, "Redo the edit").tap()
    assert sent(controls)["columns"] == 12


def test_what_is_being_typed_in_a_quick_ruling_survives_a_reload_and_a_visit_to_the_rules(visit):
    page = visit("killteam", "phone")
    page.get_by_role("radio").nth(1).click()
    page.get_by_role("spinbutton").first.fill("3")
    page.reload()
    expect(page.get_by_role("spinbutton").first).to_have_value("3")
    page.get_by_role("link", name="Rules", exact=True).tap()
    page.reload()
    page.get_by_role("link", name="Quick ruling").tap()
    expect(page.get_by_role("spinbutton").first).to_have_value("3")


def draft(page, game):
    return page.evaluate("game => JSON.parse(localStorage[`arbitro.drafts.${game}/new`]).setup", game)


@pytest.mark.parametrize("game", registry.NAMES)
def test_a_setup_starts_blank_is_undone_and_survives_a_reload_and_the_rules(server, visit, game):
    page = visit(f"{game}/new", "phone")
    screen = page.locator(".screen").first
    example = screen.inner_text()
    button(page, "Start blank").tap()
    settled(page)
    blank = draft(page, game)
    assert screen.inner_text() != example
    button(page.locator(".closing"), "Undo the last edit").tap()
    assert draft(page, game) == server.example(game)["setup"]
    button(page.locator(".closing"), "Redo the edit").tap()
    page.get_by_label("Name of the game").fill("Friday")
    page.reload()
    page.get_by_role("link", name="Rules", exact=True).tap()
    page.go_back()
    expect(page.get_by_label("Name of the game")).to_have_value("Friday")
    settled(page)
    assert draft(page, game) == blank
    assert screen.inner_text() != example
    button(page, "Use the example").tap()
    button(page, "Start the game").tap()
    expect(page.get_by_role("heading", name="Friday")).to_be_visible()


def test_an_error_names_the_thing_and_its_field_as_the_screen_does(server, visit):
    setup = server.example("warpath")["setup"]
    setup["table"]["terrain"].append({"name": "Old wall", "kind": "impassable", "polygon": [[1, 1], [2, 2], [3, 3]]})
    page = visit("", "phone", lang="es")
    page.evaluate("setup => { localStorage['arbitro.drafts.warpath/new'] = JSON.stringify({ setup }); }", setup)
    page.goto(f"{server.url}/#/warpath/new")
    button(page, "Empezar la partida").tap()
    expect(page.locator(".closing").get_by_role("alert")).to_have_text(re.compile(r"^Old wall( · [^.]+)?: "))
    expect(page.locator("main")).not_to_contain_text("polygon")


def test_the_rules_of_all_games_are_searched_from_home(visit, size):
    page = visit("", size, lang="es")
    page.get_by_role("searchbox").press_sequentially("¿cuánto cuesta girar?")
    settled(page)
    expect(page.locator("article h2").first).to_have_text("WH-2 Giro")
    page.locator("article").first.get_by_role("link").click()
    expect(page.locator(".whfb #rule-WH-2")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("lesiones")
    expect(page.get_by_role("search")).to_contain_text("Ninguna regla tiene esas palabras.")


def test_a_link_followed_just_after_an_edit_is_not_written_over(visit):
    page = visit("", "phone")
    page.evaluate("""() => {
      const later = window.setTimeout;
      window.setTimeout = (write) => { window.setTimeout = later; window.pending = write; };
      const box = document.querySelector("input[type=search]");
      box.value = "turn";
      box.dispatchEvent(new Event("input"));
      location.hash = "#/whfb/rules";
      window.pending();
    }""")
    expect(page.locator(".whfb #rule-WH-1")).to_be_visible()
