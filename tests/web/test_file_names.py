"""The page lists, opens and imports a game's file, whatever it is called."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("name", ["campaña #2 (Ana's conflicted copy).sqlite", "friday (1).sqlite"])
def test_a_file_of_any_name_opens_from_the_list(server, visit, name):
    id = server.new_game("killteam", server.example("killteam")["setup"] | {"name": name})
    file = (server.home / f"games/{id}.sqlite").rename(server.home / "games" / name)
    page = visit("killteam/games", "phone")
    page.get_by_role("link", name=name).tap()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    page.go_back()
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("heading", name=name)).to_be_visible()
