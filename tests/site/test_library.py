"""Exo's library is kept in the browser, as the saved games are."""

from tests.site.phones import play_example, request


def test_kept_ships_outlive_the_tab(phone):
    page = phone.open()
    path = play_example(page, "exo")
    request(page, f"{path}/actions", body={"do": "correct", "ship": "Lechuza", "set": {"armour_left": 3}})
    request(page, "library/exo", body={"do": "keep", "id": path.rpartition("/")[2], "ships": ["Lechuza"]})
    page.close()
    [ship] = request(phone.open(), "library/exo")["ships"]
    assert (ship["name"], ship["sheet"]["armour_left"]) == ("Lechuza", 3)
