"""A GM and two players on three phones, and the players' view on one."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.gestures import button, faults, settled, tell, throw
from tests.web.table import Server

SMUGGLERS = ("Iria", "Bruno", "Nuno", "Tula", "Odón")
CUSTOMS = ("Vega", "Ferrán", "Sabela", "Roque", "Marta")


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lan"), "--lan") as running:
        yield running


def unseen(page, names):
    assert not [name for name in names if name in page.content()]


def tap(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).first.tap()
    settled(page)


def test_three_phones_play_an_encounter(lan, visit):
    id = lan.new_game("exo")
    gm, phones = visit(f"{lan.link}#/exo/games/{id}", "phone"), {}
    tap(gm, "Players")
    for side in ("Contrabando", "Aduanas"):
        gm.get_by_role("dialog").get_by_role("radio", name=side).tap()
        tap(gm, f"Invite a phone to {side}")
        expect(gm.locator(".qr img")).to_be_visible()
        assert faults(gm) == []
        phones[side] = visit(gm.get_by_role("dialog").get_by_role("textbox").input_value(), "phone", tolerated=["401"])
        tap(gm, "Back to the players")
    gm.keyboard.press("Escape")
    smuggler, customs = phones.values()
    expect(customs.get_by_text("You play Aduanas.")).to_be_visible()
    expect(customs.locator(".ship").first).to_contain_text("Centinela")

    tap(smuggler, "Nuno: Electronic attack")
    tell(smuggler, "Success")
    expect(smuggler.locator(".latest")).to_contain_text("someone else")
    tell(customs, "Failure")
    expect(smuggler.get_by_text("Model: Vigía P-9; intact", exact=True)).to_be_visible()
    tap(gm, "Begin")

    nothing = "Nothing"
    for phone, who, declares in (
        *((smuggler, "Odón", nothing), (customs, "Ferrán", nothing), (smuggler, "Bruno", nothing)),
        *((customs, "Sabela", nothing), (smuggler, "Nuno", nothing), (customs, "Roque", "Declare: ")),
        *((smuggler, "Tula", nothing), (customs, "Marta", nothing), (customs, "Vega", "Declare: ")),
        (smuggler, "Iria", "Declare: "),
    ):
        expect(phone.locator(".up-next")).to_contain_text(who)
        tap(phone, declares)
    tap(smuggler, "Position")
    throw(smuggler, 2, 2, 2)
    throw(customs, 10, 9, 9)
    tap(smuggler, "Pull away to long")
    unseen(smuggler, CUSTOMS)
    unseen(customs, SMUGGLERS)
    tap(smuggler, "Pull away to very long")
    for phone in (gm, smuggler, customs):
        expect(phone.locator(".turn")).to_contain_text("The encounter is over")

    tap(gm, "Players")
    gm.get_by_role("dialog").locator("summary", has_text="Aduanas").tap()
    tap(gm, "Revoke")
    expect(customs.locator(".disconnected")).to_be_visible()
    expect(customs.locator(".turn")).to_have_count(0)


def test_one_device_shows_the_players_view_until_the_gm_takes_it_back(server, visit):
    page = visit(f"exo/games/{server.new_game('exo')}", "phone", lang="es")
    tap(page, "Jugadores")
    expect(page.get_by_text("en tu red local")).to_be_visible()
    tap(page, "Mostrar aquí lo que ve Contrabando")
    page.reload()
    expect(page.get_by_text("Sensores: 0 de 6 datos")).to_be_visible()
    unseen(page, CUSTOMS)
    assert faults(page) == []
    tap(page, "Volver al Dj")
    button(page, "Soy el Dj").tap()
    expect(page.get_by_role("button", name=re.compile("^Marta"))).to_be_visible()


def test_the_players_view_moves_the_turn_on_without_showing_the_gms(server, visit):
    scene = server.example("exo")["setup"]
    scene["ships"][1]["crew"] = [{"name": "Marta", "at": "cargo 1", "initiative": 30, "resistance": 5}]
    id = server.new_game("exo", scene)
    page = visit(f"exo/games/{id}", "phone")
    tap(page, "Players")
    tap(page, "Show here what Contrabando")
    tap(page, "Begin")
    server.act(id, {"do": "pass", "until": "Marta"})
    server.act(id, {"do": "declare", "actions": ["move"]})
    tap(page, "End the turn")
    expect(page.get_by_text("the GM has something to do first")).to_be_visible()
    unseen(page, CUSTOMS)
    server.act(id, {"do": "pass"})
    tap(page, "End the turn")
    expect(page.locator(".turn")).to_contain_text("Turn 2")
    unseen(page, CUSTOMS)


def test_a_link_outlasts_a_restart_and_hears_of_no_hidden_change(tmp_path):
    with Server(tmp_path, "--lan") as server:
        id = server.new_game("exo")
        key = server.api.post(f"/games/{id}/seats", json={"seat": "Contrabando"}).json()["key"]
    headers = {"Authorization": f"Bearer {key}"}
    with server, httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=90, trust_env=False) as seat:
        server.act(id, {"do": "correct", "who": "Vega", "set": {"wounds": 1}})
        waited = seat.get(f"/games/{id}/revision?after=0")
        assert (waited.json(), waited.elapsed.total_seconds() > 4) == ({"revision": 0}, True)
        server.act(id, {"do": "begin"})
        assert seat.get(f"/games/{id}/revision?after=0").json() == {"revision": 1}
        for path in ("/openapi.json", "/deleted", f"/games/{id}/seats", f"/games/{server.new_game('exo')}/revision"):
            assert seat.get(path).status_code == 403
        assert seat.post("/games/import", content=b"{}").status_code == 403
        server.api.delete(f"/games/{id}/seats/{key}").raise_for_status()
        assert seat.get(f"/games/{id}").status_code == 401
