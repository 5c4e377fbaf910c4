"""A game is a folder and one line: a copy of the package gets `tests/toy/skittles`, and nothing else."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from arbitro.core.catalogues import PACKAGE
from arbitro.inputs.files import example
from tests.web.gestures import button, enter, faults, settled
from tests.web.table import Server

TOY = Path(__file__).parent.parent / "toy" / "skittles"


@pytest.fixture(scope="module", autouse=True)
def _with_a_sixth_game(tmp_path_factory):
    copy = shutil.copytree(PACKAGE, tmp_path_factory.mktemp("sixth") / "arbitro")
    shutil.copytree(example("killteam").parent, copy / "examples", dirs_exist_ok=True)
    shutil.copytree(TOY, copy / "games" / "skittles")
    registry = copy / "engine" / "registry.py"
    registry.write_text(registry.read_text("utf-8").replace("NAMES = (", 'NAMES = ("skittles", '), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(copy.parent), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def server(_with_a_sixth_game, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table")) as running:
        yield running


def arbitro(*words, typed=""):
    command = [sys.executable, "-m", "arbitro", *words]
    run = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_it_answers_questions_and_lists_its_rules():
    odds = json.loads(arbitro("skittles", "bowl", "balls=2", "steady=yes", "--odds", "--json"))["odds"]
    assert odds == {"down": {"0": "1/9", "1": "4/9", "2": "4/9"}}
    assert "Bolos derribados: 1." in arbitro("skittles", "bowl", "balls=2", "--dice", "ball=6,3", "--lang", "es")
    assert "Bea has the fewest" in arbitro("skittles", "leader", "players=[{name: Ana}, {name: Bea, pins: 2}]")
    assert [rule["id"] for rule in json.loads(arbitro("rules", "skittles", "--json"))] == ["SK-1", "SK-2"]
    assert arbitro("rules", "toppling pins").startswith("SK-1")
    assert "Skittles" in arbitro("--help")


def test_it_is_played_with_the_commands_of_saved_games():
    id = json.loads(arbitro("game", "new", "example", "skittles", "--json"))["id"]
    assert "Pins down: 1." in arbitro("game", "do", id, str(TOY / "examples" / "actions.jsonl"))
    arbitro("game", "do", id, "-", "--dice", "ball=5", typed='{"do": "bowl", "player": "Ana"}')
    assert json.loads(arbitro("game", "show", id, "--full"))["now"]["over"]
    arbitro("game", "undo", id)
    assert "Ana 1" in " ".join(arbitro("game", "show", id).split())


def test_it_is_in_the_http_schema(server):
    assert {"skittles.bowl", "skittles.do.pass"} <= server.api.get("/openapi.json").json()["components"][
        "schemas"
    ].keys()


def test_each_question_is_a_quick_ruling(visit, size):
    page = visit("", size)
    page.get_by_role("link", name="Skittles").click()
    enter(page.get_by_role("spinbutton", name="Balls"), "2")
    page.get_by_label("Steady").check()
    expect(page.locator(".bar").first).to_contain_text("11.1%")
    button(page, "Roll for me").click()
    expect(page.locator(".result")).to_contain_text("Pins down")
    page.get_by_role("radio", name="Leader").check()
    expect(page.get_by_label("Name")).to_have_accessible_description("Fill this in.")
    expect(page.get_by_role("alert")).to_have_text("Players 1 · Name: Fill this in.")
    enter(page.get_by_label("Name"), "Ana")
    expect(page.locator(".steps")).to_contain_text("Ana has the fewest")


def test_it_is_set_up_from_blank_and_played_to_its_end(visit, size):
    page = visit("skittles/new", size, lang="es")
    button(page, "Empezar en blanco").click()
    for at, name in enumerate(["<b>Ana", "Bea"]):
        button(page, "Añadir: Jugadores").click()
        enter(page.get_by_label("Nombre", exact=True).nth(at), name)
    enter(page.get_by_role("spinbutton", name="Bolos").last, "1")
    assert faults(page) == []
    button(page, "Empezar la partida").click()
    button(page, "Pasar").click()
    expect(page.get_by_text("Le toca a Bea")).to_be_visible()
    button(page, "Tirar: Bea").click()
    expect(page.get_by_role("dialog")).to_contain_text("50,0")
    button(page.get_by_role("dialog"), "Tirar").click()
    button(page.locator(".pad"), "6").click()
    expect(page.get_by_text("La partida ha terminado")).to_be_visible()
    expect(page.get_by_role("row")).to_have_text(["NombreBolos", "<b>Ana9", "Bea0"])
    page.wait_for_function("() => document.querySelector('img.picture').naturalWidth > 0")


def test_a_dialog_outlasts_a_tap_outside_another_phone_a_reload_and_a_refusal(server, visit):
    id = server.new_game("skittles")
    page = visit(f"skittles/games/{id}", "phone")
    dialog = page.get_by_role("dialog")
    button(page, "Bowl: Ana").tap()
    dialog.get_by_role("spinbutton").fill("3")
    server.act(id, {"do": "pass"})
    expect(page.locator(".frame")).to_have_attribute("data-revision", "1")
    page.touchscreen.tap(180, 20)
    page.reload()
    expect(dialog.get_by_role("spinbutton")).to_have_value("3")
    button(dialog, "Bowl").tap()
    expect(dialog).to_contain_text("It is Bea's turn.")
    dialog.get_by_label("Player").fill("Zoe")
    button(dialog, "Bowl").tap()
    expect(dialog.get_by_role("alert")).to_contain_text('Player: There is no "Zoe"')
    expect(dialog.get_by_label("Player")).to_have_attribute("aria-invalid", "true")
    dialog.get_by_label("Player").fill("Bea")
    dialog.get_by_label("Player").press("Enter")
    expect(dialog).to_have_count(0)
    assert server.show(id)["waiting"]["action"] | {"player": "Bea", "balls": 3} == server.show(id)["waiting"]["action"]


@pytest.mark.parametrize("game", ["killteam", "dungeonsaga", "whfb", "warpath", "exo"])
def test_the_default_screen_can_draw_a_real_game(server, visit, game):
    page = visit("", "phone")
    status = server.api.get("/status").json() | {"screens": []}
    page.route("**/api/v1/status*", lambda route: route.fulfill(json=status))
    page.goto(f"{server.url}/?again#/{game}")
    tabs = page.get_by_role("group", name="Quick ruling").get_by_role("radio")
    expect(tabs.first).to_be_checked()
    for tab in tabs.all():
        tab.check()
        expect(page.locator(".ruling")).to_be_attached()
    page.goto(f"{server.url}/?again#/{game}/new")
    settled(page)
    button(page.locator(".closing"), "Start the game").click()
    expect(page.get_by_role("table").first).to_be_visible()
