"""Two linked encounters on a phone, with crews that run themselves."""

from playwright.sync_api import expect

from arbitro.exo import read_scene
from tests.web.gestures import button, settled


def test_a_ship_carries_its_damage_into_the_next_encounter(server, visit):
    scene = read_scene("customs") | {"approach": False}
    scene["ships"] = [ship | {"automatic": True} for ship in scene["ships"]]
    harm = [
        {"do": "correct", "ship": "Lechuza", "set": {"armour_left": 1}},
        {"do": "correct", "who": "Iria", "set": {"wounds": 2}},
    ]
    id = server.new_game("exo", scene, harm)
    page = visit(f"exo/games/{id}", "phone")
    button(page, "Let the automatic crews play").click()
    settled(page)
    state = server.show(id)["state"]
    assert any(plan["done"] for plan in state["plans"])

    button(page, "Keep the ships").click()
    button(page.get_by_role("dialog"), "Save").click()
    page.get_by_role("link", name="Next encounter").click()
    kept = page.get_by_role("group", name="Lechuza", exact=True)
    expect(kept).to_contain_text("Iria")
    button(kept, "Bring").click()
    expect(kept).to_contain_text("In the scene")
    page.locator(".closing .primary").click()
    page.locator(".turn").wait_for()
    following = server.show(page.url.rpartition("/")[2])["state"]
    assert following["ships"][0]["armour_left"] == state["ships"][0]["armour_left"] <= 1
    assert [each["wounds"] for each in following["crew"][:5]] == [each["wounds"] for each in state["crew"][:5]]


def test_an_escape_from_four_can_be_insisted_on_and_stopped_within_its_dialog(server, visit):
    scene = read_scene("fleet")
    fighter = scene["ships"][1]
    scene["ships"].append(fighter | {"name": "Abeja", "crew": [fighter["crew"][0] | {"name": "Zoe"}]})
    page = visit(f"exo/games/{server.new_game('exo', scene)}", "phone", tolerated=["status of 4"])
    page.get_by_role("group", name="Avispa – Buey").get_by_role("button").first.click()
    dialog = page.get_by_role("dialog")
    button(dialog, "Try for longer").click()
    button(dialog, "Stop").click()
    expect(dialog.get_by_role("alert")).to_contain_text("stopped", ignore_case=True)
