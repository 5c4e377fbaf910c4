import pytest
from playwright.sync_api import expect

from arbitro.exo import read_scene
from tests.web.gestures import button, enter, faults, open_log, settled, throw
from tests.web.test_frame import tap_twice


def choice(page, name):
    return page.locator(".choice").filter(has_text=name)


def meter(page, ship):
    return page.get_by_role("region", name=ship, exact=True).get_by_role("meter")


def unfold(within, title):
    within.locator("summary").filter(has_text=title).first.click()


def test_a_quick_shot_with_the_gms_own_table_has_a_link(visit, size):
    page = visit("exo", size)
    odds, ruling = page.locator(".card.odds"), page.locator(".card.ruling")
    expect(odds).to_contain_text("64.8%")
    page.get_by_role("radio", name="Long").check()
    expect(odds).to_contain_text("28.3%")

    unfold(page, "Readings")
    unfold(page.locator(".tables"), "Points per GD")
    enter(page.get_by_role("spinbutton", name="Points per GD"), "3")
    expect(odds).to_contain_text("42.5%")
    expect(odds.locator(".notice")).not_to_contain_text("EX-1")
    throw(page, 1, 4, 5)
    expect(ruling).to_contain_text("The armour takes 6, and is down to 0.")
    button(page, "Link to this ruling").click()
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    expect(visit(link, size, lang="es").locator(".card.ruling")).to_contain_text("1 punto interno")


def test_the_other_quick_rulings(visit, size):
    page = visit("exo", size, lang="es", dark=True)
    page.get_by_label("Posición", exact=True).check()
    page.get_by_label("Maniobra", exact=True).first.select_option(label="Ofensiva +1 GD")
    settled(page)
    throw(page, 3, 6, 9)
    throw(page, 4, 8, 8)
    expect(page.locator(".card.ruling")).to_contain_text("convierte 1 en 2 niveles")
    for kind, seen in (
        ("Tirada", "64,8"),
        ("Enfrentada", "Grados de diferencia"),
        ("Huida", "Lo mejor ahora: maniobra ofensiva"),
    ):
        page.get_by_role("radio", name=kind, exact=True).check()
        expect(page.locator(".card.odds")).to_contain_text(seen)
        assert faults(page) == []


def test_two_browsers_play_a_turn(server, visit, size):
    path = f"exo/games/{server.new_game('exo')}"
    gm, player = visit(path, size), visit(path, "phone", lang="es")
    choice(gm, "Nuno: Electronic attack").click()
    throw(player, 3, 4, 5)
    expect(gm.locator(".needs")).to_contain_text("Sabela")
    throw(gm, 9, 9, 8)
    expect(player.get_by_text("Contrabando conoce 1 dato")).to_be_visible()
    button(gm, "Begin the encounter").click()

    unfold(gm, "Skip ahead")
    button(gm, "To Roque").click()
    button(gm, "Declare: Fire").click()
    expect(gm.locator(".up-next")).to_contain_text("Tula declares")
    button(gm, "To Iria").click()
    expect(player.locator(".up-next")).to_contain_text("Declara Iria")
    choice(player, "Posición").click()
    choice(player, "Disparar").click()
    expect(player.locator(".turn")).to_contain_text("2 acciones combinadas: +3")
    button(player, "Declarar").click()

    expect(gm.get_by_role("list", name="Initiative order").get_by_role("listitem")).to_have_count(3)
    choice(gm, "Position → Centinela").click()
    throw(gm, 2, 3, 4)
    throw(gm, 9, 9, 8)
    expect(gm.locator(".option").filter(has_text="Pull away")).to_contain_text("Hits 5.6% · is hit 57.5%")
    gm.locator(".option").filter(has_text="Pull away").click()
    expect(player.get_by_role("img", name="Distancia: Larga")).to_be_visible()
    button(gm, "Let it go").click()

    expect(choice(gm, "Fire → Lechuza (Martillo)")).to_contain_text("57.5%")
    button(gm, "Adjust: Fire → Lechuza (Martillo)").click()
    gm.get_by_label("Location", exact=True).select_option(label="Engines")
    expect(gm.get_by_role("dialog")).to_contain_text("3.5%")
    assert faults(gm) == []
    button(gm, "Do it").click()
    throw(gm, 1, 2, 3)
    expect(meter(player, "Lechuza")).to_have_attribute("aria-valuenow", "11")
    button(player, "Deshacer").click()
    expect(meter(gm, "Lechuza")).to_have_attribute("aria-valuenow", "16")
    button(gm, "Redo").click()
    button(gm, "End the turn").click()
    expect(player.get_by_role("heading", name="Asalto 2: declaraciones")).to_be_visible()


def test_the_gm_corrects_and_anyone_acts_out_of_plan(server, visit, size):
    id = server.new_game("exo", actions=[{"do": "begin"}, {"do": "pass", "everyone": True}])
    page = visit(f"exo/games/{id}", size)
    dialog = page.get_by_role("dialog")

    def save(told):
        expect(dialog).to_contain_text(told)
        assert faults(page) == []
        button(dialog, "Save").click()
        settled(page)

    button(page, "Correct Lechuza").click()
    enter(dialog.get_by_role("spinbutton", name="Armour left"), "3")
    save("16 → 3")
    choice(page, "Iria").click()
    dialog.get_by_label("Sheet").check()
    enter(dialog.get_by_role("spinbutton", name="Wounds"), "4")
    dialog.get_by_label("Place", exact=True).select_option(label="Cargo 2")
    button(dialog, "Remove Run").click()
    save("cabin 1 → cargo 2")
    button(page, "Correct the position of Lechuza and Centinela").click()
    dialog.get_by_label("Short").check()
    save("short distance")
    button(page, "Scene and tables").click()
    dialog.get_by_label("Debris").check()
    unfold(dialog, "GD from a helper")
    button(dialog.locator("details[open]"), "These match my manual").click()
    save("GD from a helper")
    button(page, "Add a character").click()
    save("The GM adds Character 1")

    button(page, "Chance of escape").click()
    expect(dialog).to_contain_text("Escapes within 5 turns")
    button(dialog, "Close").click()
    choice(page, "Odón").click()
    unfold(dialog, "Reroute power")
    choice(dialog, "raise engines, lower armour").click()
    throw(page, 2, 3, 4)
    expect(page.get_by_role("list", name="Power").first.get_by_role("img", name="Raised")).to_be_visible()
    expect(open_log(page)).to_contain_text("Power (engines): raised.")

    state = server.show(id)["state"]
    iria = state["crew"][0]
    assert (iria["wounds"], iria["post"], "run" in iria["skills"], len(state["crew"])) == (4, None, False, 11)
    assert (state["ships"][0]["armour_left"], state["tables"]["help"]["fumble"]) == (3, 1)


def test_a_ram_shows_the_damage_to_both_ships(server, visit):
    scene = read_scene("customs") | {"distance": "zero", "approach": False}
    id = server.new_game("exo", scene, [{"do": "pass", "until": "Iria"}, {"do": "declare", "actions": ["ram"]}])
    page = visit(f"exo/games/{id}", "phone")
    button(page, "Adjust: Ram → Centinela").click()
    expect(page.get_by_role("dialog")).to_contain_text("Own internal points")
    unfold(page.get_by_role("dialog"), "Damage")
    expect(page.get_by_role("dialog").get_by_text("Own damage")).to_be_visible()


def test_a_gm_writes_a_scene(server, visit, size):
    page = visit("exo/new", size)
    choice(page, "Run for a planet").click()
    ship = page.get_by_role("region", name="Vencejo")
    unfold(ship, "Ship sheet")
    button(ship, "Add a weapon").click()
    button(ship, "Add a character").click()
    unfold(ship, "Character 1")
    ship.get_by_label("Add a skill").last.select_option(label="Weapons Operator")
    enter(ship.get_by_label("Name", exact=True).first, "<script>Ave")
    assert faults(page) == []
    button(page, "Start the game").click()
    expect(page.locator(".frame").get_by_role("heading", name="<script>Ave")).to_be_visible()
    state = server.show(page.url.rpartition("/")[2])["state"]
    assert (state["ships"][0]["weapons"][0]["name"], state["pairs"][0]["advantage"]) == ("Weapon 1", -1)
    assert state["crew"][4]["skills"] == {"weapons_operator": 15}


def test_a_scene_file_is_opened_and_simulated(visit):
    page = visit("exo/new")
    ships = "".join(
        f"- {{name: {name}, side: {name}, armour: 1, manoeuvre: 1, points: {{cabina: 1, estructura: 1}}}}\n"
        for name in ("Ñu", "Yak")
    )
    file = {"name": "escena.yaml", "mimeType": "text/plain"}
    drop = page.get_by_label("Open a scene file")
    drop.set_input_files(file | {"buffer": f"distance: muy larga\nships:\n{ships}".encode("cp1252")})
    expect(page.get_by_role("heading", name="Ñu")).to_be_visible()
    button(page, "Simulate").click()
    expect(page.get_by_role("group", name="Estimate")).to_contain_text("99.2% to 100.0%")


def test_three_ships_against_two_fit_a_phone(server, visit):
    page = visit(f"exo/games/{server.new_game('exo', read_scene('fleet'))}", "phone", lang="es")
    expect(page.locator(".pair")).to_have_count(6)


def test_a_long_choice_on_a_phone_starts_at_its_question(server, visit):
    won = {"do": "position", "who": "Alba", "dice": {"check": [1, 1, 1], "against": [10, 10, 9]}}
    id = server.new_game("exo", read_scene("planet"), [{"do": "pass", "everyone": True}, won])
    page = visit(f"exo/games/{id}", "phone", lang="es")
    expect(page.locator(".needs > p")).to_be_in_viewport(ratio=1)
    expect(page.locator(".needs .option").first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("kind", ["Shot", "Position", "Check", "Opposed", "Escape"])
def test_a_quick_rulings_chance_is_on_the_first_screen(visit, kind):
    page = visit("exo", "phone")
    page.get_by_role("radio", name=kind, exact=True).check()
    settled(page)
    lead = page.locator(".glance:not([hidden]) > b").or_(page.locator(".odds :is(.chance, .bar) > b").first).last
    expect(lead).to_be_in_viewport(ratio=1)
    if kind == "Position":
        expect(page.locator(".glance")).to_contain_text("A wins a level or more")


def edit_table(page, table, entry, value):
    unfold(page.locator(".tables"), table)
    enter(page.locator(".tables details[open]").last.get_by_label(entry, exact=True), value)
    settled(page)


def test_remembered_tables_apply_by_themselves_and_one_edit_adds_to_them(server, visit):
    page = visit("exo", "phone")
    unfold(page, "Readings")
    edit_table(page, "Points per GD", "Points per GD", "3")
    page.goto(f"{server.url}/#/exo/games/{server.new_game('exo')}")
    button(page, "Scene and tables").click()
    expect(page.get_by_role("dialog")).to_contain_text("Your tables are not in use here.")
    edit_table(page, "GD from a helper", "Fumble", "2")
    page.wait_for_function("() => localStorage['arbitro.exo-tables'].includes('fumble')")

    page.goto(f"{server.url}/#/exo/new")
    expect(page.get_by_text("Your tables apply: 2 values.")).to_be_visible()
    choice(page, "Debris field").click()
    button(page, "Start the game").click()
    expect(page.locator(".turn")).to_be_visible()
    tables = server.show(page.url.rpartition("/")[2])["state"]["tables"]
    assert tables == {"check": {"gd_points": 3}, "help": {"fumble": 2}}

    another = page.context.new_page()
    another.goto(f"{server.url}/#/exo")
    expect(another.get_by_text("Your tables apply: 2 values.")).to_be_in_viewport()
    another.get_by_role("radio", name="Long").check()
    expect(another.locator(".card.odds")).to_contain_text("42.5%")
    button(another, "Set aside").click()
    expect(another.locator(".card.odds")).to_contain_text("28.3%")
    button(another, "Use my tables").click()
    expect(another.locator(".card.odds")).to_contain_text("42.5%")


def test_replaced_tables_are_not_marked_as_stand_ins(server, visit):
    damage = {"type_0": "d-", "type_1": "d+", "type_2": "2d+", "type_3": "3d+", "type_4": "d+", "type_4_parts": "d-"}
    scene = read_scene("customs") | {"approach": False, "tables": {"damage": damage}}
    shot = {"do": "fire", "who": "Tula", "dice": {"check": [1, 1, 2]}}
    page = visit(f"exo/games/{server.new_game('exo', scene, [{'do': 'pass', 'everyone': True}, shot])}")
    links = page.locator(".log .steps .rule-link")
    expect(links.filter(has_text="EX-30")).to_have_css("border-top-style", "solid")
    expect(links.filter(has_text="EX-6")).to_have_css("border-top-style", "dotted")
    button(page, "Scene and tables").click()
    unfold(page.get_by_role("dialog"), "Readings")
    listed = page.get_by_role("dialog").locator("p > .rule-link")
    expect(listed.filter(has_text="EX-6")).to_have_count(1)
    expect(listed.filter(has_text="EX-30")).to_have_count(0)


def test_a_correction_sends_only_what_was_touched_and_outlasts_a_reload(server, visit):
    id = server.new_game("exo", actions=[{"do": "begin"}, {"do": "correct", "set": {"turn": 6}}])
    page = visit(f"exo/games/{id}", "phone")
    dialog = page.get_by_role("dialog")

    def save():
        settled(page)
        button(dialog, "Save").click()
        expect(dialog).to_have_count(0)
        return server.api.get(f"/games/{id}/log").json()["entries"][-1]["action"]

    button(page, "Correct Lechuza").click()
    enter(dialog.get_by_role("spinbutton", name="Engines").first, "2")
    server.act(id, {"do": "correct", "ship": "Lechuza", "set": {"left": {"structure": 4}}})
    page.reload()
    expect(dialog.get_by_role("spinbutton", name="Structure").first).to_have_value("4")
    unfold(dialog, "Power")
    dialog.get_by_role("group", name="Raised").get_by_label("Engines").check()
    unfold(dialog, "Ship sheet")
    enter(dialog.get_by_role("spinbutton", name="Cabin").last, "5")
    enter(dialog.get_by_role("spinbutton", name="Cargo").last, "5")
    dialog.get_by_label("Side").fill("Piratas")
    touched = {"left": {"engines": 2}, "power": {"raised": ["engines"]}, "points": {"cabin": 5, "cargo": 5}}
    assert save()["set"] == touched | {"side": "Piratas"}
    state = server.show(id)["state"]
    ship = state["ships"][0]
    assert ship["left"] == {"cabin": 5, "structure": 4, "weapons": 2, "cargo": 5, "engines": 2}
    assert (ship["power"]["since"], ship["posts"]["medic"], state["crew"][0]["side"]) == (6, "cabin 5", "Piratas")

    button(page, "Correct the position of Lechuza and Centinela").click()
    dialog.get_by_label("Short").check()
    assert save()["position"] == {"ship": "Centinela", "against": "Lechuza", "distance": "short"}


def test_a_refused_correction_stays_open(server, visit):
    page = visit(f"exo/games/{server.new_game('exo')}", "phone", tolerated=["400", "422"])
    dialog = page.get_by_role("dialog")
    button(page, "Correct Lechuza").click()
    unfold(dialog, "Ship sheet")
    enter(dialog.get_by_label("Side"), "Aduanas")
    button(dialog, "Save").click()
    settled(page)
    expect(dialog.get_by_role("alert").first).to_be_visible()
    expect(dialog.get_by_label("Side")).to_have_value("Aduanas")


def retype(field, text):
    """Key by key, so that it passes through every shorter name."""
    field.select_text()
    field.press("Backspace")
    field.press_sequentially(text)
    field.blur()


def test_names_are_taken_whole_and_keep_what_refers_to_them(server, visit):
    page = visit("exo/new", "phone")
    button(page, "Another").click()
    condition = page.get_by_role("region", name="Scene").get_by_label("Name")
    retype(condition, "planetoide")
    retype(condition, "planet")
    expect(condition).to_have_value("planetoide")
    expect(page.get_by_role("alert")).to_contain_text("already in use")

    ship = page.locator(".columns > .card").nth(1)
    unfold(ship, "Ship sheet")
    for name in ("", "Lechuza", "Lechuza II"):
        retype(ship.get_by_label("Name", exact=True).first, name)
    button(page, "Start the game").click()
    expect(page.locator(".turn")).to_be_visible()
    state = server.show(page.url.rpartition("/")[2])["state"]
    assert [(each["name"], each["atmosphere"]) for each in state["conditions"]] == [("planetoide", False)]
    assert (state["pairs"][0]["ships"], state["pairs"][0]["advantage"]) == (["Lechuza", "Lechuza II"], -1)


def test_a_blank_setup_outlasts_a_scene_tile_and_a_reload(server, visit):
    page = visit("exo/new", "phone")
    button(page, "Start blank").click()
    expect(page.get_by_text("needs two ships")).to_be_visible()
    for _ in range(2):
        button(page, "Add a ship").click()
    choice(page, "Debris field").click()
    expect(page.get_by_role("heading", name="Ship 2")).to_have_count(0)
    page.locator(".undo-redo > button").first.click()
    page.reload()
    button(page, "Start the game").click()
    expect(page.locator(".turn")).to_be_visible()
    ships = server.show(page.url.rpartition("/")[2])["state"]["ships"]
    assert [(each["name"], each["side"]) for each in ships] == [("Ship 1", "Side 1"), ("Ship 2", "Side 2")]


def test_a_double_tap_on_remove_removes_one(visit):
    page = visit("exo/new", "phone")
    ship = page.get_by_role("region", name="Lechuza")
    unfold(ship, "Ship sheet")
    tap_twice(page, button(ship, "Remove Aguijón"), 0.3)
    expect(button(ship, "Remove Aguijón")).to_have_count(0)
    expect(button(ship, "Remove Espolón")).to_be_visible()


def test_a_move_goes_to_a_place_or_to_a_post_but_never_asks_for_both(server, visit):
    before = [{"do": "begin"}, {"do": "pass", "until": "Iria"}, {"do": "declare", "actions": ["move"]}]
    id = server.new_game("exo", actions=before)
    page = visit(f"exo/games/{id}", "phone")
    button(page, "Adjust: Move (cargo 1)").click()
    page.get_by_label("Or to a post").select_option(label="Navigator")
    button(page, "Do it").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert server.show(id)["state"]["crew"][0]["post"] == "navigator"
