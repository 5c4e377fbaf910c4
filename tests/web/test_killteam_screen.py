import pytest
from playwright.sync_api import expect

import arbitro
from arbitro.inputs.files import example
from tests.web.gestures import button, enter, faults, open_log, settled, throw

NASTY = "<script>alert(1)</script>"
BODY = {"skill": 3, "strength": 4, "toughness": 4, "wounds": 1, "leadership": 5, "save": 4}
RIFLE = {"name": "Rifle", "type": "Rapid Fire 1", "strength": 4}
PISTOL = {"name": "Pistol", "type": "Pistol 1", "strength": 3}
SETUP = {
    "name": NASTY,
    "phase": "shooting",
    "teams": [
        {"name": "Red", "models": [BODY | {"name": "Ana", "weapons": [PISTOL, RIFLE]}]},
        {"name": "Blue", "command_points": 0, "models": [BODY | {"name": name} for name in ("Bea", "Eva", NASTY)]},
    ],
}


def card(page, name):
    return page.get_by_role("group", name=name, exact=True).filter(has=page.locator(".health"))


def pick(page, *names):
    for name in names:
        card(page, name).get_by_role("button").first.click()
    settled(page)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settled(page)


def headline(page):
    return page.locator(".chance > b")


@pytest.fixture
def match(server):
    return server.new_game("killteam", SETUP)


def test_a_typed_profiles_odds_follow_range_and_cover_and_the_link_keeps_the_dice(visit, size):
    page = visit("killteam", size)
    typed = {"Attacker": {"Ballistic Skill": "3"}, "Target": {"Toughness": "4", "Wounds": "1", "Save": "4"}}
    for side, values in typed.items():
        region = page.get_by_role("region", name=side, exact=True)
        region.get_by_text("Type the profile").click()
        for label, value in values.items():
            enter(region.get_by_role("spinbutton", name=label, exact=True), value)
        while button(region, "Remove this weapon").count():
            button(region, "Remove this weapon").first.click()
    button(page, "Add a weapon").first.click()
    # Two shots, each 2/3 * 1/2 * 1/2, and then a 4+.
    expect(page.locator(".chance small")).to_have_text("11/72")
    page.get_by_label("Long range").check()
    expect(page.locator(".chance small")).to_have_text("1/16")
    page.get_by_label("Obscured", exact=True).check()
    page.get_by_label("Within 1″ of cover").check()
    expect(page.locator(".chance small")).to_have_text("1/36")
    for face in (5, 4, 1, 4):
        throw(page, face)
    expect(page.locator(".outcome")).to_have_text("Still standing")

    button(page, "Link to this ruling").click()
    other = visit(page.get_by_role("textbox", name="Link").input_value(), size, lang="es")
    expect(other.locator(".outcome")).to_have_text("Sigue en pie")
    expect(other.locator(".steps li")).to_have_count(page.locator(".steps li").count())


def test_a_dropped_roster_fills_the_cards_and_the_heat_map(server, visit, size):
    roster = example("killteam", "red.ros")
    army = server.api.post("/armies?name=red.ros", content=roster.read_bytes()).json()["army"]
    page = visit("killteam", size)
    page.get_by_text("Load a roster or catalogue").first.click()
    page.locator("input[type=file]").first.set_input_files({"name": "a.ros", "mimeType": "", "buffer": b"nothing"})
    expect(page.get_by_role("alert")).to_contain_text("a.ros")
    page.locator("input[type=file]").first.set_input_files(roster)
    expect(card(page, army["models"][0]["name"])).to_be_visible()
    choose(page, "Heat map")
    targets = server.example("killteam")["setup"]["teams"][1]["models"]
    targets = [{field: value for field, value in model.items() if field != "count"} for model in targets]
    cells = arbitro.ask({"ask": "killteam.matrix", "attackers": army, "targets": targets})["result"]["out_of_action"]
    shown = page.locator(".heat td").evaluate_all("cells => cells.map((cell) => cell.title)")
    assert shown == [cell for row in cells for cell in row]


def test_the_injury_roll_mortal_wounds_and_morale_need_no_game(visit, size):
    page = visit("killteam", size)
    choose(page, "Injury")
    enter(page.get_by_role("spinbutton", name="Damage of the last attack"), "3")
    page.get_by_label("In cover").check()
    expect(page.locator(".chance small")).to_have_text("19/27")
    throw(page, 1, 5, 2)
    expect(page.locator(".outcome")).to_have_text("Out of action")
    choose(page, "Mortals")
    choose(page, "Fall")
    expect(headline(page)).to_have_text("50.0%")
    assert faults(page) == []
    choose(page, "Morale")
    for toggle in page.get_by_label("Flesh wound", exact=True).all():
        toggle.check()
    expect(headline(page)).to_have_text("100.0%")
    button(page, "Roll and choose all the rest for me").click()
    expect(page.locator(".result")).to_contain_text("yes")


def test_two_players_shoot_reroll_and_undo_on_one_game(server, visit, size, match):
    red, blue = visit(f"killteam/games/{match}", size), visit(f"killteam/games/{match}", "phone", lang="es")
    pick(red, "Ana", "Bea")
    expect(red.locator('.option[aria-pressed="true"]')).to_contain_text("Rifle")
    button(red, "Roll the dice").click()
    throw(red, 5, 6)
    throw(red, 4, 6)
    expect(blue.locator(".needs")).to_contain_text("salvación")
    throw(blue, 1, 1)
    expect(red.locator(".needs")).to_contain_text("injury")
    throw(red, 2)
    options = red.locator(".needs .option")
    expect(options.filter(has_text="Best")).to_contain_text("50.0%")
    expect(options.filter(has_not_text="Best")).to_contain_text("0.0%")
    options.filter(has_text="Best").click()
    throw(red, 6)
    expect(card(blue, "Bea")).to_contain_text("fuera de combate")
    expect(red.locator(".log > li").first.locator(".steps li").last).to_be_in_viewport()
    expect(button(red, "0 command points")).to_have_count(2)

    button(blue, "Deshacer").click()
    expect(card(red, "Bea")).not_to_contain_text("out of action")
    expect(open_log(red).locator(".undone")).to_have_count(1)
    button(red, "Redo").click()
    expect(card(blue, "Bea")).to_contain_text("fuera de combate")
    assert server.show(match)["actions"] == 1


def test_shots_are_split_between_targets(server, visit, match):
    page = visit(f"killteam/games/{match}")
    pick(page, "Ana", "Bea")
    page.get_by_text("Split between several targets").click()
    page.get_by_role("checkbox", name="Eva").check()
    for name in ("Bea", "Eva"):
        enter(page.get_by_role("spinbutton", name=name), "1")
    expect(page.locator(".bar", has_text="Eva out of action")).not_to_contain_text(" 0.0%")
    settled(page)
    button(page, "Roll the dice").click()
    expect(page.locator(".pad")).to_be_visible()
    assert server.show(match)["waiting"]["action"]["weapons"][0]["split"] == [1, 1]


def test_the_best_split_is_one_tap_away(server, visit, match):
    page = visit(f"killteam/games/{match}", "phone")
    pick(page, "Ana", "Bea")
    page.get_by_text("Split between several targets").click()
    page.get_by_role("checkbox", name="Eva").check()
    page.locator(".splits .option", has_text="Best").click()
    expect(page.get_by_role("spinbutton", name="Eva")).to_have_value("1")
    settled(page)
    button(page, "Roll the dice").click()
    expect(page.locator(".pad")).to_be_visible()
    assert server.show(match)["waiting"]["action"]["weapons"][0]["split"] == [1, 1]


def test_a_refusal_is_in_sight_after_a_long_entry_and_a_tactic_lifts_it(server, visit, match):
    page = visit(f"killteam/games/{match}", "phone")
    pick(page, "Ana", "Bea")
    button(page, "Roll the dice").click()
    button(page, "Roll and choose all the rest for me").click()
    settled(page)
    page.locator(".latest").click()
    choose(page, "Move")
    pick(page, "Ana")
    button(page, "It moves").click()
    expect(page.locator(".dock").get_by_role("alert")).to_be_in_viewport()
    page.locator(".latest").click()
    page.get_by_label("Out of its phase").check()
    button(page, "It moves").click()
    expect(card(page, "Ana")).to_contain_text("moved")


def test_a_quick_ruling_has_advice_on_rounds_and_splits(server, visit):
    red, blue = (
        [{field: each[field] for field in each if field != "count"} for each in team["models"]]
        for team in server.example("killteam")["setup"]["teams"]
    )
    page = visit("killteam", "phone")
    pick(page, red[1]["name"])
    page.get_by_text("Round after round").click()
    rounds = arbitro.ask({"ask": "killteam.duel_rounds", "attacker": red[1], "target": blue[0]})["result"]["rounds"]
    bars = page.get_by_role("group", name="Out of action by the end of").locator(".bar")
    expect(bars.last).to_have_attribute("title", rounds[-1]["out_of_action"])
    page.get_by_text("Split between several targets").click()
    page.get_by_label("Add another target").select_option(label=blue[1]["name"])
    best = arbitro.ask({"ask": "killteam.duel_split", "attacker": red[1], "targets": blue[:2]})["result"]["options"][0]
    expect(page.locator(".splits .bar").first).to_have_attribute("title", best["out_of_action"][0])


def test_an_error_names_its_field_as_the_screen_does(visit):
    page = visit("killteam", lang="es")
    page.get_by_text("Escribir el perfil").first.click()
    enter(page.get_by_role("textbox", name="Daño").first, "x")
    expect(page.get_by_role("alert")).to_contain_text("Daño: ")
    expect(page.get_by_role("alert")).not_to_contain_text("damage")


def test_a_correction_leads_to_a_nerve_test(server, visit, size, match):
    page = visit(f"killteam/games/{match}", size)
    button(page, f"Edit {NASTY}").click()
    button(page, "More: Flesh wounds").click()
    assert faults(page) == []
    button(page, "Save").click()
    expect(card(page, NASTY).get_by_role("img", name="Flesh wounds: 1 of 3")).to_be_visible()
    choose(page, "Morale")
    morale = page.get_by_role("region", name="Morale of Blue")
    expect(morale.locator(".bar", has_text=NASTY)).to_contain_text("16.7%")
    button(morale, "Test morale").click()
    throw(page, 6)
    expect(card(page, NASTY)).to_contain_text("shaken")
    expect(page.get_by_role("heading", name=NASTY)).to_be_visible()
    assert NASTY not in server.api.get(f"/games/{match}/picture").text + server.api.get(f"/games/{match}/report").text


def test_a_new_game_from_a_roster_and_a_typed_model(server, visit, size):
    page = visit("killteam/new", size)
    enter(page.get_by_label("Name of the game"), "Friday")
    page.locator("input[type=file]").first.set_input_files(example("killteam", "red.ros"))
    button(page, "Type in a model").last.click()
    enter(page.get_by_role("dialog").get_by_role("textbox", name="Name"), "Zoe")
    assert faults(page) == []
    button(page, "Done").click()
    settled(page)
    button(page, "Start the game").click()
    button(page, "Next phase").click()
    expect(page.get_by_text("Tap the models that move.")).to_be_visible()
    pick(page, "Zoe")
    expect(button(page, "It advances")).to_be_in_viewport()
    button(page, "It advances").click()
    expect(card(page, "Zoe")).to_contain_text("advanced")
    game = server.show(page.url.rpartition("/")[2])
    assert game["name"] == "Friday"
    assert game["state"]["teams"][0]["models"][0]["datasheet"]["carried"]
