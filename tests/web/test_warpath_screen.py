import re

from playwright.sync_api import expect

from tests.warpath.tables import blue, box, red, table
from tests.warpath.test_armies import CATALOGUE
from tests.web.gestures import button, drag, enter, on_board, open_log, settled, tap, tell


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settled(page)


def pick(page, name):
    page.locator(".roster .entry", has_text=name).click()
    settled(page)


def confirm(page, name):
    settled(page)
    button(page.locator(".picked"), name).click()
    expect(page.locator(".picked")).to_have_count(0)
    settled(page)


def unit(server, id, name):
    return next(each for each in server.show(id)["state"]["table"]["units"] if each["name"] == name)


def test_dragging_a_unit_shows_its_routes_and_their_cost(visit, size):
    page = visit("warpath", size)
    drag(page, (14, 10), (14, 12), (14, 14))
    expect(page.locator(".meter")).to_contain_text(re.compile(r"Cost(3\.9\d?|4|4\.0\d)″ of 5″"))
    expect(page.locator(".route")).to_have_count(6)
    expect(page.locator(".area")).to_have_count(2)
    settled(page)
    cost = page.locator(".meter").inner_text()

    button(page, "Link to this ruling").click()
    again = visit(page.locator("dialog input").input_value(), size)
    expect(again.locator(".meter")).to_have_text(cost, use_inner_text=True)
    confirm(again, "Move")
    expect(button(again, "Undo the last edit")).to_be_enabled()


def test_one_model_dragged_away_breaks_the_formation(visit, size):
    page = visit("warpath", size)
    pick(page, "Alfa")
    page.get_by_label("Model by model").check()
    drag(page, (12.5, 10), (11, 11), (9.5, 12))
    expect(page.locator(".orders")).to_contain_text("the chain breaks")
    expect(page.locator(".broken")).to_have_count(1)
    expect(page.locator(".cost")).to_have_text(re.compile(r"3\.\d+″"))
    expect(button(page.locator(".picked"), "Move")).to_be_disabled()


def test_a_charge_at_another_floor_in_spanish(visit, size):
    page = visit("warpath", size, lang="es")
    pick(page, "Bravo")
    choose(page, "Cargar")
    expect(page.locator(".area.charge")).to_be_visible()
    expect(page.locator(".targets li", has_text="Orca")).to_contain_text("incluso en línea recta")
    tap(page, 27, 16.5)
    expect(page.locator(".orders .notice")).to_contain_text("5 en contacto · −1")
    confirm(page, "Cargad")

    pick(page, "Cobra")
    choose(page, "Bajas")
    enter(page.get_by_role("spinbutton", name="Bajas"), "3")
    expect(page.locator(".orders")).to_contain_text("Bravo ocupa el lugar de Cobra")
    confirm(page, "Aplicar")
    expect(page.locator(".roster .entry", has_text="Bravo")).to_contain_text("Piso 1")


def test_laying_a_table_and_going_into_its_building(visit, size):
    page = visit("warpath", size)
    choose(page, "Lay the table")
    button(page, "Clear the table").click()
    choose(page, "+ Terrain")
    page.get_by_label("Kind").select_option(label="building")
    drag(page, (10, 10), (13, 13), (16, 16))
    page.get_by_label("Tap its walls").check()
    tap(page, 13, 10.2)
    expect(page.locator("circle.opening")).to_have_count(1)

    choose(page, "+ Unit")
    tap(page, 13, 12)
    expect(page.get_by_role("alert")).to_contain_text('overlaps "Building 1"')
    drag(page, (13, 12), (13, 9), (13, 7))
    enter(page.get_by_label("Name"), "<script>alert(1)</script>")
    expect(page.get_by_role("alert")).to_have_count(0)

    choose(page, "Give orders")
    pick(page, "<script>alert(1)</script>")
    tap(page, 13, 13)
    confirm(page, "Go in")
    expect(page.locator(".roster .entry")).to_contain_text("Building 1")


def test_a_keyboard_moves_a_unit(visit):
    page = visit("warpath")
    button(page, "Atlas, on the table").focus()
    page.keyboard.press("Shift+ArrowUp")
    expect(page.locator(".meter")).to_contain_text("2.5″ of 8″")


def test_two_phones_share_a_battle(server, visit, size):
    id = server.new_game("warpath")
    mine, yours = visit(f"warpath/games/{id}", size), visit(f"warpath/games/{id}", "phone", lang="es")
    pick(mine, "Alfa")
    choose(mine, "Charge")
    mine.locator(".targets .entry", has_text="Hidra").click()
    settled(mine)
    button(mine.locator(".picked"), "Charge").click()
    expect(button(mine, "Roll the dice")).to_be_enabled()
    button(mine, "Put it down").click()
    expect(yours.locator(".roster .entry", has_text="Alfa")).to_contain_text("ha cargado, no puede disparar")
    assert unit(server, id, "Hidra")["suppression"] == 0

    pick(mine, "Delta")
    button(mine, "Enter Silo").click()
    confirm(mine, "Go in")
    expect(yours.locator(".roster .entry", has_text="Delta")).to_contain_text("Silo")
    pick(yours, "Kraken")
    choose(yours, "Disparar")
    button(yours.locator(".orders"), "Bravo").click()
    yours.get_by_label("Anotar las bajas a mano").check()
    enter(yours.get_by_role("spinbutton", name="Bajas"), "2")
    confirm(yours, "Disparar")
    expect(mine.locator(".roster .entry", has_text="Bravo")).to_contain_text("×3")

    tap(yours, 5.5, 8)
    yours.get_by_label("Ha sido destruido").check()
    enter(yours.get_by_role("spinbutton", name="Bajas de Delta"), "1")
    confirm(yours, "Derribar")
    expect(mine.locator(".terrain.building")).to_have_count(0)
    assert (len(unit(server, id, "Delta")["models"]), unit(server, id, "Delta")["suppression"]) == (3, 1)
    button(mine, "Undo").click()
    expect(yours.locator(".terrain.building")).to_have_count(1)


def test_climbing_and_correcting_by_hand(server, visit, size):
    id = server.new_game("warpath")
    page = visit(f"warpath/games/{id}", size)
    pick(page, "Cobra")
    choose(page, "Double")
    choose(page, "Ground")
    expect(page.locator(".meter")).to_contain_text("6″ of 10″")
    confirm(page, "Move")
    assert unit(server, id, "Cobra")["floor"] == 0

    button(page, "Correct by hand").click()
    drag(page, (28, 26), (30, 26), (32, 26))
    page.get_by_label("Cobra may act again").check()
    button(page, "Save").click()
    expect(open_log(page)).to_contain_text("By hand, for Kraken")
    assert server.show(id)["state"]["activated"] == {}


def game_on(server, visit, *things, **fields):
    id = server.new_game("warpath", {"game": "warpath", "table": table(*things, **fields)})
    return id, visit(f"warpath/games/{id}", "phone")


def test_a_wall_is_named_and_a_move_that_stops_short_says_so(server, visit):
    wall = box("obstacle", 13, 0, 13.2, 26, name="Long wall")
    _, page = game_on(server, visit, wall, red((10, 10)), blue((18, 6)), size=[36, 30])
    pick(page, "A")
    choose(page, "Double")
    tap(page, 16, 11)
    page.evaluate("scrollTo(0, 0)")
    warning = page.locator(".orders .notice.warning")
    expect(warning).to_contain_text(re.compile('WP-14.*"Long wall".*its leader stops at'))
    first = warning.locator("li").first.bounding_box()
    assert first["y"] + first["height"] <= page.locator(".dock").bounding_box()["y"]
    expect(button(page, "Stop short")).to_be_enabled()
    expect(page.locator(".picked .primary")).to_have_count(0)

    choose(page, "Charge")
    page.locator(".targets .entry", has_text="Long wall").click()
    expect(page.locator(".orders > .steps")).to_contain_text(re.compile('WP-14.*"Long wall"'))


def test_a_unit_sent_upstairs_ends_there_or_is_refused(server, visit):
    id, page = game_on(
        server, visit, box("ruin", 12, 5, 30, 15, floors=[3]), red((10, 10)), blue((5, 25)), size=[36, 30]
    )
    pick(page, "A")
    tap(page, 20, 10)
    choose(page, "Floor 1")
    expect(page.locator(".orders")).to_contain_text("more than the 5″ allowed")
    expect(button(page.locator(".picked"), "Move")).to_be_disabled()
    choose(page, "Double")
    confirm(page, "Stop short")
    assert unit(server, id, "A")["floor"] == 1


def test_on_a_large_table_a_tap_near_the_unit_moves_it(server, visit):
    _, page = game_on(server, visit, red((30, 24), (31.2, 24)), blue((60, 40)))
    pick(page, "A")
    page.touchscreen.tap(*on_board(page, 32.5, 24))
    expect(page.locator(".meter")).to_contain_text(re.compile(r"2\.\d+″ of 5″"))


def test_colours_and_a_charges_penalty_outlast_a_loss_and_a_reload(server, visit):
    charge, loss = (
        {"do": "charge", "unit": "Bravo", "target": "Cobra"},
        {"do": "casualties", "unit": "Alfa", "count": 6},
    )
    setup = server.example("warpath")["setup"]
    setup["table"]["units"].insert(1, setup["table"]["units"].pop())
    page = visit(f"warpath/games/{server.new_game('warpath', setup, [charge, loss])}", "phone")
    expect(page.locator(".entry.side-0", has_text="Bravo")).to_contain_text("−1 in the melee")
    expect(page.locator(".entry.side-1", has_text="Kraken")).to_be_visible()


def test_a_quick_charge_keeps_its_penalty_and_its_table_starts_a_game(visit):
    page = visit("warpath", "phone")
    pick(page, "Bravo")
    choose(page, "Charge")
    page.locator(".targets .entry", has_text="Cobra").click()
    settled(page)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".orders .notice", has_text="−1")).to_be_in_viewport(ratio=1)
    confirm(page, "Charge")
    page.reload()
    expect(page.locator(".roster .entry", has_text="Bravo")).to_contain_text("−1 in the melee")
    choose(page, "Lay the table")
    pick(page, "Delta")
    button(page, "Remove").click()
    button(page, "Start a game from this").click()
    expect(button(page, "End the turn")).to_be_visible()
    expect(page.locator(".roster .entry")).to_have_count(7)


def test_losses_that_both_players_entered_are_taken_once(server, visit):
    id = server.new_game("warpath")
    mine, yours = visit(f"warpath/games/{id}", "phone"), visit(f"warpath/games/{id}", "phone")
    for page in mine, yours:
        pick(page, "Hidra")
        choose(page, "Losses")
        enter(page.get_by_role("spinbutton", name="Casualties"), "2")
        settled(page)
    button(mine, "Apply").dblclick()
    expect(yours.locator(".orders")).to_contain_text("Hidra has just changed, and has 4 models")
    expect(button(yours, "Apply")).to_have_count(0)
    settled(mine)
    assert (len(unit(server, id, "Hidra")["models"]), server.show(id)["actions"]) == (4, 1)


def test_a_correction_keeps_what_the_other_phone_did_meanwhile(server, visit):
    id = server.new_game("warpath")
    page = visit(f"warpath/games/{id}", "phone")
    button(page, "Correct by hand").click()
    pick(page, "Hidra")
    enter(page.get_by_label("Name"), "Naga")
    enter(page.get_by_role("spinbutton", name="Speed"), "7,5")
    pick(page, "Orca")
    button(page, "Remove").click()
    drag(page, (32, 11.65), (32, 10), (32, 8))
    choose(page, "+ Unit")
    tap(page, 32, 4)

    server.act(id, {"do": "casualties", "unit": "Hidra", "count": 2})
    server.act(id, {"do": "move", "unit": "Alfa", "to": [12, 10]})
    server.act(id, {"do": "collapse", "building": "Silo"})
    expect(page.locator(".roster .entry", has_text="Naga")).to_contain_text("×4")
    page.reload()
    button(page, "Save").click()
    expect(button(page, "End the turn")).to_be_visible()
    state, naga = server.show(id)["state"], unit(server, id, "Naga")
    assert (len(naga["models"]), naga["speed"], unit(server, id, "Alfa")["models"][0]) == (4, 7.5, [12, 10])
    assert [each["name"] for each in state["table"]["units"]][4:] == ["Naga", "Cobra", "Kraken", "Unit 1"]
    silo, _, wall = state["table"]["terrain"][3:6]
    assert (silo["kind"], wall["polygon"][0][1] < 9, list(state["activated"])) == ("difficult", True, ["Alfa"])


def test_a_unit_in_hand_stays_in_hand_and_keeps_its_losses(server, visit):
    id = server.new_game("warpath")
    page = visit(f"warpath/games/{id}", "phone")
    button(page, "Correct by hand").click()
    drag(page, (14, 18), (14, 20), (14, 22))
    server.act(id, {"do": "casualties", "unit": "Alfa", "count": 6})
    server.act(id, {"do": "casualties", "unit": "Hidra", "count": 2})
    expect(page.locator(".roster .entry", has_text="Hidra")).to_contain_text("×4")
    expect(page.get_by_label("Name")).to_have_value("Hidra")
    button(page, "Save").click()
    expect(button(page, "End the turn")).to_be_visible()
    assert [round(y) >= 21 for _, y in unit(server, id, "Hidra")["models"]] == [True] * 4


def test_a_refused_correction_stays_open(server, visit):
    page = visit(f"warpath/games/{server.new_game('warpath')}", "phone", tolerated=["422"])
    button(page, "Correct by hand").click()
    pick(page, "Hidra")
    enter(page.get_by_label("Name"), "Alfa")
    expect(page.locator(".field .fault")).to_contain_text('"Alfa" is used twice')
    button(page, "Save").click()
    expect(page.locator(".dock")).to_contain_text("is used twice")
    expect(page.get_by_label("Name")).to_have_value("Alfa")


def test_a_blank_setup_is_undone_edit_by_edit_and_kept(visit):
    page = visit("warpath/new", "phone", tolerated=["422"])
    button(page, "Start blank").click()
    choose(page, "+ Terrain")
    drag(page, (10, 10), (20, 20), (30, 30))
    choose(page, "+ Terrain")
    choose(page, "Freehand")
    drag(page, (40, 10), (60, 30), (60, 10), (40, 30))
    button(page, "Put it down").click()
    expect(page.get_by_role("alert")).to_contain_text("Outline:")
    expect(page.locator("main")).not_to_contain_text("terrain.1")
    expect(button(page, "Go to: difficult ground")).to_be_visible()
    button(page, "Undo the last edit").click()
    expect(page.locator(".terrain")).to_have_count(1)
    page.reload()
    expect(page.locator(".terrain")).to_have_count(1)


def test_the_quick_editor_undoes_one_edit_at_a_time(visit):
    page = visit("warpath", "phone")
    choose(page, "Lay the table")
    for name in "Delta", "Orca":
        pick(page, name)
        button(page, "Remove").click()
    button(page, "Undo the last edit").click()
    expect(page.locator(".roster .entry")).to_have_count(7)


def test_a_game_with_no_map_takes_units_from_a_file_and_asks_for_distances(visit):
    page = visit("warpath/new", "phone")
    choose(page, "No map")
    file = {"name": "pickets.cat", "mimeType": "text/xml", "buffer": CATALOGUE.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_label("Pickets", exact=True).select_option(label="Picket Section")
    expect(page.locator(".orders")).to_contain_text("10 is a guess")
    expect(page.get_by_text("✓ Picket Section ×10")).to_be_visible()
    page.get_by_label("Pickets", exact=True).select_option(label="Hounds (7)")
    page.get_by_label("Side", exact=True).select_option(label="Side 2")
    settled(page)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".turn")).to_be_visible()
    pick(page, "Picket")
    button(page, "Move 6″").click()
    button(page, "≤ 24″").click()
    expect(page.locator(".handfuls")).to_contain_text("dice: 18 · hit 4+ · damage 4+")
    button(page, "Roll the dice").click()
    tell(page, 6, 4)
    button(page, "Suppressed").click()
    expect(page.locator(".roster .entry", has_text="Hounds")).to_contain_text("×3✱1")


def test_the_ruler_and_typed_sizes_and_a_volley_on_the_map(server, visit):
    armed = {"hit": 4, "weapons": [{"name": "Rifle", "range": 24}]}
    things = (
        red((10, 10), **armed),
        blue((20, 10)),
        blue((30, 25), name="C"),
        box("difficult", 2, 20, 6, 24, name="Wood"),
    )
    id, page = game_on(server, visit, *things, size=[36, 30])
    button(page, "Ruler").click()
    tap(page, 10, 10)
    tap(page, 20, 10)
    expect(page.locator(".stage")).to_contain_text("From A to B: 9″.")
    button(page, "Ruler").click()
    page.locator(".roster .entry").first.click()
    choose(page, "Shoot")
    button(page.locator(".orders"), "B").click()
    button(page, "Roll the dice").click()
    tell(page, 1, 1)
    expect(page.locator(".roster .entry")).to_have_count(2)
    button(page, "Correct by hand").click()
    tap(page, 4, 22)
    enter(page.get_by_role("spinbutton", name="Across"), "6")
    enter(page.get_by_role("spinbutton", name="Inches from the left"), "10")
    button(page, "Save").click()
    expect(button(page, "Correct by hand")).to_be_visible()
    assert server.show(id)["state"]["table"]["terrain"][0]["polygon"] == [[7, 20], [13, 20], [13, 24], [7, 24]]


def test_a_quick_volley_has_its_odds_and_takes_the_players_stand_ins(visit):
    page = visit("warpath", "phone")
    choose(page, "Dice")
    page.get_by_label("Target in cover").check()
    expect(page.locator(".ruling")).to_contain_text("hits on 5+")
    page.get_by_text("Readings and stand-in").click()
    enter(page.get_by_role("spinbutton", name="Modifier for cover"), "-2")
    expect(page.locator(".ruling")).to_contain_text("hits on 6+")
    tell(page, 2, 1)
    expect(page.locator(".ruling")).to_contain_text("The target loses 1 model")


def test_on_a_map_each_army_has_its_own_side(visit):
    page = visit("warpath/new", "phone")
    button(page, "Start blank").click()
    choose(page, "+ Unit")
    page.get_by_text("From an army file").click()
    texts = {name: CATALOGUE.replace('name="Pickets"', f'name="{name}"') for name in ("Pickets", "Rovers")}
    files = [{"name": f"{name}.cat", "mimeType": "text/xml", "buffer": text.encode()} for name, text in texts.items()]
    page.locator("input[type=file]").set_input_files(files)
    for army, y in ("Pickets", 10), ("Rovers", 36):
        choose(page, "+ Unit")
        page.get_by_role("combobox", name=army, exact=True).select_option(label="Picket Section")
        tap(page, 20, y)
    expect(page.locator("h3:has(+ .roster)")).to_have_text(list(texts))


def test_a_unit_stays_in_hand_to_shoot_and_its_controls_fit_a_phone(server, visit):
    armed = {"hit": 4, "weapons": [{"name": "Rifle", "range": 24}]}
    id = server.new_game("warpath", {"table": table(red((10, 10), **armed), blue((30, 10)))})
    page = visit(f"warpath/games/{id}", "phone", lang="es")
    tap(page, 10, 10)
    assert page.locator(".orders .segmented").first.evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")
    tap(page, 10, 14)
    page.locator(".orders .primary").click()
    button(page.locator(".orders"), "B").click()
    expect(page.locator(".chance")).to_contain_text("16,7")
    page.evaluate("scrollTo(0, 0)")
    box = button(page, "Tirar los dados").bounding_box()
    assert box["y"] + box["height"] <= page.locator(".dock").bounding_box()["y"]


def test_with_no_map_a_transport_is_boarded_without_typing(server, visit):
    units = [{"name": "A", "models": 4}, {"name": "T", "models": 1, "kind": "armour", "capacity": 5}]
    units = [each | {"side": "red"} for each in units] + [{"name": "B", "side": "blue", "models": 1}]
    id = server.new_game("warpath", {"table": {"map": False, "units": units}})
    page = visit(f"warpath/games/{id}", "phone")
    page.locator(".roster .entry").first.click()
    for name in "Enter T", "≤ 7″", "Go in":
        button(page, name).click()
    expect(page.locator(".roster .entry").first).to_contain_text("went in")
