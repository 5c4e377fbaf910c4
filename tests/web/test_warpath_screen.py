import re

from playwright.sync_api import expect

from tests.web.gestures import button, drag, enter, open_log, settled, tap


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
    expect(button(again, "Undo")).to_be_enabled()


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
    confirm(mine, "Charge")
    expect(yours.locator(".roster .entry", has_text="Alfa")).to_contain_text("ha cargado, no puede disparar")
    assert unit(server, id, "Hidra")["suppression"] == 0

    pick(mine, "Delta")
    button(mine, "Enter Silo").click()
    confirm(mine, "Go in")
    expect(yours.locator(".roster .entry", has_text="Delta")).to_contain_text("Silo")
    pick(yours, "Kraken")
    choose(yours, "Disparar")
    button(yours.locator(".orders"), "Bravo").click()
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
    button(page, "Save the correction").click()
    expect(open_log(page)).to_contain_text("By hand, for Kraken")
    assert server.show(id)["state"]["activated"] == {}
