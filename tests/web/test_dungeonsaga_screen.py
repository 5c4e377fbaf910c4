import re

from playwright.sync_api import expect

from tests.web.gestures import button, drag, enter, on_board, settled, tap, tell, throw


def piece(page, label):
    return page.locator(".world").get_by_role("button", name=re.compile(f"^{re.escape(label)}"))


def outcomes(page):
    return page.locator(".pairing li small")


def test_a_quick_fight_pairs_off_its_dice_and_its_link_reproduces_it(visit, size):
    page = visit("dungeonsaga", size)
    expect(page.locator(".chance > b")).to_have_text("65.8%")
    throw(page, 2, 6, 3, 4)
    throw(page, 5, 5)
    expect(outcomes(page)).to_have_text(["hit", "blocked", "hit", "discarded"])
    expect(page.locator(".toll")).to_have_text("2 hits: a pile of bones")
    button(page, "Link to this ruling").click()
    link = page.locator("dialog input").input_value()
    page.keyboard.press("Escape")
    expect(page).to_have_url(link)
    expect(visit(link, size, lang="es").locator(".toll")).to_have_text("2 impactos: pila de huesos")
    page.get_by_label("Kind", exact=True).select_option(label="A table of my own…")
    enter(page.get_by_label("What 1 hit does"), "destroyed")
    expect(page.locator(".chance > b")).to_have_text("85.9%")


def test_paint_a_room_place_models_and_take_the_best_attack(visit, size):
    page = visit("dungeonsaga", size)
    page.get_by_label("Edit the map").check()
    page.get_by_text("Type it, or clear it").click()
    button(page, "Clear the room and its models").click()
    expect(page.locator(".figure")).to_have_count(0)
    drag(page, (3.5, 0.5), (3.5, 2.5))
    button(page, "Thin wall").click()
    drag(page, (0, 4), (2, 4))
    expect(page.get_by_label("The ground as text")).to_have_value(re.compile(r"^(\. +\. +\. +#.*\n){3}\._ \._ \. "))
    for tool, square, mark in ("Hero", (1.5, 1.5), "Hero A"), ("Enemy", (6.5, 1.5), "Skeleton m1"):
        button(page, tool).click()
        tap(page, *square)
        enter(page.get_by_label("Name"), "")
        button(page, "Place").click()
        expect(piece(page, mark)).to_be_visible()
    drag(page, (6.5, 1.5), (3.5, 1.5))
    expect(page.get_by_role("alert")).to_contain_text("a wall is in the way")
    drag(page, (6.5, 1.5), (5.5, 2.5))
    piece(page, "Skeleton m1, F3").click()
    page.get_by_label("south").click()
    expect(piece(page, "Skeleton m1, F3, south")).to_be_visible()

    page.get_by_label("On a map").check()
    piece(page, "Hero A").click()
    expect(page.locator(".spot")).to_have_count(4)
    page.locator(".option.best").first.click()
    expect(page.locator(".chance > b")).to_have_text("65.8%")
    throw(page, 6, 6, 1, 1)
    throw(page, 1, 1)
    button(page, "Put it on the map").click()
    piece(page, "Skeleton m1, F3, pile of bones").click()
    button(page, "Raise").click()
    expect(piece(page, "Skeleton m1, F3, south")).to_be_visible()


def test_two_browsers_play_one_game(server, visit, size):
    id = server.new_game("dungeonsaga")
    mine, yours = visit(f"dungeonsaga/games/{id}", size), visit(f"dungeonsaga/games/{id}", "phone", lang="es")
    piece(mine, "Tello").click()
    expect(mine.locator(".option.best")).to_contain_text("free strike from s2")
    tap(mine, 3.5, 2.5)
    expect(mine.locator(".plan .chance > b")).to_have_text("82.2%")
    button(mine, "Fight").click()
    for page, faces in (yours, (6, 1)), (mine, (1, 1, 1, 1)), (mine, (6, 6, 1, 1)), (yours, (1, 1)):
        settled(mine)
        revision = server.show(id)["revision"]
        expect(page.locator(".frame")).to_have_attribute("data-revision", str(revision))
        throw(page, *faces)
    expect(mine.locator(".toll")).to_have_text(["1 hit: 1 wound", "2 hits: a pile of bones"])
    expect(outcomes(yours).first).to_have_text("impacto")
    button(yours, "Ocultar los dados").click()
    expect(piece(yours, "Tello (B), D3, sur, 1 herida de 5")).to_be_visible()

    button(mine, "End turn").click()
    expect(yours.locator(".turn")).to_contain_text("turno del Tirano")
    piece(yours, "Esqueleto s2").press("Enter")
    button(yours, "Alzar").press("Enter")
    expect(piece(mine, "Skeleton s2, C4, west")).to_be_visible()
    button(mine, "Open the door at F3").click()
    expect(yours.locator("path.door")).to_have_count(0)
    button(yours, "Deshacer").click()
    expect(mine.locator("path.door")).to_have_count(1)


def test_a_new_game_from_the_editor_with_a_correction_and_an_interrupt(visit, size):
    page = visit("dungeonsaga/new", size)
    page.locator(".models").get_by_role("button", name="Brunilda").click()
    enter(page.get_by_role("dialog").get_by_label("Name"), "<script>x")
    button(page, "Save").click()
    expect(piece(page, "<script>x (A)")).to_be_visible()
    page.locator(".closing .primary").click()
    page.get_by_label("Correct by hand").check()
    drag(page, (1.5, 1.5), (0.5, 0.5))
    expect(piece(page, "<script>x (A), A1")).to_be_visible()
    settled(page)
    page.get_by_label("Correct by hand").uncheck()
    piece(page, "Ojáncano").click()
    expect(page.locator(".reach").first).to_be_visible()
    tap(page, 6.5, 0.5)
    button(page, "Interrupt").click()
    expect(piece(page, "Ojáncano (T), G1")).to_be_visible()


def test_an_adjacent_enemy_is_fought_from_where_the_model_stands(server, visit):
    id = server.new_game("dungeonsaga")
    mine, yours = visit(f"dungeonsaga/games/{id}", "phone"), visit(f"dungeonsaga/games/{id}", "phone", lang="es")
    piece(mine, "Tello").tap()
    settled(mine)
    piece(mine, "Skeleton s2").tap()
    expect(mine.locator(".plan h2")).to_have_text("Stay at B4")
    expect(mine.locator(".table .notice")).to_have_count(0)
    button(mine, "Fight").tap()
    tell(mine, "2 hits")
    expect(yours.locator(".headlines").first).to_contain_text("2 impactos: Esqueleto s2")
    assert server.show(id)["state"]["models"]["B"]["at"] == "B4"


def test_a_free_strikes_warning_is_beside_the_button(server, visit):
    page = visit(f"dungeonsaga/games/{server.new_game('dungeonsaga')}", "phone")
    piece(page, "Tello").tap()
    settled(page)
    for square, action in ((3.5, 2.5), "Fight"), ((0.5, 4.5), "Move"):
        tap(page, *square)
        page.evaluate("scrollTo(0, 0)")
        warning = page.locator(".table .notice")
        expect(warning).to_contain_text("Free strike from Skeleton s2")
        expect(button(page, action)).to_be_in_viewport(ratio=1)
        box = warning.bounding_box()
        assert box["y"] + box["height"] <= page.locator(".dock").bounding_box()["y"]


def test_the_odds_of_a_quick_fight_are_on_the_first_screen(visit):
    page = visit("dungeonsaga", "phone")
    expect(page.locator(".glance", has_text="65.8%")).to_be_in_viewport(ratio=1)
    tell(page, "2 hits")
    expect(page.locator(".toll")).to_have_text("2 hits: a pile of bones")


def test_the_tap_that_places_a_model_presses_nothing_else(visit):
    page = visit("dungeonsaga/new", "phone")
    button(page, "Start blank").click()
    button(page, "Hero").click()
    values = "inputs => inputs.map((each) => each.type === 'radio' ? each.checked : each.value)"
    seen = []
    for square in [(x + 0.5, y + 0.5) for x in (0, 3, 4, 7) for y in range(6)]:
        page.touchscreen.tap(*on_board(page, *square))
        page.get_by_role("dialog").wait_for()
        settled(page)
        seen.append(page.locator("dialog :is(input, select)").evaluate_all(values))
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    assert seen == [seen[0]] * 24
    expect(page.locator(".figure")).to_have_count(0)


def test_on_a_wide_map_a_tap_beside_a_model_is_a_move(server, visit):
    hero = {"kind": "hero", "dice": 4, "armour": 2, "move": 5, "at": "O3", "facing": "east"}
    setup = {"game": "dungeonsaga", "map": ["." * 30] * 6, "models": {"A": hero}}
    page = visit(f"dungeonsaga/games/{server.new_game('dungeonsaga', setup)}", "phone")
    page.touchscreen.tap(*on_board(page, 14.5, 2.5))
    settled(page)
    page.touchscreen.tap(*on_board(page, 15.5, 2.5))
    expect(page.locator(".plan h2")).to_have_text("Move to P3")


def test_typing_the_columns_erases_nothing_and_edits_are_undone_and_kept(visit):
    page = visit("dungeonsaga", "phone")
    page.get_by_label("Edit the map").check()
    columns, walls = page.get_by_role("spinbutton", name="Columns"), page.locator("path.wall:not(.thin)")
    painted = walls.get_attribute("d")
    columns.click()
    columns.press_sequentially("12", delay=100)
    columns.press("Enter")
    expect(page.locator(".flagstones")).to_have_attribute("width", "12")
    settled(page)
    tap(page, 10.5, 0.5)
    expect(walls).not_to_have_attribute("d", painted)
    expect(page.get_by_label("The ground as text")).to_have_value(re.compile(r"^[^\n]*# +\.\n"))
    button(page, "Undo the last edit").click()
    expect(walls).to_have_attribute("d", painted)
    page.reload()
    button(page, "Start a game from this").click()
    expect(button(page, "End turn")).to_be_visible()
    expect(page.locator(".flagstones")).to_have_attribute("width", "12")


def test_a_profile_outlasts_a_refusal_and_the_other_phone_and_can_be_cleared(server, visit):
    id = server.new_game("dungeonsaga")
    page = visit(f"dungeonsaga/games/{id}", "phone", tolerated=["422"])
    page.get_by_label("Correct by hand").check()
    page.locator(".models").get_by_role("button", name="Ojáncano").click()
    dialog = page.get_by_role("dialog")
    enter(dialog.get_by_label("Name"), "")
    enter(dialog.get_by_role("spinbutton", name="Injured at"), "")
    enter(dialog.get_by_role("spinbutton", name="Base"), "3")
    button(dialog, "Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("a wall is in the way")
    enter(dialog.get_by_role("spinbutton", name="Base"), "2")

    server.act(id, {"do": "correct", "models": {"T": {"wounds": 1}}})
    server.act(id, {"do": "fight", "model": "B", "target": "s2"})
    expect(dialog).to_have_count(0)
    server.act(id, {"seed": 1})
    button(dialog, "Save").click()
    expect(piece(page, "Boss T")).to_be_visible()
    boss = server.show(id)["state"]["models"]["T"]
    assert [boss[name] for name in ("name", "injured_at", "crippled_at", "wounds")] == [None, None, 4, 1]


def test_a_round_of_our_quest_against_the_automatic_overlord(server, visit):
    page = visit("dungeonsaga/games", "phone")
    button(page, "Play this quest").tap()
    piece(page, "Elvira").tap()
    expect(page.locator(".sight .clear")).to_be_visible()
    expect(piece(page, "Skeleton a1")).to_have_count(0)
    settled(page)
    piece(page, "Skeleton s2").tap()
    expect(button(page, "Shoot")).to_be_in_viewport(ratio=1)
    button(page, "Shoot").tap()
    tell(page, "3 hits")
    expect(piece(page, "Skeleton s2")).to_have_count(0)
    piece(page, "Tello").tap()
    settled(page)
    piece(page, "Smash the locked door at G9").tap()
    button(page.locator(".order"), "Open").tap()
    tell(page, "1 hit")
    expect(piece(page, "Skeleton a1")).to_be_visible()
    expect(piece(page, "Campanero")).to_have_count(0)
    button(page, "End turn").tap()
    expect(page.locator(".account")).to_contain_text("to harm")
    expect(page.locator(".deeds .blow")).not_to_have_count(0)
    expect(page.locator(".clock")).to_contain_text("14 rounds left")


def test_our_quest_is_won_and_lost_by_touch(server, visit):
    page = visit("dungeonsaga/games", "phone", lang="es")
    button(page, "Jugar esta misión").tap()
    piece(page, "Tello").wait_for()
    id = page.url.rpartition("/")[2]

    def turn(hero, aim):
        piece(page, hero).tap()
        piece(page, aim).tap()
        settled(page)
        page.locator(".order .primary").tap()
        tell(page, "1 impacto")

    def put(mark, at, **others):
        server.act(id, {"do": "correct", "models": {mark: {"at": at}, **others}})
        expect(page.locator(".frame")).to_have_attribute("data-revision", str(server.show(id)["revision"]))

    put("T", "G10")
    turn("Tello", "Derribar la puerta")
    put("M", "B8")
    expect(page.locator("main")).not_to_contain_text("z2")
    turn("Mencía", "Romper el sello")
    put("B", "B3", N={"wounds": 2})
    turn("Brunilda", "Campanero")
    expect(page.locator(".turn")).to_contain_text("ganan los héroes")

    server.act(id, {"do": "correct", "models": {"N": {"wounds": 0}}, "deck": 1})
    expect(page.locator(".clock")).to_contain_text("queda 1 ronda")
    button(page, "Fin del turno").tap()
    expect(page.locator(".turn")).to_contain_text("gana el Tirano")


def test_a_tap_waits_for_the_advice_that_it_depends_on(server, visit):
    page = visit(f"dungeonsaga/games/{server.new_game('dungeonsaga')}", "phone")
    held = []
    page.route("**/ask", lambda route: held.append(route))
    piece(page, "Tello").tap()
    piece(page, "Skeleton s2").tap()
    expect(page.locator(".order .summary")).to_contain_text("Tello")
    page.unroute("**/ask")
    expect(button(page, "Fight")).to_be_enabled()


def test_an_enemy_out_of_reach_is_said_to_be_and_a_square_tapped_again_turns_the_model(server, visit):
    setup = server.example("dungeonsaga")["setup"] | {"deck": 5}
    page = visit(f"dungeonsaga/games/{server.new_game('dungeonsaga', setup)}", "phone")
    piece(page, "Brunilda").tap()
    piece(page, "Ojáncano").tap()
    expect(page.locator(".order .notice")).to_contain_text("Brunilda (A) has no way to attack Ojáncano (T)")
    for plan in "A1 →", "A1 ↓":
        tap(page, 0.5, 0.5)
        expect(page.locator(".order .summary")).to_contain_text(plan)


def test_a_ward_and_a_hidden_room_are_made_in_the_editor_and_opened_in_a_quick_ruling(visit):
    page = visit("dungeonsaga", "phone")
    page.get_by_label("Edit the map").check()
    page.get_by_text("Doors", exact=True).click()
    page.get_by_label("warded").click()
    expect(page.locator(".lock.warded")).to_be_visible()
    page.get_by_text("The quest", exact=True).click()
    page.get_by_label("Hidden rooms").click()
    page.locator(".models").get_by_role("button", name="Brunilda").click()
    enter(page.get_by_role("spinbutton", name="Magic"), "4")
    button(page, "Add a spell").click()
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    settled(page)
    drag(page, (1.5, 1.5), (4.5, 2.5))
    expect(piece(page, "Brunilda (A), E3")).to_be_visible()
    page.get_by_label("On a map").check()
    expect(piece(page, "Ojáncano")).to_have_count(0)
    piece(page, "Brunilda").click()
    page.get_by_role("button", name="Show all").click()
    expect(page.locator(".attacks")).to_contain_text("Spell 1")
    piece(page, "Break the ward").click()
    tell(page, "1 hit")
    button(page, "Put it on the map").click()
    expect(piece(page, "Ojáncano")).to_be_visible()
