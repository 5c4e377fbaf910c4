import re

from playwright.sync_api import expect

from tests.web.gestures import button, drag, enter, faults, open_log, settled, tap


def tab(page, name):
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
    press(mine, "Shoot")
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
    expect(open_log(page)).to_contain_text("Models: from 23 to 21")
