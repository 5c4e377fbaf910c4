"""Picking a Kill Team on the page."""

from playwright.sync_api import expect

from tests.armies.faction import FILES
from tests.web.gestures import button, enter, faults, settled

UPLOADS = [{"name": name, "mimeType": "", "buffer": content} for name, content in FILES.items()]


def choose(place, label, option):
    place.get_by_label(label, exact=True).select_option(label=option)
    settled(place.page)


def tick(dialog, name):
    dialog.get_by_role("checkbox", name=name).click()
    settled(dialog.page)


def test_a_team_is_picked_from_a_catalogue_with_a_tactic_of_its_own(server, visit):
    page = visit("killteam/new", "phone")
    team, dialog = page.locator(".team-setup").first, page.get_by_role("dialog")
    team.locator("input[type=file]").set_input_files(UPLOADS)
    choose(team, "Sub-faction", "Ice Clan")
    choose(team, "Add from the catalogue", "Trooper · 10 pts")
    choose(dialog, "Specialism", "Sniper")
    tick(dialog, "Cannon")
    tick(dialog, "Patient")
    expect(dialog.get_by_role("checkbox", name="Rifle")).not_to_be_checked()
    expect(dialog.get_by_text("21 pts")).to_be_visible()
    # The gear stays, and the old specialism's ability goes.
    choose(dialog, "Specialism", "Leader")
    expect(dialog.get_by_text("15 pts")).to_be_visible()
    dialog.get_by_text("Datasheet", exact=True).click()
    enter(dialog.get_by_role("spinbutton", name="Wounds", exact=True), "3")
    assert faults(page) == []
    button(page, "Done").click()
    expect(team.get_by_text("A team has 3 to 20 models, and this one has 1.")).to_be_visible()
    choose(team, "Add from the catalogue", "Trooper · 10 pts")
    enter(dialog.get_by_role("spinbutton", name="How many"), "2")
    button(page, "Done").click()
    expect(team.get_by_text("A legal team: 3 models, and 35 of 100 points.")).to_be_visible()

    team.get_by_text("The team's own abilities and Tactics").click()
    button(team, "New Tactic").click()
    enter(team.get_by_label("Name of the ability"), "Volley")
    team.get_by_label("Add a change").select_option(label="To hit")
    team.get_by_label("Add a condition").select_option(index=1)
    assert faults(page) == []
    page.reload()
    settled(page)
    button(page, "Start the game").click()
    expect(page.locator(".frame")).to_be_visible()
    chief, *others = (
        each["datasheet"] for each in server.show(page.url.rpartition("/")[2])["state"]["teams"][0]["models"]
    )
    assert (chief["wounds"], chief["carried"][0]["name"], len(others)) == (3, "Cannon", 2)
    effects = [{"hit_modifier": 1, "when": {"during": ["shooting"]}}]
    assert {"name": "Volley", "effects": effects, "chosen": True, "cost": 1} in others[0]["abilities"]


def test_a_quick_ruling_compares_loadouts_per_point(visit):
    page = visit("killteam", "phone")
    page.get_by_role("radio", name="Heat map").check()
    page.locator("input[type=file]").first.set_input_files(UPLOADS)
    expect(page.get_by_role("rowheader", name="Cannon").first).to_be_visible()
    page.get_by_text("Value per point", exact=True).click()
    dialog = page.get_by_role("dialog")
    choose(page.locator(".screen"), "Add a loadout to compare", "Trooper")
    button(page, "Done").click()
    choose(page.locator(".screen"), "Add a loadout to compare", "Trooper")
    choose(dialog, "Specialism", "Sniper")
    tick(dialog, "Cannon")
    button(page, "Done").click()
    rows = page.get_by_role("table").first.locator("tbody tr")
    expect(rows).to_have_count(2)
    expect(rows.filter(has_text="Trooper · Sniper · Cannon")).to_have_count(1)
    assert faults(page) == []
