from playwright.sync_api import expect

from tests.web.gestures import button, enter, settled, tell
from tests.web.test_whfb_screen import tab

_IN_SIGHT = "pad => scrollY === 0 && pad.getBoundingClientRect().bottom <= innerHeight"


def test_a_round_between_two_loaded_units_takes_14_taps_and_no_scrolling(visit):
    page = visit("whfb", "phone", lang="es")
    tab(page, "Combate")
    settled(page)
    button(page, "A carga").tap()
    settled(page)
    # No roll is spared: the halberdiers, the reavers and the reavers' champion all hit and wound.
    answers = [5, 3, 1, 2, 1, 1, 2, 1, "Fallado", "La alcanzan"]
    for answer in answers:
        assert page.locator(".pad").evaluate(_IN_SIGHT)
        tell(page, answer)
    assert len(["Combate", "A carga", *answers]) <= 14
    expect(page.locator(".headlines")).to_contain_text("Hill Reavers: huye y es alcanzada")
    assert page.locator(".scores").evaluate(_IN_SIGHT)
    expect(page.locator(".scores dl").first).to_contain_text("Heridas2Filas3")
    button(page, "Enlace a esta consulta").tap()
    link = page.locator("dialog input").input_value()
    expect(visit(link, "phone").locator(".headlines")).to_contain_text("Hill Reavers: breaks and is caught")


def test_a_quick_round_with_a_character_on_each_side_takes_14_taps(visit):
    page = visit("whfb", "phone")
    tab(page, "Combat")
    page.get_by_label("A", exact=True).select_option(label="+ Marshal joins it")
    page.get_by_label("B", exact=True).select_option(label="+ Warlord joins it")
    chosen, told = ["A charges", "Quick round"], []
    for name in chosen:
        button(page, name).tap()
        settled(page)
    while page.locator(".counts").count():
        expect(page.locator(".counts")).to_be_in_viewport(ratio=1)
        told.append(0 if told else 2)
        button(page.locator(".counts"), str(told[-1])).tap()
        settled(page)
    tell(page, *(ending := ["Failed", "Caught"]))
    assert len(told) == 5
    assert len(["Combat", *chosen, *told, *ending]) + 2 * 2 <= 14, "a list takes two taps"
    assert page.locator(".scores").evaluate(_IN_SIGHT)
    expect(page.locator(".headlines")).to_contain_text("Hill Reavers: breaks and is caught")


def test_wounds_alone_the_next_round_advice_and_a_third_unit(visit, size):
    page = visit("whfb", size)
    tab(page, "Combat")
    button(page, "Wounds only").click()
    enter(page.get_by_label("Wounds on Hill Reavers", exact=True), "2")
    settled(page)
    tell(page, "Passed")
    expect(page.locator(".headlines")).to_contain_text("Won by 3: Ford Halberdiers")
    button(page, "Next round").click()
    expect(page.locator(".scores dl").last).to_contain_text("Hill Reavers3Ranks2")

    page.get_by_text("Which weapon?").click()
    expect(page.get_by_role("group", name="Halberd")).to_contain_text("Enemy beaten")

    button(page, "More details").click()
    button(page, "Unit for A").click()
    page.keyboard.press("Escape")
    expect(page.locator(".scores dl").first).to_contain_text("Ford Halberdiers, River Knights")
    expect(page.locator(".scores dl").first).to_contain_text("Flank1")


def test_poisoned_shots_ask_for_sixes_and_a_quarter_lost_for_a_test(visit):
    page = visit("whfb", "phone")
    tab(page, "Shoot")
    button(page, "Moved").tap()
    expect(page.locator(".rolling")).to_contain_text("cannot shoot after moving")
    button(page, "Moved").tap()
    page.locator(".unit-picker > .button").nth(1).tap()
    page.get_by_role("dialog").locator("details").evaluate_all("folds => folds.forEach(each => each.open = true)")
    page.get_by_role("checkbox", name="Poison").first.check()
    page.keyboard.press("Escape")
    settled(page)
    tell(page, 7)
    expect(page.locator(".pad")).to_contain_text("How many of them are 6s?")
    tell(page, 2, 4, 1)
    expect(page.locator(".headlines")).to_contain_text("Hill Reavers: 5 casualties")
    expect(page.locator(".needs")).to_contain_text("panic test of Hill Reavers")
