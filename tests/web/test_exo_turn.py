"""How quickly a turn of Exo is played on a phone, and that it shows what it will do."""

import re

import pytest
from playwright.sync_api import expect

from arbitro.exo import read_scene
from tests.web.gestures import button, open_log, settled, tell, throw
from tests.web.test_frame import tap_twice

NAMES = ("Position|Posición", "Fire|Disparar")
CREW = {"Odón": "repair", "Bruno": "command", "Nuno": "scan", "Tula": "fire", "Iria": "position"}


class Thumb:
    """Counts taps, each on something that is in view and uncovered without scrolling."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, control):
        expect(control).to_be_enabled()
        expect(control).to_be_in_viewport(ratio=1)
        box = control.bounding_box()
        point = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert control.evaluate("(control, point) => control.contains(document.elementFromPoint(...point))", point)
        self.page.touchscreen.tap(*point)
        self.taps += 1
        settled(self.page)

    def press(self, *names):
        for name in names:
            self.tap(self.page.locator(".turn :is(.button, .choice)").filter(has_text=name).first)

    def answer(self, *names):
        for name in names:
            self.tap(button(self.page.locator(".needs"), str(name)))


def first_turn(server, scene):
    """The engines are damaged, and the captain has the information to make a check."""
    hit = {"do": "correct", "ship": "Lechuza", "set": {"left": {"engines": 2}, "causes": {"engines": [2]}}}
    briefed = {"do": "correct", "who": "Bruno", "set": {"readied": {"deed": "command", "turn": 0}}}
    return server.new_game("exo", scene | {"approach": False}, [hit, briefed])


def second_turn(server):
    """Of the customs scene, whose five smugglers declared last turn what they do now."""
    id = first_turn(server, read_scene("customs"))
    while (shown := server.show(id))["state"]["phase"] == "declare":
        server.act(id, {"do": "declare", "actions": [CREW[who]] if (who := shown["view"]["next"]) in CREW else []})
    server.act(id, {"do": "pass", "everyone": True})
    server.act(id, {"do": "correct", "who": "Bruno", "set": {"readied": {"deed": "command", "turn": 1}}})
    server.act(id, {"do": "end_turn"})
    return id


def act_and_end_the_turn(thumb):
    """Real dice, told by grade: a position won and its level spent, a hit, an opposed scan, a command, a repair."""
    news = thumb.page.locator(".latest")
    thumb.press("Position → Centinela")
    thumb.answer("Success", "Failure")
    thumb.tap(thumb.page.locator(".option").filter(has_text="Improve"))
    expect(news).to_contain_text("Lechuza wins 1 level.")
    thumb.press("Fire → Centinela (Aguijón)")
    thumb.answer("Success", 2, 6, 3)
    expect(news).to_contain_text("Centinela takes 6 damage")
    thumb.press("Electronic attack → Centinela")
    thumb.answer("Success", "Failure")
    thumb.press("Command")
    thumb.answer("Critical")
    thumb.press("Repair")
    thumb.answer("Success")
    expect(news).to_contain_text("1 of 3")
    thumb.press("End the turn")
    expect(thumb.page.get_by_role("heading", name=": declarations")).to_be_visible()


def test_a_busy_turn_declared_as_the_last_takes_18_taps(server, visit):
    thumb = Thumb(visit(f"exo/games/{second_turn(server)}", "phone"))
    thumb.press("Everyone as last turn")
    act_and_end_the_turn(thumb)
    assert thumb.taps == 18
    log = open_log(thumb.page)
    expect(log).to_contain_text("Tula · Fire → Centinela (Aguijón)")
    assert log.text_content().count(" make ") == 1


def test_a_busy_turn_declared_from_scratch_takes_25_taps(server, visit):
    """The enemy has a pilot and an operator, who only react. Each further character is one more tap."""
    scene = read_scene("customs")
    enemy = scene["ships"][1]
    enemy["crew"] = [each for each in enemy["crew"] if each["name"] in ("Vega", "Sabela")]
    thumb = Thumb(visit(f"exo/games/{first_turn(server, scene)}", "phone"))
    thumb.press("Declare: Repair", "Declare: Command", "Nothing", "Electronic attack", "Declare")
    thumb.press("Declare: Fire", "Nothing", "Declare: Position")
    act_and_end_the_turn(thumb)
    assert thumb.taps == 25


def test_one_character_declares_the_same_as_last_turn(server, visit):
    id = second_turn(server)
    Thumb(visit(f"exo/games/{id}", "phone", lang="es")).press("Como en el asalto anterior: Arreglar")
    assert [(each["who"], each["pending"]) for each in server.show(id)["state"]["plans"]] == [("Odón", ["repair"])]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_odds_follow_what_is_being_declared(server, visit, lang):
    skilled = {"do": "correct", "who": "Iria", "set": {"coordination": 0, "skills": {"weapons_operator": 25}}}
    id = server.new_game("exo", actions=[{"do": "begin"}, skilled, {"do": "pass", "until": "Iria"}])
    page = visit(f"exo/games/{id}", "phone", lang=lang)
    position, fire = (page.locator(".turn .choice").filter(has_text=re.compile(each)) for each in NAMES)
    figure = "{}.{}%" if lang == "en" else "{},{}"
    fire.click()
    expect(fire).to_contain_text(figure.format(78, 0))
    position.click()
    expect(fire).to_contain_text(figure.format(42, 5))
    page.reload()
    expect(fire).to_contain_text(figure.format(42, 5))
    fire.click()
    settled(page)
    plain = position.locator(".figure").text_content()
    page.locator(".turn select").first.select_option(index=3)
    expect(position.locator(".figure")).not_to_have_text(plain)
    expect(fire.locator(".figure")).to_have_count(0)
    foreseen = position.locator(".figure").text_content()
    page.locator(".turn .primary").click()
    expect(page.locator(".pair-of .figure").first).to_have_text(foreseen)


def test_what_happens_at_the_end_of_a_turn_shows_on_every_phone(server, visit):
    worn = {"patches": [{"location": "cargo", "kind": 1, "until": 1}], "power": {"raised": ["armour"], "since": 0}}
    before = [{"do": "begin"}, {"do": "pass", "everyone": True}, {"do": "correct", "ship": "Lechuza", "set": worn}]
    path = f"exo/games/{server.new_game('exo', actions=before)}"
    thumb, other = Thumb(visit(path, "phone")), visit(path, "phone", lang="es")
    thumb.press("End the turn")
    thumb.answer("Failure")
    for news in ("sufre una sobrecarga", "Se avería un sistema", "Cede una chapuza"):
        expect(other.locator(".latest").get_by_text(news)).to_be_in_viewport(ratio=1)


def test_faces_that_belie_a_told_hit_can_be_entered_again(server, visit):
    shot = [{"do": "begin"}, {"do": "pass", "everyone": True}, {"do": "fire", "who": "Tula"}]
    page = visit(f"exo/games/{server.new_game('exo', actions=shot)}", "phone", tolerated=["400", "422"])
    tell(page, "Success")
    throw(page, 9, 9, 8)
    expect(page.locator(".dock")).to_contain_text("do not give the result that was told")
    while (erase := page.locator(".tray > .button").first).is_enabled():
        erase.click()
    throw(page, 1, 4, 2)
    expect(page.locator(".latest")).to_contain_text("Centinela takes 4 damage")


def test_a_double_tap_on_nothing_declares_for_one_character(server, visit):
    id = server.new_game("exo", actions=[{"do": "begin"}])
    page = visit(f"exo/games/{id}", "phone")
    tap_twice(page, button(page, "Nothing"), 0.3)
    assert len(server.show(id)["state"]["plans"]) == 1
