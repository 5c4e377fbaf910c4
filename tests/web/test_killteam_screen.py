import base64
import json
import re

import pytest
from playwright.sync_api import expect

import arbitro
from arbitro.games.killteam.armies.files import EDITION, load_army
from arbitro.inputs.files import example
from tests.web.gestures import button, enter, faults, open_log, settled, tell, throw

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


def do(page, name):
    page.get_by_label("What happens").select_option(label=name)
    settled(page)


def roll(page):
    page.get_by_role("button", name=re.compile("^Roll: ")).click()


def edit(page, name):
    button(page, "Correct a model").click()
    pick(page, name)
    return page.get_by_role("dialog")


def side(page, role):
    return page.get_by_role("region", name=role, exact=True)


def aim(page, attacker, target):
    """Chooses the two models of a quick ruling."""
    page.locator(".pair .model button").first.click()
    for name in (attacker, target):
        page.get_by_role("dialog").get_by_role("group", name=name, exact=True).get_by_role("button").click()
    settled(page)


def quick(**entered):
    return "killteam?q=" + base64.urlsafe_b64encode(json.dumps(entered).encode()).decode().rstrip("=")


def headline(page):
    return page.locator(".chance > b")


@pytest.fixture
def match(server):
    return server.new_game("killteam", SETUP)


def test_a_typed_profiles_odds_follow_range_and_cover_and_the_link_keeps_the_dice(visit, size):
    page = visit("killteam", size)
    typed = {"Attacker": {"Ballistic Skill": "3"}, "Target": {"Toughness": "4", "Wounds": "1", "Save": "4"}}
    for role, values in typed.items():
        button(side(page, role), "Type a new profile").click()
        for label, value in values.items():
            enter(side(page, role).get_by_role("spinbutton", name=label, exact=True), value)
    # Two shots, each 2/3 * 1/2 * 1/2, and then a 4+.
    expect(page.locator(".chance small")).to_have_text("11/72")
    page.get_by_label("Long range").check()
    expect(page.locator(".chance small")).to_have_text("1/16")
    page.get_by_label("Obscured", exact=True).check()
    page.get_by_label("Within 1″ of cover").check()
    expect(page.locator(".chance small")).to_have_text("1/36")
    for face in (5, 4, 1, 4):
        throw(page, face)
    expect(page.locator(".headlines")).to_have_text("Flesh wound: New model")

    button(page, "Link to this ruling").click()
    other = visit(page.get_by_role("textbox", name="Link").input_value(), size, lang="es")
    expect(other.locator(".headlines")).to_have_text("Herida superficial: New model")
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
    choose(page, "More")
    choose(page, "Injury")
    enter(page.get_by_role("spinbutton", name="Damage of the last attack"), "3")
    page.get_by_label("In cover").check()
    expect(page.locator(".chance small")).to_have_text("19/27")
    throw(page, 1, 5, 2)
    expect(page.locator(".headlines")).to_have_text("Out of action")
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
    roll(red)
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
    expect(blue.locator(".headlines").first).to_have_text("Fuera de combate: Bea")
    expect(blue.locator(".headlines").first).to_be_in_viewport()
    expect(button(red, "0 CP")).to_have_count(2)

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
    roll(page)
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
    roll(page)
    expect(page.locator(".pad")).to_be_visible()
    assert server.show(match)["waiting"]["action"]["weapons"][0]["split"] == [1, 1]


def test_a_refusal_is_in_sight_after_a_long_entry_and_a_tactic_lifts_it(server, visit, match):
    page = visit(f"killteam/games/{match}", "phone")
    pick(page, "Ana", "Bea")
    roll(page)
    button(page, "Roll and choose all the rest for me").click()
    settled(page)
    page.locator(".latest").click()
    do(page, "Move")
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
    aim(page, red[1]["name"], blue[0]["name"])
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
    button(page, "Hoja de datos").first.click()
    enter(page.get_by_role("textbox", name="Daño").first, "x")
    expect(page.get_by_role("alert")).to_contain_text("Daño: ")
    expect(page.get_by_role("alert")).not_to_contain_text("damage")


def test_a_correction_leads_to_a_nerve_test(server, visit, size, match):
    page = visit(f"killteam/games/{match}", size)
    edit(page, NASTY)
    button(page, "More: Flesh wounds").click()
    assert faults(page) == []
    button(page, "Save").click()
    expect(card(page, NASTY).get_by_role("img", name="Flesh wounds: 1 of 3")).to_be_visible()
    do(page, "Morale")
    morale = page.get_by_role("region", name="Morale of Blue")
    expect(morale.locator(".bar", has_text=NASTY)).to_contain_text("16.7%")
    button(morale, "Test morale").click()
    throw(page, 6)
    do(page, "Shoot")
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
    page.get_by_role("button", name=re.compile(" goes first$")).last.click()
    expect(page.get_by_text("Tap the models that move.")).to_be_visible()
    pick(page, "Zoe")
    expect(button(page, "It advances")).to_be_in_viewport()
    button(page, "It advances").click()
    expect(card(page, "Zoe")).to_contain_text("advanced")
    game = server.show(page.url.rpartition("/")[2])
    assert game["name"] == "Friday"
    assert game["state"]["teams"][0]["models"][0]["datasheet"]["carried"]


# Whether a finger can land on the middle of a control as the screen stands, and where.
_WITHIN_REACH = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return y >= 0 && y + height <= innerHeight && control.contains(document.elementFromPoint(...middle)) && middle;
}"""
GRENADE = {"name": "Krak grenade", "type": "Grenade 1", "strength": 6, "ap": -1, "damage": "D3"}
VETERAN = BODY | {"weapons": [GRENADE, PISTOL, RIFLE], "unapplied": ["Voice of Command", "Stubborn"]}
BIG_TEAMS = [
    {"name": "The Ashen Company", "models": [VETERAN | {"name": f"Company Veteran #{at + 1}"} for at in range(11)]},
    {"name": "Cult of the Deep", "models": [VETERAN | {"name": f"Cultist Fighter #{at + 1}"} for at in range(12)]},
]


class Thumb:
    """Taps only what is already on the screen, and counts the taps and anything that scrolls."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        page.evaluate("window.scrolls = 0; addEventListener('scroll', () => window.scrolls++, true)")

    def tap(self, control):
        expect(control).to_be_enabled()
        settled(self.page)
        # A tap right after another would be taken for a slip.
        self.page.wait_for_timeout(600)
        middle = control.evaluate(_WITHIN_REACH)
        assert middle, f"Tap {self.taps + 1} is out of reach"
        self.page.touchscreen.tap(*middle)
        self.taps += 1
        settled(self.page)

    def roll_to_a_flesh_wound(self):
        """One hit of two, a wound, a failed save and a low injury roll. Both players pass up their re-rolls."""
        needs = self.page.locator(".needs")
        for offers, told in ((0, "1"), (1, "Wounds|Hiere"), (0, "Not saved|No se salva"), (1, "A flesh|Herida sup")):
            key = needs.locator(".outcomes, .counts").get_by_role("button", name=re.compile(f"^({told})"))
            expect(key).to_be_enabled()
            expect(needs.locator(".offer")).to_have_count(offers)
            self.tap(key)
        self.tap(needs.locator(".option").first)
        expect(self.page.locator(".headlines").first).to_contain_text(
            re.compile("(wound|superficial): Cultist Fighter #12")
        )
        expect(self.page.locator(".headlines").first).to_be_in_viewport(ratio=1)
        return self.taps, self.page.evaluate("window.scrolls")


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_two_shot_attack_takes_eight_taps_and_no_scrolling(server, visit, lang):
    match = server.new_game("killteam", {"phase": "shooting", "teams": BIG_TEAMS})
    page = visit(f"killteam/games/{match}", "phone", lang=lang)
    thumb = Thumb(page)
    for name in ("Company Veteran #11", "Cultist Fighter #12"):
        thumb.tap(card(page, name).get_by_role("button").first)
    expect(headline(page)).to_be_in_viewport(ratio=1)
    thumb.tap(page.get_by_role("button", name=re.compile("^(Roll|Tirar): Rifle")))
    assert thumb.roll_to_a_flesh_wound() == (8, 0)
    assert [team["command_points"] for team in server.show(match)["state"]["teams"]] == [1, 1]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_quick_ruling_takes_eight_taps_with_its_odds_on_the_first_screen(visit, lang):
    sides = [{"from": 0, "model": team["models"][0], "state": {"reroll": True}} for team in BIG_TEAMS]
    page = visit(quick(teams=BIG_TEAMS, sides=sides), "phone", lang=lang)
    expect(headline(page)).to_be_in_viewport(ratio=1)
    thumb = Thumb(page)
    thumb.tap(page.locator(".pair .model button").first)
    for name in ("Company Veteran #11", "Cultist Fighter #12"):
        thumb.tap(page.get_by_role("dialog").get_by_role("group", name=name).get_by_role("button"))
    assert thumb.roll_to_a_flesh_wound() == (8, 0)


def test_the_weapon_in_use_and_the_cover_boxes_leave_the_dice_alone(visit):
    page = visit(quick(teams=BIG_TEAMS), "phone")
    tell(page, 1, "Wounds")
    weapon = page.get_by_role("group", name="Weapons").locator('[aria-pressed="true"]')
    expect(weapon).to_contain_text("Rifle")
    weapon.click()
    page.get_by_label("Within 1″ of cover").check()
    settled(page)
    expect(page.locator(".needs")).to_contain_text("saving throw")


def test_a_typed_profile_has_only_the_abilities_that_it_shows(visit):
    hidden = {"reroll_wounds": "failed", "half_range": {"extra_ap": 1}}
    ana = BODY | {"name": "Ana", "weapons": [RIFLE | hidden], "carried": [{"name": "Rifle", "copies": 2}]}
    bea = BODY | {"name": "Bea", "ignore_wounds": 5, "when_shot": {"hit_modifier": -1}}
    page = visit(quick(teams=[{"name": "Red", "models": [ana]}, {"name": "Blue", "models": [bea]}]), "phone")
    attacker, target = side(page, "Attacker"), side(page, "Target")
    for each in (attacker, target):
        button(each, "Datasheet").click()
    expect(attacker.locator(".showing .tag")).to_have_text(
        ["Re-rolls to wound: Failures", "AP better by this within half range: 1"]
    )
    expect(target.locator(".showing .tag")).to_have_text(["Ignores wounds on: 5", "Other values against shots"])
    enter(attacker.get_by_role("spinbutton", name="Copies carried"), "1")
    attacker.get_by_text("The weapon's abilities").click()
    button(attacker, "Remove all these abilities").click()
    target.get_by_text("The model's abilities").click()
    target.locator(".rolls summary", has_text="Damage").click()
    enter(target.get_by_role("spinbutton", name="Ignores wounds on"), "")
    target.get_by_text("Several rolls").click()
    target.get_by_role("checkbox", name="Other values against shots").uncheck()
    expect(page.locator(".chance small")).to_have_text("11/72")

    enter(attacker.get_by_role("spinbutton", name="AP", exact=True), "4")
    expect(attacker.get_by_role("alert")).to_contain_text("−6 to 0")
    enter(attacker.get_by_role("spinbutton", name="AP", exact=True), "0")
    enter(target.get_by_role("textbox", name="Name"), "")
    enter(target.get_by_role("spinbutton", name="Save", exact=True), "")
    expect(page.locator(".chance small")).to_have_text("5/18")


def test_every_ability_has_a_control_that_the_server_accepts(visit):
    page = visit(quick(teams=[BIG_TEAMS[0], {"name": "Blue", "models": [BODY | {"name": "Bea", "weapons": [RIFLE]}]}]))
    target = side(page, "Target")
    button(target, "Datasheet").click()
    settled(page)
    while (closed := target.locator("details:not([open]) > summary")).count():
        closed.first.click()
        settled(page)
    rolls = arbitro.ask({"ask": "killteam.abilities"})["result"]["rolls"]
    listed = [ability for roll in rolls for ability in roll["abilities"]]
    labels = set(target.locator(".abilities label").all_inner_texts())
    assert labels == {ability["label"] for ability in listed}
    for ability in listed:
        if "properties" in ability["schema"]:
            target.get_by_role("checkbox", name=ability["label"]).check()
    settled(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_folded_modifier_shows_while_it_is_on(visit):
    page = visit(quick(situation={"moved": True, "hit_modifier": -2}), "phone")
    expect(page.locator("summary", has_text="Other modifiers").locator(".tag")).to_have_text(
        ["Has moved", "To hit: -2"]
    )


def test_swapping_the_heat_map_leaves_the_attack_as_it_was(visit):
    page = visit(quick(teams=BIG_TEAMS, tab="map"))
    button(page, "Swap sides").click()
    expect(page.get_by_role("heading", name="Cult of the Deep against The Ashen Company")).to_be_visible()
    expect(page.locator(".heat thead")).not_to_contain_text("Cultist")
    choose(page, "Attack")
    expect(page.locator(".pair .model b")).to_have_text(["Company Veteran #1", "Cultist Fighter #1"])


def test_a_games_heat_map_fires_every_copy_at_the_living(server, visit, match):
    server.act(match, {"do": "correct", "model": "Eva", "out_of_action": True})
    server.act(match, {"do": "correct", "model": "Ana", "datasheet": {"carried": [{"name": "Rifle", "copies": 2}]}})
    page = visit(f"killteam/games/{match}")
    do(page, "Heat map")
    expect(page.locator(".heat thead th")).to_have_text(["Weapon", "Bea", NASTY])
    expect(page.locator(".heat tbody th").last).to_contain_text("2 × Rifle")


def test_friends_near_outlast_another_panel_and_a_reload(visit, match):
    page = visit(f"killteam/games/{match}", "phone")
    do(page, "Morale")
    page.locator("summary", has_text="Bea").click()
    page.get_by_role("checkbox", name="Eva").check()
    do(page, "Shoot")
    page.reload()
    do(page, "Morale")
    expect(page.locator("summary", has_text="1 friend near")).to_have_count(2)


def test_a_correction_outlasts_a_refusal_and_sends_only_what_changed(server, visit, match):
    page = visit(f"killteam/games/{match}", "phone", tolerated=["400", "422"])
    dialog = edit(page, "Bea")
    dialog.get_by_text("Datasheet").click()
    enter(dialog.get_by_role("spinbutton", name="Toughness"), "5")
    enter(dialog.get_by_role("textbox", name="Name"), "Eva")
    button(dialog, "Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("taken")
    server.act(match, {"do": "correct", "model": "Bea", "flesh_wounds": 2, "datasheet": {"leadership": 9}})
    expect(card(page, "Bea").locator(".flesh .full")).to_have_count(2)
    enter(dialog.get_by_role("textbox", name="Name"), "Bea")
    enter(dialog.get_by_role("spinbutton", name="Save", exact=True), "")
    button(dialog, "Save").click()
    expect(dialog).to_have_count(0)
    bea = server.show(match)["state"]["teams"][1]["models"][0]
    sheet = bea["datasheet"]
    assert (bea["flesh_wounds"], sheet["toughness"], sheet["leadership"], sheet.get("save")) == (2, 5, 9, None)


def test_a_blank_setup_takes_two_rosters_at_once_and_is_trimmed_a_tap_at_a_time(visit):
    page = visit("killteam/new", "phone")
    page.get_by_role("button", name="blank").click()
    expect(page.locator(".model")).to_have_count(0)
    rosters = [example("killteam", name) for name in ("red.ros", "blue.ros")]
    page.locator("input[type=file]").first.set_input_files(rosters)
    red, blue = (len(load_army(each).models) for each in rosters)
    expect(page.locator(".model")).to_have_count(red + blue)
    page.locator(".model").get_by_role("button", name=re.compile("^Remove ")).first.click()
    page.reload()
    expect(page.locator(".models").first.locator(".model")).to_have_count(red - 1)
    expect(page.locator(".models").last.locator(".model")).to_have_count(blue)


def _file(name, root, body):
    return {"name": name, "mimeType": "", "buffer": f"<{root}>{body}</{root.split()[0]}>".encode()}


def _profile(name, kind, **values):
    each = "".join(
        f'<characteristic name="{key}" typeId="{key}">{value}</characteristic>' for key, value in values.items()
    )
    opening = f'<profiles><profile id="{name}" name="{name}" typeName="{kind}">'
    return f"{opening}<characteristics>{each}</characteristics></profile></profiles>"


SYSTEM = _file(
    "game.gst",
    f'gameSystem id="{EDITION}" name="Kill Team"',
    '<sharedSelectionEntries><selectionEntry id="gun" name="Carbine" type="upgrade">'
    + _profile("Carbine", "Weapon", Range="18", Type="Assault 2", S="4", AP="0", D="1")
    + "</selectionEntry></sharedSelectionEntries>",
)
CATALOGUE = _file(
    "scouts.cat",
    f'catalogue id="scouts" name="Scouts" gameSystemId="{EDITION}"',
    '<selectionEntries><selectionEntry id="scout" name="Scout" type="model">'
    + _profile("Scout", "Model", WS="3+", BS="3+", S="4", T="4", W="1", A="1", Ld="7", Sv="4+")
    + '<entryLinks><entryLink id="link" name="Carbine" targetId="gun" type="selectionEntry"/></entryLinks>'
    + "</selectionEntry></selectionEntries>",
)


def test_a_game_system_dropped_later_completes_the_team(server, visit):
    page = visit("killteam/new", "phone")
    drop = page.locator("input[type=file]").first
    drop.set_input_files(CATALOGUE)
    expect(page.get_by_text("Add the game system's .gst file here too.")).to_be_visible()
    page.get_by_label("Add from the catalogue").select_option(label="Scout")
    button(page, "Done").click()
    drop.set_input_files(SYSTEM)
    expect(page.get_by_text("Add the game system's .gst file here too.")).to_have_count(0)
    page.get_by_role("group", name="Scout").get_by_role("button").first.click()
    settled(page)
    page.get_by_role("checkbox", name="Carbine").click()
    button(page, "Done").click()
    settled(page)
    button(page, "Start the game").click()
    expect(page.get_by_text("Roll 2D6 each for initiative")).to_be_visible()
    [scout] = server.show(page.url.rpartition("/")[2])["state"]["teams"][0]["models"]
    assert scout["datasheet"]["weapons"][0]["name"] == "Carbine"


def test_a_quick_rulings_teams_start_a_game_with_what_was_typed(server, visit):
    page = visit(quick(teams=BIG_TEAMS))
    button(side(page, "Target"), "Type a new profile").click()
    enter(side(page, "Target").get_by_role("textbox", name="Name"), "Zoe")
    aim(page, "Company Veteran #2", "Cultist Fighter #2")
    button(page, "Start a game with these teams").click()
    expect(card(page, "Zoe")).to_be_visible()
    expect(page.get_by_text("The Ashen Company: It has no Leader.")).to_be_visible()
    assert [len(team["models"]) for team in server.show(page.url.rpartition("/")[2])["state"]["teams"]] == [11, 13]
