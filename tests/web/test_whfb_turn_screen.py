"""A saved game of Warhammer that leads its players through the turn."""

import re

from playwright.sync_api import expect

from arbitro.inputs.files import example
from tests.web.gestures import button, enter, settled, tell
from tests.whfb.battles import MEN, unit


class Thumb:
    """Counts taps, each of which must be on the screen as it is."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *names, within=".guide"):
        for name in names:
            key = self.page.locator(within).get_by_role("button", name=re.compile(f"^{name}"))
            expect(key).to_be_in_viewport(ratio=1)
            key.tap()
            settled(self.page)
            self.taps += 1
            assert self.page.evaluate("scrollY + document.querySelector('.dock-sheet').scrollTop") == 0

    def answer(self, *names):
        self.tap(*names, within=".needs")


def state(server, page):
    return server.show(page.url.rpartition("/")[2])["state"]


def named(server, page, name):
    return next(each for each in state(server, page)["table"]["units"] if each["name"] == name)


def test_two_rosters_with_no_map_are_led_from_the_charge_to_the_pursuit(server, visit):
    page = visit("whfb/new", "phone")
    page.get_by_role("radio", name="No map").tap()
    button(page, "Load a roster").first.tap()
    page.locator("dialog input[type=file]").set_input_files(example("whfb", "wardens.ros"))
    button(page, "Use Hill Raiders").tap()
    button(page, "Start the game").tap()
    expect(page.locator(".turn")).to_have_text("Turn 1: River Wardens")
    thumb = Thumb(page)
    thumb.tap("Ford Halberdiers")
    thumb.answer("Hill Reavers")
    thumb.tap("No more charges", "Hold", "Measure and move")
    thumb.answer("Up to 20 cm", "Front")
    thumb.tap("On to magic", "On to shooting", "On to combat")
    expect(page.get_by_role("group", name="Hill Reavers")).to_contain_text(re.compile(r"Wins \d+\.\d%"))

    thumb.taps = 0
    thumb.tap("Fight the round")
    # Both regiments hit, wound and save, and so does a champion with a profile of his own.
    thumb.answer("5$", "4$", "1$")
    while page.locator(".counts").count():
        thumb.answer("1$")
    expect(page.locator(".scores")).to_be_in_viewport()
    thumb.answer("Failed", "Pursue", "Caught")
    assert thumb.taps <= 14
    expect(page.locator(".latest")).to_contain_text(re.compile(r"Casualties: Ford Halberdiers \d, Hill Reavers 3"))
    thumb.tap("None", "Warlord")
    thumb.answer("Passed")
    thumb.tap("None", "End turn")
    expect(page.locator(".turn")).to_have_text("Turn 1: Hill Raiders")
    assert named(server, page, "Hill Reavers")["models"] == 0


def test_wounds_alone_magic_and_corrections_with_no_map(server, visit):
    hero = {"name": "Hal", "wounds": 2, **MEN}
    units = [
        unit("Guard", "Blue", heroes=[hero]),
        unit("Orcs", "Red", stubborn=True, champion=True),
        unit("Gobs", "Red", undead=True),
    ]
    page = visit(
        f"whfb/games/{server.new_game('whfb', {'table': {'units': units}, 'phase': 'magic'})}", "phone", lang="es"
    )
    button(page, "Anotar las heridas de un hechizo").tap()
    page.get_by_label("Unidad", exact=True).select_option("Guard")
    page.get_by_label("Quién las sufre").select_option(label="Hal")
    button(page, "Guardar").tap()
    expect(page.locator(".roll").first).to_contain_text("Hal 1/2")
    button(page, "Corregir").tap()
    button(page, "Contacto").tap()
    page.get_by_label("Por su").select_option(index=1)
    page.get_by_label("Fase").select_option("Combate")
    button(page, "Guardar la corrección").tap()
    button(page, "Desafío y objetivos").tap()
    page.get_by_label("En un desafío").first.select_option("Hal")
    button(page, "Hecho").tap()
    button(page, "Solo heridas").tap()
    enter(page.get_by_role("spinbutton", name=re.compile("Orcs")).first, "2")
    button(page, "Calcular el resultado").tap()
    tell(page, "Superado")
    expect(page.locator(".latest")).to_contain_text("Victoria por 7")
    page.locator(".entry", has_text=re.compile("^Gobs")).tap()
    button(page, "Retirar 1 miniatura").tap()
    expect(page.locator("dialog")).to_have_count(0)
    assert [each["models"] for each in state(server, page)["table"]["units"]] == [20, 18, 19]
    assert named(server, page, "Orcs")["challenger"] == "champion"


def test_a_map_measures_the_charge_itself(server, visit):
    near = {"do": "correct", "unit": "Goblins", "set": {"at": [46, 35]}}
    page = visit(f"whfb/games/{server.new_game('whfb', actions=[near])}", "phone")
    thumb = Thumb(page)
    thumb.tap("Lanceros")
    thumb.answer("Goblins")
    thumb.tap("No more charges")
    page.locator("summary", has_text="Which response is best?").tap()
    expect(page.get_by_role("group", name="Flee")).to_contain_text("%")
    button(page, "Hold").tap()
    button(page, "Measure and move").tap()
    expect(page.locator(".latest")).to_contain_text("Lanceros hits Goblins in the front.")
    assert named(server, page, "Lanceros")["at"][1] == 35
    button(page.locator(".guide"), "Arqueros").tap()
    expect(button(page, "Make this move")).to_be_visible()
    button(page, "Back to the table").tap()


def test_a_character_joins_in_the_setup_and_a_mounted_round_takes_14_taps(server, visit):
    page = visit("whfb/new", "phone")
    page.get_by_role("radio", name="No map").tap()
    button(page, "Use River Wardens").tap()
    button(page, "Use Hill Raiders").tap()
    warlord = page.locator(".army summary", has_text=re.compile("Warlord.* ×1"))
    expect(warlord).to_have_count(1)
    for fold in ("Hill Reavers", "Profile", "Command"):
        page.locator(".army summary", has_text=fold).first.tap()
    page.get_by_label("Add a character").select_option(index=1)
    expect(warlord).to_have_count(0)
    page.locator(".army summary", has_text=re.compile("^Warlord")).tap()
    page.locator(".army details details details .danger").tap()
    expect(warlord).to_have_count(1)
    page.get_by_label("Add a character").select_option(index=1)
    button(page, "Start the game").tap()
    thumb = Thumb(page)
    thumb.tap("River Knights")
    thumb.answer("Hill Reavers")
    assert len(named(server, page, "Hill Reavers")["heroes"]) == 1
    thumb.tap("No more charges", "Hold", "Measure and move")
    thumb.answer("Up to", "Front")
    thumb.tap("On to magic", "On to shooting", "On to combat")
    thumb.taps = 0
    thumb.tap("Quick round")
    thumb.answer("6$")
    while page.locator(".counts").count():
        thumb.answer("0$")
    thumb.answer("Failed", "Pursue", "Caught")
    assert thumb.taps <= 14


def test_units_that_share_a_side_have_odds_and_a_break_with_no_roll_says_why(server, visit):
    units = [unit("Guard", "Blue", fear=True), unit("Levy", "Blue"), unit("Gobs", "Red", models=10)]
    engagements = [{"unit": name, "enemy": "Gobs"} for name in ("Guard", "Levy")]
    setup = {"table": {"units": units}, "phase": "combat", "engagements": engagements}
    page = visit(f"whfb/games/{server.new_game('whfb', setup)}", "phone")
    expect(page.get_by_role("group", name="Gobs")).to_contain_text("%")
    thumb = Thumb(page)
    thumb.tap("Quick round")
    thumb.answer("As many as fit", "As many as fit", "First: Guard")
    while page.locator(".counts").count():
        thumb.answer("0$")
    expect(page.locator(".scores")).to_contain_text("it breaks with no test")
    assert page.locator(".scores > p").bounding_box()["y"] < page.locator(".latest").bounding_box()["y"] - 30
