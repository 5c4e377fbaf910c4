from playwright.sync_api import expect

from tests.web.gestures import drag, settled
from tests.web.test_whfb_screen import fill, press, tab


def test_a_charge_by_the_tape_by_a_drag_and_on_a_table(visit, size):
    page = visit("whfb", size)
    tab(page, "Charge")
    verdict = page.locator(".verdict-room")
    expect(verdict).to_contain_text("Reaches the front")
    for name, value in (("To the right", 0), ("Turned", 90), ("Distance ahead", 21)):
        fill(page, name, value)
    expect(verdict).to_contain_text("Falls short by 1 cm")
    drag(page, (0, 26), (0, 22), (0, 14))
    settled(page)
    expect(verdict).to_contain_text("Reaches the flank")
    expect(verdict).to_contain_text("Too close to stand and shoot")
    fill(page, "If it flees, how far", 5)
    expect(verdict).to_contain_text("Runs the fleeing unit down")

    tab(page, "Table")
    press(page, "Set out a table", "Unit")
    tab(page, "Charge")
    expect(page.get_by_role("combobox", name="Target").locator(":checked")).to_have_text("Unit 2")
    expect(page.locator(".terrain")).to_have_count(1)
    expect(verdict.locator(".notice")).to_have_count(1)


def test_the_screen_opens_on_the_charge_and_a_link_with_no_tab_on_orders(visit):
    page = visit("whfb", "phone")
    expect(page.get_by_role("radio", name="Charge", exact=True)).to_be_checked()
    press(page, "Knights")
    page.wait_for_url("**?q=*")
    page.wait_for_timeout(500)
    expect(visit(page.url, "phone").get_by_role("radio", name="Charge", exact=True)).to_be_checked()
    # {"units":"in"}
    old = visit("whfb?q=eyJ1bml0cyI6ImluIn0", "phone")
    expect(old.get_by_role("radio", name="Orders", exact=True)).to_be_checked()
