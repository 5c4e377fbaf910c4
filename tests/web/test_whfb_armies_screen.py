from playwright.sync_api import expect

from tests.armies.writing import as_json
from tests.web.gestures import button, faults, settled
from tests.whfb.rosters import character, models, option, roster, special, stats, unit

CHARM = option("Lucky Bone", special("Lucky Bone", "A boon in close combat."))
LIST = roster(
    character("Chief", stats("Chief", "4 5 5 4 4 2 5 3 8")),
    unit("Levy", stats("Soldier"), models("Soldier", 10), "Shield", CHARM),
)


def test_an_army_is_loaded_and_a_unit_edited(visit, size):
    page = visit("whfb", size)
    page.get_by_role("radio", name="Combat", exact=True).check()
    settled(page)
    picker, dialog = page.locator(".unit-picker").first, page.get_by_role("dialog").last
    picker.get_by_role("button", name="Load an army").click()
    file = {"name": "list.json", "mimeType": "application/json", "buffer": as_json(LIST)}
    dialog.locator("input[type=file]").set_input_files(file)
    expect(picker.locator("option:checked")).to_have_text("Levy")
    settled(page)

    picker.get_by_role("button", name="Edit").click()
    expect(dialog).to_contain_text("20 × 20 mm is a guess")
    dialog.get_by_text("Items and other rules").click()
    button(page, "Effect entered: Lucky Bone").click()
    expect(dialog).not_to_contain_text("Lucky Bone")
    dialog.get_by_text("Command and characters").click()
    dialog.get_by_label("Add a character").select_option("Chief")
    expect(dialog.get_by_role("spinbutton", name="Models")).to_have_value("11")
    assert faults(page) == []
    button(page, "Done").click()

    page.reload()
    expect(picker.locator("option")).to_have_text(["Chief", "Levy + Chief", "− Chief leaves it"])
