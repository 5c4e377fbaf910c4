"""A Kill Team round on the page, following what the first screen says."""

import re

from playwright.sync_api import expect

from tests.web.gestures import button, enter, faults, settled, tell, throw
from tests.web.test_killteam_screen import BODY, RIFLE, card, choose, do, pick, roll

ARMED = BODY | {"move": 6, "weapons": [RIFLE | {"range": 24}]}
CALM = {"name": "Calm", "chosen": True, "given_by": "Xan", "within": 6, "effects": [{"fearless": True}]}
TEAMS = [
    {
        "name": "Red",
        "command_points": 2,
        "models": [
            ARMED | {"name": "Ana", "specialism": "combat", "level": 3},
            ARMED | {"name": "Bea", "specialism": "sniper", "keywords": ["Psyker"]},
        ],
    },
    {
        "name": "Blue",
        "command_points": 0,
        "models": [ARMED | {"name": name, "abilities": [CALM]} for name in ("Xan", "Yago", "Zoe")],
    },
]


def press(page, name):
    button(page, name).click()
    settled(page)


def leads_to(page, words):
    expect(page.locator(".clock").get_by_role("status")).to_have_text(words)
    expect(page.locator(".clock")).to_be_in_viewport()


def test_a_whole_round(server, visit, size):
    match = server.new_game("killteam", {"teams": TEAMS})
    page = visit(f"killteam/games/{match}", size)
    page.get_by_label("Offer Tactical Re-rolls").uncheck()
    page.evaluate("scrollTo(0, 0)")
    press(page, "Red goes first")
    leads_to(page, "Red moves")
    pick(page, "Bea")
    press(page, "It Readies")
    pick(page, "Ana")
    press(page, "It charges")
    pick(page, "Xan")
    press(page, "8″")
    expect(page.locator(".chance")).to_contain_text("58.3%")
    assert faults(page) == []
    press(page, "Declare the charge")
    leads_to(page, "Ana charges: Xan may React")
    press(page, "Overwatch")
    expect(page.get_by_role("spinbutton", name="Distance")).to_have_value("8")
    roll(page)
    tell(page, 0)
    press(page, "Roll the charge")
    tell(page, "The charge succeeds")
    press(page, "Ana: Deadly Charge (1 CP)")
    tell(page, "0 mortal")
    leads_to(page, "Blue moves")
    expect(page.locator(".lineup h2").first).to_have_text("Blue")
    press(page, "The rest stay")

    press(page, "On to the Psychic phase")
    pick(page, "Bea", "Zoe")
    roll(page)
    press(page, "It passes")
    tell(page, "A flesh wound")

    press(page, "On to the Shooting phase")
    leads_to(page, "Red shoots with a Readied model")
    pick(page, "Yago", "Bea")
    expect(page.locator(".preview .notice")).to_contain_text("Readied models shoot first: Bea")
    press(page, "Choose other models")
    pick(page, "Bea", "Yago")
    enter(page.get_by_role("spinbutton", name="Distance"), "15")
    page.locator(".panel summary", has_text=re.compile("Tactic")).click()
    page.locator(".option", has_text="Careful Aim").click()
    expect(page.locator(".option", has_text="Careful Aim")).to_have_attribute("aria-pressed", "true")
    settled(page)
    roll(page)
    expect(page.locator(".needs")).to_contain_text("3+")
    tell(page, "Miss")
    press(page, "The rest pass")

    press(page, "On to the Fight phase")
    leads_to(page, "Red fights with a charger")
    press(page, "The rest pass")
    press(page, "The rest pass")
    press(page, "On to the Morale phase")
    page.get_by_label("Xan: Calm").check()
    settled(page)
    assert faults(page) == []
    button(page.get_by_role("region", name="Morale of Blue"), "Test morale").click()
    expect(page.locator(".headlines").first).to_contain_text("Nobody")
    expect(button(page, "0 VP").first).to_be_in_viewport()
    press(page, "Next round")

    button(page, "0 VP").first.click()
    button(page.get_by_role("group", name="Red"), "+2").click()
    settled(page)
    press(page, "End the game")
    leads_to(page, "Red ends ahead, with 2 victory points")
    assert [team["command_points"] for team in server.show(match)["state"]["teams"]] == [1, 1]


def test_a_tactic_asks_whom_it_is_for_and_a_fall_its_height(server, visit):
    match = server.new_game("killteam", {"teams": TEAMS, "phase": "shooting"})
    page = visit(f"killteam/games/{match}", "phone")
    press(page, "2 CP")
    page.locator(".option", has_text="Decisive Shot").click()
    choose(page, "Bea")
    assert faults(page) == []
    press(page, "Use it")
    leads_to(page, "Bea acts now")
    do(page, "Fall")
    pick(page, "Zoe")
    enter(page.get_by_role("spinbutton", name="Height"), "6")
    settled(page)
    press(page, "Roll for the fall")
    tell(page, "1 mortal", "Out of action")
    expect(card(page, "Zoe")).to_contain_text("out of action")


def test_an_ability_is_switched_on_for_one_advance(server, visit):
    horn = {"name": "Horn", "chosen": True, "effects": [{"advance_modifier": 2}]}
    teams = [{"name": "Red", "models": [ARMED | {"name": "Ana", "abilities": [horn]}]}, TEAMS[1]]
    page = visit(f"killteam/games/{server.new_game('killteam', {'teams': teams})}", "phone")
    pick(page, "Ana")
    page.get_by_role("checkbox", name="Horn").check()
    press(page, "Advance, and roll for it")
    throw(page, 4)
    expect(page.locator(".headlines").first).to_contain_text('Ana moves up to 12"')


def test_quick_rulings_on_a_charge_and_a_psychic_test(visit):
    page = visit("killteam", "phone")
    choose(page, "Charge")
    press(page, "9″")
    expect(page.locator(".chance").first).to_contain_text("41.7%")
    page.get_by_label("Tactical Re-roll").check()
    tell(page, "The charge fails")
    expect(page.locator(".needs .option", has_text="Best")).to_contain_text("41.7%")
    choose(page, "More")
    expect(page.locator(".chance").first).to_contain_text("41.0%")


def test_friends_fire_overwatch_and_two_misses_are_not_called_best_kept(server, visit):
    helper = ARMED | {"abilities": [{"name": "Together", "effects": [{"supports_within": 6}]}]}
    blue = {"name": "Blue", "command_points": 1, "models": [helper | {"name": f"Helper {at}"} for at in range(7)]}
    charge = {"do": "charge", "model": "Ana", "targets": ["Helper 0"], "distance": 8}
    match = server.new_game("killteam", {"teams": [TEAMS[0], blue]}, [charge])
    page = visit(f"killteam/games/{match}", "phone")
    expect(button(page, "Roll the charge")).to_be_in_viewport()
    press(page, "Helper 3")
    roll(page)
    tell(page, 0)
    expect(page.locator(".needs .option").first).to_have_text(re.compile(r"^Keep the roll\D*0\.0%$"))
    expect(page.locator(".needs .option.best")).to_contain_text("Re-roll")
