import re

import pytest
from playwright.sync_api import expect

from tests.web.gestures import button, drag, enter, faults, open_log, settled, tap

# The browser logs each reply that reports a bad field.
REFUSED = ("Failed to load resource",)


def tab(page, name):
    if not page.get_by_role("radio", name=name, exact=True).count():
        page.get_by_role("radio", name=re.compile("^Mover?$")).check()
    page.get_by_role("radio", name=name, exact=True).check()
    settled(page)


def press(page, *names):
    for name in names:
        button(page, name).click()
        settled(page)


def fill(page, name, value):
    enter(page.get_by_role("spinbutton", name=name, exact=True).first, str(value))
    page.keyboard.press("Enter")
    settled(page)


def expect_left(page, text):
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuetext", text)


def entry(page, name):
    return page.locator(".entry", has_text=name)


def test_tapping_manoeuvres_turns_each_model_and_drains_the_allowance(visit, size):
    page = visit("whfb", size)
    tab(page, "Orders")
    press(page, "Knights", "Turn right")
    expect_left(page, "13.5 cm of 18 cm")
    expect(page.locator('.moving > [transform$="rotate(-90)"]')).to_have_count(8)
    press(page, "Drop rank", "Drop rank")
    expect(page.get_by_role("alert")).to_contain_text("needs 22.5 cm, has 18 cm")
    press(page, "Instead: reform to face 90° with a frontage of 4")
    expect(page.locator(".outcome")).to_contain_text("Cannot shoot")
    press(page, "Clear", "Wheel left", "Wheel left", "Advance")
    expect(page.locator(".orders")).to_contain_text("advance 12.76 cm")
    fill(page, "Distance", 2.76)
    expect_left(page, "10 cm of 18 cm")
    page.wait_for_timeout(500)
    expect_left(visit(page.url, size, lang="es"), "10 cm de 18 cm")


def test_dragging_the_ghost_gives_a_plan(visit, size):
    page = visit("whfb", size)
    tab(page, "Goal")
    expect(page.locator(".reach")).to_be_visible()
    drag(page, (0, 5), (0, 7), (0, 12))
    expect(page.get_by_text("the plan takes 2 turns")).to_be_visible()
    tap(page, 0, -12)
    expect(page.get_by_role("status").filter(has_text="The cheapest way: turn about")).to_be_visible()
    assert faults(page) == []
    page.get_by_label("March", exact=True).check()
    expect(page.get_by_text("No march gets there")).to_be_visible()
    settled(page)
    press(page, "Use this plan")
    expect(page.locator(".orders > li")).to_have_count(2)
    expect_left(page, "3.5 cm of 10 cm")


def test_the_comparison_in_spanish(visit, size):
    page = visit("whfb", size, lang="es", dark=True)
    tab(page, "Comparar")
    ways = page.locator("button.way")
    expect(ways).to_have_text([re.compile(each) for each in ("7,5 cm.*4×5", "2,5 cm.*5×4", "WH-1", "4,29 cm", "0 cm")])
    ways.nth(1).click()
    expect_left(page, "2,5 cm de 10 cm")


def test_a_quick_ruling_on_a_table(visit, size):
    page = visit("whfb", size)
    tab(page, "Table")
    press(page, "Set out a table", "Unit")
    enter(page.get_by_label("Name"), "<script>")
    expect(page.locator(".board-label", has_text="<script>")).to_be_visible()
    expect(page.locator(".misplaced")).to_have_count(0)
    drag(page, (96, 47), (50, 47), (40, 47))
    tab(page, "Orders")
    press(page, "March")
    expect(page.get_by_role("alert")).to_contain_text("WH-8")
    press(page, "March", "Advance")
    expect(page.get_by_text("no further, because of the impassable terrain")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Advance")
    expect(page.get_by_role("alert")).to_contain_text("runs into the impassable terrain")


def test_two_phones_share_a_game(server, visit, size):
    path = f"whfb/games/{server.new_game('whfb')}"
    mine, yours = visit(path, size), visit(path, "phone", lang="es")
    entry(mine, "Lanceros").click()
    press(mine, "March", "Advance")
    assert faults(mine) == []
    press(mine, "Make this move")
    expect(entry(yours, "Lanceros")).to_contain_text("ha marchado")
    entry(mine, "Lanceros").click()
    expect(button(mine, "Shoot")).to_be_disabled()

    button(mine, "Arqueros, on the table").click()
    tab(mine, "Goal")
    press(mine, "Use this plan")
    entry(mine, "Arqueros").click()
    press(mine, "Shoot", "Goblins", "Roll and choose all the rest for me")
    expect(yours.locator(".latest")).to_contain_text("Goblins")
    entry(yours, "Ogros").click()
    press(yours, "Retirar 1 miniatura")
    expect(entry(mine, "Ogros")).to_contain_text("2 models, 2×1")
    press(mine, "End turn")
    expect(yours.locator(".turn")).to_have_text("Turno 1: Horda")
    press(yours, "Deshacer")
    expect(mine.locator(".turn")).to_have_text("Turn 1: Valle")


def test_a_new_game_is_set_out_and_corrected_by_hand(server, visit, size):
    page = visit("whfb/new", size)
    drag(page, (46, 16), (46, 20), (46, 26))
    enter(page.get_by_label("Side 1"), "Bretones")
    press(page, "Start the game")
    expect(page.locator(".turn")).to_have_text("Turn 1: Bretones")
    id = page.url.rpartition("/")[2]
    assert round(server.show(id)["state"]["table"]["units"][0]["at"][1]) == 30
    press(page, "Correct")
    page.get_by_label("Editing").select_option(label="Goblins")
    fill(page, "Models", 21)
    press(page, "Save the correction")
    expect(entry(page, "Goblins")).to_contain_text("21 models")
    expect(open_log(page)).to_contain_text("Corrected by hand: Goblins")


def start(server, *actions):
    id = server.new_game("whfb")
    for action in actions:
        server.act(id, action)
    return id, f"whfb/games/{id}"


def saved(server, id, name):
    return next(unit for unit in server.show(id)["state"]["table"]["units"] if unit["name"] == name)


def spinner(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True).first


def edit(page, name):
    page.get_by_label("Editing").select_option(label=name)


def test_getting_close_is_drawn_before_it_is_saved_and_the_goal_is_there_next_turn(server, visit):
    id, path = start(server)
    page = visit(path, "phone")
    entry(page, "Lanceros").click()
    tab(page, "Goal")
    fill(page, "y", 45)
    press(page, "Get as close as possible")
    assert not saved(server, id, "Lanceros")["moved"]
    expect(page.locator(".orders")).to_contain_text("advance 10 cm")
    expect_left(page, "0 cm of 10 cm")
    press(page, "Make this move")
    assert saved(server, id, "Lanceros")["at"] == [46, 30]
    expect(page.locator(".latest")).to_contain_text("Lanceros: moved, and may shoot")
    for _ in range(2):
        server.act(id, {"do": "end_turn"})
    page.reload()
    entry(page, "Lanceros").click()
    expect(spinner(page, "y")).to_have_value("45")
    expect(page.get_by_text("the plan takes 2 turns")).to_be_visible()


def test_a_tap_on_the_ghost_moves_the_goal(visit):
    page = visit("whfb", "phone")
    tab(page, "Goal")
    tap(page, 0, 3)
    expect(page.get_by_role("status").filter(has_text="The cheapest way: advance 3 cm")).to_be_visible()


def test_advance_pays_for_a_wall_and_the_refusal_names_it_on_the_first_screen(server, visit):
    _, path = start(server, {"do": "correct", "unit": "Lanceros", "set": {"at": [100, 42]}})
    page = visit(path, "phone", lang="es")
    entry(page, "Lanceros").click()
    press(page, "Avanzar")
    expect(page.locator(".orders")).to_contain_text("avanzar 5 cm")
    expect(button(page, "Hacer este movimiento")).to_be_enabled()
    press(page, "Avanzar")
    refusal = page.get_by_role("alert")
    expect(refusal).to_contain_text("Cruzar el obstáculo «Cerca» añade 5 cm")
    box = refusal.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".dock").bounding_box()["y"]


def test_a_march_that_the_game_would_refuse_is_not_offered(server, visit):
    _, path = start(server, {"do": "correct", "unit": "Lanceros", "set": {"held_back": True}})
    page = visit(path, "phone")
    entry(page, "Lanceros").click()
    press(page, "March", "Advance")
    expect(page.get_by_role("alert")).to_contain_text("too near when the turn began")
    expect(button(page, "Make this move")).to_be_disabled()


def test_a_quick_ruling_is_on_the_first_screen_and_stays_in_view(visit):
    page = visit("whfb", "phone", lang="es")
    tab(page, "Órdenes")
    press(page, "Giro der.", "Reorganizar")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(page, "Vaciar")
    fill(page, "Movimiento", "7,5")
    expect(spinner(page, "Movimiento")).to_have_value("7,5 cm")
    expect_left(page, "7,5 cm de 7,5 cm")
    expect(page.get_by_role("meter")).to_be_in_viewport()


def test_typing_a_number_changes_no_other_and_a_bad_one_leaves_the_board(visit):
    page = visit("whfb", "phone", tolerated=REFUSED)
    tab(page, "Orders")
    spinner(page, "Models").click()
    page.keyboard.type("16\n", delay=50)
    expect(page.locator(".moving > g")).to_have_count(16)
    expect(spinner(page, "Frontage")).to_have_value("5")
    fill(page, "Characters", 15)
    expect(spinner(page, "Characters")).to_have_accessible_description(re.compile("come to 18"))
    expect(page.locator(".outdated .moving > g")).to_have_count(16)


def test_long_bases_can_be_switched(server, visit):
    id, path = start(server)
    page = visit(path, "phone")
    entry(page, "Caballeros").click()
    press(page, "Turn right")
    page.locator("summary", has_text="Readings").click()
    page.get_by_role("radio", name="line up behind it").click()
    expect(page.get_by_role("radio", name="line up behind it")).to_be_checked()
    settled(page)
    press(page, "Make this move")
    assert saved(server, id, "Caballeros")["at"] == [81.75, 14.5]


def test_a_quick_ruling_changes_to_inches_and_its_table_starts_a_game(server, visit):
    page = visit("whfb", "phone")
    tab(page, "Table")
    press(page, "Set out a table", "Unit")
    enter(page.get_by_label("Name"), "Orcos")
    enter(page.get_by_label("Name"), "")
    expect(page.get_by_label("Name")).to_have_value("")
    page.locator(".undo-redo button").first.click()
    expect(page.get_by_label("Name")).to_have_value("Orcos")
    tab(page, "Orders")
    press(page, "Turn left", "Advance")
    tab(page, "inches")
    expect(page.locator(".orders")).to_contain_text('advance 3"')
    expect_left(page, '0" of 4"')
    tab(page, "Table")
    page.get_by_role("button", name="Start a game").click()
    expect(page.locator(".turn")).to_have_text("Turn 1: Side 1")
    table = server.show(page.url.rpartition("/")[2])["state"]["table"]
    assert table["size"] == pytest.approx([120 / 2.54, 90 / 2.54])
    assert [(unit["name"], unit["move"]) for unit in table["units"]] == [("Unit 1", 4), ("Orcos", 4)]


def test_a_setup_chooses_who_starts_and_changes_to_inches(server, visit):
    page = visit("whfb/new", "phone")
    tab(page, "Horda")
    tab(page, "inches")
    page.reload()
    press(page, "Start the game")
    expect(page.locator(".turn")).to_have_text("Turn 1: Horda")
    press(page, "End turn")
    expect(page.locator(".turn")).to_have_text("Turn 1: Valle")
    knights = saved(server, page.url.rpartition("/")[2], "Caballeros")
    assert (knights["move"], knights["at"]) == (8, pytest.approx([78 / 2.54, 22 / 2.54]))


def test_a_setup_starts_blank_and_one_bad_unit_hides_no_other(visit):
    page = visit("whfb/new", "phone", tolerated=REFUSED)
    press(page, "Start blank", "Unit")
    edit(page, "Tap something, or drag it")
    press(page, "Unit")
    fill(page, "Command group", 20)
    fill(page, "Characters", 1)
    expect(spinner(page, "Characters")).to_have_accessible_description(re.compile("come to 21"))
    page.reload()
    expect(page.locator(".regiment")).to_have_count(1)
    press(page, "Edit Unit 2")
    fill(page, "Command group", 3)
    expect(page.locator(".regiment")).to_have_count(2)
    press(page, "Start the game")
    expect(page.locator(".roll")).to_have_text([re.compile("Unit 1"), re.compile("Unit 2")])


def test_a_character_and_a_standard_can_fall(server, visit):
    id, path = start(server, {"do": "end_turn"})
    page = visit(path, "phone")
    entry(page, "Lanceros").click()
    fill(page, "Of them, standard, musician or champion", 1)
    fill(page, "Of them, characters", 1)
    press(page, "Remove 2 models")
    unit = saved(server, id, "Lanceros")
    assert (unit["models"], unit["command"], unit["characters"]) == (18, 2, 0)
    expect(page.locator(".latest")).to_contain_text("1 character falls")
    expect(button(page, "Remove 1 model")).to_be_visible()


def test_a_correction_survives_another_phone_and_a_refusal_and_sends_only_what_changed(server, visit):
    id, path = start(server)
    page = visit(path, "phone", tolerated=REFUSED)
    press(page, "Correct")
    edit(page, "Torre")
    fill(page, "Radius", "7,5")
    edit(page, "Goblins")
    fill(page, "x", 74)
    page.get_by_label("Goes first").select_option(label="Horda")
    server.act(id, {"do": "casualties", "unit": "Goblins", "count": 3})
    expect(spinner(page, "Models")).to_have_value("20")
    press(page, "Save the correction")
    expect(spinner(page, "x")).to_have_accessible_description(re.compile("no room for the unit"))
    page.reload()
    edit(page, "Goblins")
    fill(page, "x", 30)
    with page.expect_request("**/actions*") as sent:
        press(page, "Save the correction")
    action = sent.value.post_data_json
    assert action["regiments"] == [{"unit": "Goblins", "set": {"at": [30, 72]}}]
    assert ([each["now"]["circle"] for each in action["pieces"]], "table" in action) == ([[60, 46, 7.5]], False)
    assert saved(server, id, "Goblins")["models"] == 20
    expect(page.locator(".turn")).to_have_text("Turn 1: Horda")
